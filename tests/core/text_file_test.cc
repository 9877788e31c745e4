#include "core/base/text_file.h"

#include <filesystem>
#include <fstream>

#include "gtest/gtest.h"

namespace zoneroute {
namespace {

TEST(TextFile, KeepsALastLetterThatAnAccentCouldFollow) {
  const auto path = std::filesystem::path(testing::TempDir()) / "zoneroute-last-letter.csv";
  std::ofstream(path) << "zone 2a";
  EXPECT_EQ(ReadText(path, "windows-1258").value_or(""), "zone 2a");
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace zoneroute
