#include "server/telemetry/process.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;

// In cores, by either version of control groups. Not above 0 if there is none.
double QuotaIn(const fs::path& group) {
  double quota = 0;
  double period = 1;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota / period;
}

}  // namespace

int UsableCores() {
  cpu_set_t allowed;
  double cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  std::ifstream membership("/proc/self/cgroup");
  for (std::string line; std::getline(membership, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    // A group above this process's own may have the quota.
    for (fs::path group = fs::path(fields[2]).relative_path();; group = group.parent_path()) {
      const double quota = QuotaIn("/sys/fs/cgroup" / fs::path(fields[1]) / group);
      if (quota > 0) cores = std::min(cores, std::ceil(quota));
      if (group.empty()) break;
    }
  }
  return static_cast<int>(cores);
}

ProcessUsage MeasureProcess() {
  double pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  return {static_cast<double>(std::clock()) / CLOCKS_PER_SEC, resident_pages * getpagesize()};
}

}  // namespace zoneroute
