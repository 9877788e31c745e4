#include "tests/fuzz/support.h"

#include <cstdlib>
#include <fstream>

#include "absl/log/absl_check.h"
#include "absl/strings/str_split.h"

#include "core/base/text.h"

namespace zoneroute::fuzz {
namespace {

namespace fs = std::filesystem;

struct TemporaryFolder {
  TemporaryFolder() { ABSL_CHECK(mkdtemp(path.data()) != nullptr) << path; }
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string path = fs::temp_directory_path() / "zoneroute-fuzz-XXXXXX";
};

}  // namespace

std::vector<std::string> Parts(std::string_view input, int count) {
  std::vector<std::string> parts = absl::StrSplit(input, absl::MaxSplits("\n===\n", count - 1));
  parts.resize(count);
  return parts;
}

fs::path Save(const fs::path& name, std::string_view bytes) {
  static const TemporaryFolder kFolder;
  fs::path path = kFolder.path / name;
  fs::create_directories(path.parent_path());
  fs::remove(path);  // Some file systems write a replaced file straight to disk.
  ABSL_CHECK(std::ofstream(path) << bytes << std::flush) << path;
  return path;
}

bool Accepted(const absl::Status& status) {
  if (status.ok()) return true;
  ABSL_CHECK(!absl::IsInternal(status) && !absl::IsUnknown(status)) << status;
  ABSL_CHECK(!status.message().empty());
  ABSL_CHECK_EQ(status.message(), Printable(status.message()));
  return false;
}

}  // namespace zoneroute::fuzz
