#pragma once

namespace zoneroute {

// The cores that this process may run on, or its control group's CPU quota rounded up if that is
// less.
int UsableCores();

struct ProcessUsage {
  double cpu_seconds = 0;
  double resident_bytes = 0;
};
ProcessUsage MeasureProcess();

}  // namespace zoneroute
