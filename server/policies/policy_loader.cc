#include "server/policies/policy_loader.h"

#include <exception>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/planner/fleet/team_job.h"
#include "core/planner/load_policy.h"
#include "core/planner/route_job.h"
#include "core/policy/golden_outputs.h"
#include "core/synthetic/route_generator.h"

namespace zoneroute {
namespace {

absl::Status WarmUp(const ZonePolicy& policy) {
  return PlanRoute(Problem::Create(GenerateRoute(150, /*seed=*/1)).value(), {.policy = &policy})
      .status();
}

absl::Status WarmUp(const TeamPolicy& policy) {
  const Problem problem = Problem::Create(GenerateBusyDay(50, 2, /*seed=*/1)).value();
  return RunToEnd(TeamJob(problem, {.policy = &policy, .search = false})).status();
}

template <auto Create>
absl::StatusOr<std::shared_ptr<const NamedPolicy>> Prepare(std::string name, int version,
                                                           Checkpoint checkpoint,
                                                           Device device) try {
  ZR_ASSIGN_OR_RETURN(auto policy, Create(std::move(checkpoint), device));
  ZR_RETURN_IF_ERROR(CheckGoldenOutputs(policy.manifest().golden_outputs, GoldenOutputs(policy)));
  ZR_RETURN_IF_ERROR(WarmUp(policy));
  return std::make_shared<const NamedPolicy>(std::move(name), version, std::move(policy));
} catch (const std::exception& error) {  // From Torch or the allocator.
  return absl::InternalError(error.what());
}

}  // namespace

absl::StatusOr<std::shared_ptr<const NamedPolicy>> LoadPolicy(
    const std::filesystem::path& policy_folder, int version, Device device) {
  const std::filesystem::path folder = policy_folder / absl::StrCat(version);
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, ReadCheckpoint(folder));
  const auto prepare = checkpoint.manifest.kind == PolicyKind::kTeam ? Prepare<TeamPolicy::Create>
                                                                     : Prepare<LoadZonePolicy>;
  // The name goes into responses and metrics, which must be UTF-8.
  return InFile(folder, prepare(Printable(policy_folder.filename().string()), version,
                                std::move(checkpoint), device));
}

}  // namespace zoneroute
