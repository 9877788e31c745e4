#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/model/problem_spec.h"
#include "server/policies/policy_registry.h"

namespace zoneroute {

// The routes that the microbenchmarks go through, and the policy that plans them.
struct Workload {
  // The challenge's routes in `folder`, or generated ones if that is empty.
  static absl::StatusOr<Workload> Load(const std::filesystem::path& folder,
                                       const std::filesystem::path& policies, Device device);

  PolicyRegistry registry;
  std::string policy_name;  // The first for zones.
  std::vector<ProblemSpec> routes;
};

}  // namespace zoneroute
