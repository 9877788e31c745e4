#pragma once

#include <string>

#include "absl/time/civil_time.h"

#include "core/model/problem.h"

namespace zoneroute {

// A route as a driver took it: what a policy learns from and is measured against.
struct DrivenRoute {
  std::string id;
  absl::CivilDay day;
  double weight = 1;  // How good an example it is, from 0 to 1.
  Problem problem;
  StopOrder order;
};

}  // namespace zoneroute
