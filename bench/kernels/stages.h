#pragma once

#include "bench/kernels/workload.h"

namespace zoneroute {

// Registers a benchmark for each stage of PlanRoute, and for zone inference alone and in batches.
// An item is one route. `workload` must outlive their run.
void RegisterStages(const Workload& workload);

}  // namespace zoneroute
