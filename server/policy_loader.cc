#include "server/policy_loader.h"

#include <exception>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status_macros.h"
#include "core/planner/route_job.h"
#include "core/planner/team_job.h"
#include "core/policy/samples.h"
#include "core/training/route_generator.h"

namespace zoneroute {
namespace {

absl::Status WarmUp(const Policy& policy) {
  return PlanRoute(RouteProblem::Create(GenerateRoute(150, /*seed=*/1)).value(),
                   {.policy = &policy})
      .status();
}

absl::Status WarmUp(const TeamPolicy& policy) {
  const TeamProblem problem = TeamProblem::Create(GenerateBusyDay(50, 2, /*seed=*/1)).value();
  return RunToEnd(TeamJob(problem, {.policy = &policy, .search = false})).status();
}

template <typename Kind>
absl::StatusOr<std::shared_ptr<const NamedPolicy>> Prepare(std::string name, int version,
                                                           Checkpoint checkpoint,
                                                           Device device) try {
  ZR_ASSIGN_OR_RETURN(Kind policy, Kind::Create(std::move(checkpoint), device));
  ZR_RETURN_IF_ERROR(CheckSampleOutputs(policy.manifest().sample_outputs, SampleOutputs(policy)));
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
  const auto prepare =
      checkpoint.manifest.kind == PolicyKind::kTeam ? Prepare<TeamPolicy> : Prepare<Policy>;
  // The name goes into responses and metrics, which must be UTF-8.
  return InFile(folder, prepare(Printable(policy_folder.filename().string()), version,
                                std::move(checkpoint), device));
}

}  // namespace zoneroute
