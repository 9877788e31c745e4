#include <filesystem>
#include <iostream>
#include <string>

#include "gtest/gtest.h"

#include "core/base/files.h"
#include "tests/fuzz/targets.h"

namespace zoneroute::fuzz {
namespace {

using FuzzTarget = testing::TestWithParam<Target>;

// A target aborts on a broken promise, so the last name that is printed is the input's.
TEST_P(FuzzTarget, KeepsItsPromisesOnSeedsAndPastFindings) {
  const std::filesystem::path folder = std::filesystem::path("inputs") / GetParam().name;
  const std::vector<std::string> names = ListFiles(folder).value();
  ASSERT_FALSE(names.empty());
  for (const std::string& name : names) {
    std::cerr << name << '\n';
    EXPECT_EQ(GetParam().run(ReadFile(folder / name).value()), !name.starts_with("refused_"))
        << name;
  }
}

INSTANTIATE_TEST_SUITE_P(, FuzzTarget, testing::ValuesIn(kTargets),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace zoneroute::fuzz
