#include "bench/kernels/workload.h"

#include <algorithm>
#include <utility>

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/planner/zone_advisor.h"
#include "core/synthetic/route_generator.h"
#include "io/benchmarks/challenge_folder.h"
#include "server/policies/policy_store.h"

namespace zoneroute {
namespace {

absl::StatusOr<std::vector<ProblemSpec>> ReadRoutes(const std::filesystem::path& folder) {
  std::vector<ProblemSpec> routes;
  if (folder.empty()) {
    for (int stops = 100; stops < 200; ++stops) routes.push_back(GenerateRoute(stops, stops));
    return routes;
  }
  ZR_ASSIGN_OR_RETURN(const ChallengeFolder challenge, ChallengeFolder::Open(folder));
  ZR_RETURN_IF_ERROR(challenge.ForEachRoute([&](ChallengeRoute route) {
    routes.push_back(std::move(route.spec));
    return absl::OkStatus();
  }));
  return routes;
}

}  // namespace

absl::StatusOr<Workload> Workload::Load(const std::filesystem::path& folder,
                                        const std::filesystem::path& policies, Device device) {
  PolicyStore store(policies, device, [](const std::string&, const NamedPolicy*) {});
  ZR_RETURN_IF_ERROR(store.Open());
  PolicyRegistry registry = *store.Current();
  const auto found = std::ranges::find_if(registry.serving(), &NamedPolicy::for_zones);
  if (found == registry.serving().end()) {
    return InFile(policies, absl::NotFoundError("holds no policy for zones"));
  }
  const NamedPolicy* const named = *found;
  ZR_ASSIGN_OR_RETURN(std::vector<ProblemSpec> routes, ReadRoutes(folder));
  std::erase_if(routes, [&](const ProblemSpec& spec) {
    const auto problem = Problem::Create(spec);
    return !problem.ok() || !UsesPolicy(ChooseZoneBasis(*problem, named->for_zones()));
  });
  if (routes.empty()) return InFile(folder, absl::NotFoundError("holds no route for a policy"));
  std::string name = named->name;
  return Workload{std::move(registry), std::move(name), std::move(routes)};
}

}  // namespace zoneroute
