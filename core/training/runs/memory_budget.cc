#include "core/training/runs/memory_budget.h"

#include <malloc.h>

#include <fstream>
#include <iterator>
#include <string>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/policy/checkpoint/checkpoint.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kMillion = 1'000'000;

// 0 for what is not a plain file.
int64_t SizeOfFile(const fs::path& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  return error ? 0 : static_cast<int64_t>(size);
}

// Lines may end in LF, CR or both.
int64_t CountLines(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  int64_t feeds = 0;
  int64_t returns = 0;
  for (std::istreambuf_iterator<char> byte(file), end; byte != end; ++byte) {
    feeds += *byte == '\n' ? 1 : 0;
    returns += *byte == '\r' ? 1 : 0;
  }
  return std::max(feeds, returns);
}

}  // namespace

MemoryBudget MemoryBudget::Of(int gigabytes) {
  const int64_t spare = gigabytes - 1;
  return {.gigabytes = gigabytes,
          .table_lines = spare * kMillion,
          .table_bytes = spare * 150 * kMillion,
          .history_pairs = spare * 4 * kMillion,
          .route_bytes = spare * 200 * kMillion,
          .example_bytes = spare * 400 * kMillion,
          .held_back_bytes = spare * 80 * kMillion,
          .validation_bytes = spare * 30 * kMillion};
}

absl::Status MemoryBudget::Check(int64_t count, int64_t most, std::string_view what) const {
  if (count <= most) return absl::OkStatus();
  const int64_t needed = 1 + (count * (gigabytes - 1) + most - 1) / most;
  return absl::ResourceExhaustedError(absl::StrCat("has ", count, " ", what, ", and ", gigabytes,
                                                   " GB of memory allow ", most, "; add --memory ",
                                                   needed));
}

absl::Status MemoryBudget::CheckData(const fs::path& data) const {
  if (fs::is_directory(data)) {
    ZR_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFiles(data));
    for (const std::string& name : names) {
      if (!name.ends_with("route_data.json")) continue;
      // A stop takes half as many bytes there as in a table.
      const fs::path path = data / name;
      ZR_RETURN_IF_ERROR(InFile(path, Check(SizeOfFile(path), table_bytes / 2, "bytes")));
    }
    return absl::OkStatus();
  }
  const int64_t bytes = SizeOfFile(data);
  const int64_t lines = bytes > table_lines ? CountLines(data) : 0;
  // That which is further over its limit tells how much memory would do.
  const bool by_lines = lines * (table_bytes / table_lines) > bytes;
  return InFile(data,
                by_lines ? Check(lines, table_lines, "lines") : Check(bytes, table_bytes, "bytes"));
}

absl::Status MemoryBudget::CheckVersion(const fs::path& version_folder) const {
  constexpr int kMostBytesOfPair = 20;  // With a name of its own.
  const fs::path history = version_folder / kHistoryFile;
  return InFile(history, Check(SizeOfFile(history), kMostBytesOfPair * history_pairs, "bytes"));
}

int64_t BytesOf(const DrivenRoute& route) {
  size_t bytes = sizeof(route) + route.problem.travel_times().seconds.size() * sizeof(double);
  for (const Stop& stop : route.problem.stops()) {
    bytes += 2 * (sizeof(stop) + stop.id.size() + stop.zone_id.size());  // With its zone and order.
  }
  return static_cast<int64_t>(bytes);
}

void ReturnFreedMemory() { malloc_trim(0); }

}  // namespace zoneroute
