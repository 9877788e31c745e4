#include "core/training/rivals.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

#include "core/base/files.h"
#include "core/base/status_macros.h"
#include "core/planner/route_job.h"
#include "core/policy/label_order.h"
#include "core/training/habits.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;
using Routes = std::span<const DrivenRoute>;
using Planner = absl::FunctionRef<absl::StatusOr<StopOrder>(const RouteProblem&)>;

absl::StatusOr<StopOrder> Plan(const RouteProblem& problem, const PlanOptions& options) {
  ZR_ASSIGN_OR_RETURN(RoutePlan plan, PlanRoute(problem, options));
  return std::move(plan.route.order);
}

StopOrder PlanByLabels(const RouteProblem& problem, const std::optional<ZoneIdScheme>& scheme) {
  const ZoneGraph graph = BuildZoneGraph(problem);
  const NodeOrder order = LabelOrder(graph, scheme ? *scheme : InferIdScheme(graph));
  return Refine(problem, ZoneRule::Follow(graph.ToZones(order)));
}

// An installed policy may have the held-back routes in its history, and so know their answers.
absl::StatusOr<Policy> LoadWithout(Routes routes, const fs::path& version_folder) {
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, ReadCheckpoint(version_folder));
  if (const std::optional<ZoneIdScheme>& scheme = checkpoint.manifest.id_scheme) {
    for (const DrivenRoute& driven : routes) {
      const ZonedRoute route = ReduceToZones(driven);
      if (checkpoint.history.Holds(route.whole.graph, route.key)) {
        CountInHistory(route, *scheme, -1, checkpoint.history);
      }
    }
  }
  return InFile(version_folder, Policy::Create(std::move(checkpoint), Device::kCpu));
}

std::string NameOf(const fs::path& version_folder) {
  return (version_folder.parent_path().filename() / version_folder.filename()).string();
}

absl::Status CheckNoWorse(const ImitationMetrics& own, const Standing& rival) {
  if (own.mean_score() <= rival.metrics.mean_score()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrFormat("it scores %.5f on the held-back days, which is worse than the %.5f of %s",
                      own.mean_score(), rival.metrics.mean_score(), rival.name));
}

}  // namespace

absl::StatusOr<Rivals> Rivals::Find(const fs::path& policy_folder) {
  Rivals rivals;
  const fs::path own = (fs::absolute(policy_folder) / "").lexically_normal().parent_path();
  const fs::path policies = own.parent_path();
  absl::StatusOr<fs::path> generic = LatestVersionFolder(policies / kGenericPolicy);
  if (!generic.ok()) generic = LatestVersionFolder(ShippedPolicies() / kGenericPolicy);
  ZR_RETURN_IF_ERROR(generic.status());
  ZR_ASSIGN_OR_RETURN(rivals.generic_, ReadCheckpoint(*generic));

  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFolders(policies));
  for (const std::string& name : names) {
    const absl::StatusOr<fs::path> version = LatestVersionFolder(policies / name);
    if (!version.ok()) continue;
    // One that cannot be read cannot be served, and so is not replaced.
    absl::StatusOr<Manifest> manifest = ReadManifest(*version);
    const bool is_last_version = name == own.filename();
    if (!manifest.ok() || (manifest->shipped && !is_last_version)) continue;
    rivals.installed_.push_back({*version, std::move(manifest->depots), is_last_version});
  }
  return rivals;
}

std::optional<std::string> Rivals::OtherThatKnows(std::string_view depot) const {
  for (const auto& [folder, depots, is_last_version] : installed_) {
    if (!is_last_version && std::ranges::binary_search(depots, depot)) return NameOf(folder);
  }
  return std::nullopt;
}

absl::Status Rivals::Judge(const Manifest& manifest, const ImitationMetrics& own, Routes routes,
                           bool force, TrainingObserver& observer) const {
  ZR_ASSIGN_OR_RETURN(const Policy generic, Policy::Create(generic_, Device::kCpu));
  const auto is_known = [&](const std::string& depot) {
    return std::ranges::binary_search(manifest.depots, depot);
  };
  std::vector<Standing> standings = {{"the new policy", own}};
  const auto measure = [&](std::string_view name, Planner plan) -> absl::Status {
    Standing& standing = standings.emplace_back(Standing{std::string(name)});
    for (const DrivenRoute& route : routes) {
      ZR_ASSIGN_OR_RETURN(const StopOrder order, plan(route.problem));
      standing.metrics.Add(route, order);
    }
    return absl::OkStatus();
  };
  absl::Status verdict;
  bool replaces_generic = !manifest.depots.empty();
  for (const auto& [folder, depots, is_last_version] : installed_) {
    if (!is_last_version && std::ranges::none_of(depots, is_known)) continue;
    const absl::StatusOr<Policy> policy = LoadWithout(routes, folder);
    if (!policy.ok()) {
      observer.OnNews(StrCat("Not compared: ", policy.status().message()));
      continue;
    }
    const auto plan = [&](const RouteProblem& problem) {
      const bool serves =
          policy->manifest().depots.empty() || policy->KnowsDepot(problem.depot_id());
      return Plan(problem, {.policy = serves ? &*policy : &generic});
    };
    ZR_RETURN_IF_ERROR(measure(NameOf(folder), plan));
    verdict.Update(CheckNoWorse(own, standings.back()));
    if (std::ranges::any_of(depots, is_known)) replaces_generic = false;
    if (const auto lost = std::ranges::find_if_not(depots, is_known);
        is_last_version && lost != depots.end()) {
      verdict.Update(absl::FailedPreconditionError(
          StrCat("it lacks the depot ", Quoted(*lost), ", which ", NameOf(folder), " knows")));
    }
  }

  ZR_RETURN_IF_ERROR(measure(kGenericPolicy, [&](const RouteProblem& problem) {
    return Plan(problem, {.policy = &generic});
  }));
  if (replaces_generic) verdict.Update(CheckNoWorse(own, standings.back()));
  ZR_RETURN_IF_ERROR(measure("label order", [&](const RouteProblem& problem) {
    return PlanByLabels(problem, manifest.id_scheme);
  }));
  ZR_RETURN_IF_ERROR(measure("the shortest route", [](const RouteProblem& problem) {
    return Plan(problem, {.objective = Objective::kShortest});
  }));
  observer.OnComparison(standings);
  if (force || verdict.ok()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      StrCat("the new policy was not installed: ", verdict.message(),
             ". To install it all the same, add --force; it will not need to train again"));
}

}  // namespace zoneroute
