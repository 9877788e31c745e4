#include "core/training/runs/promotion_gate.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/planner/load_policy.h"
#include "core/planner/route_job.h"
#include "core/policy/features/label_order.h"
#include "core/search/route/working_time_search.h"
#include "core/training/data/history_builder.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;
using Planner = absl::FunctionRef<absl::StatusOr<StopOrder>(const Problem&)>;

absl::StatusOr<StopOrder> Plan(const Problem& problem, const PlanOptions& options) {
  ZR_ASSIGN_OR_RETURN(RoutePlan plan, PlanRoute(problem, options));
  return std::move(plan.route.order);
}

StopOrder PlanByLabels(const Problem& problem, const std::optional<ZoneIdScheme>& scheme) {
  const ZoneGraph graph = BuildZoneGraph(problem);
  const NodeOrder order = LabelOrder(graph, scheme ? *scheme : InferIdScheme(graph));
  return Refine(problem, ZoneRule::Follow(graph.ToZones(order)));
}

// An installed policy may have the held-back routes in its history, and so know their answers.
absl::StatusOr<ZonePolicy> LoadWithout(std::span<const RouteTrace> routes,
                                       const InstalledVersion& version) {
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, version.Read());
  if (const std::optional<ZoneIdScheme>& scheme = version.manifest.id_scheme) {
    for (const RouteTrace& route : routes) {
      if (checkpoint.routes.contains(route.key)) Recount(route, *scheme, -1, checkpoint.history);
    }
  }
  return InFile(version.folder, LoadZonePolicy(std::move(checkpoint), Device::kCpu));
}

absl::StatusOr<Checkpoint> ReadGeneric(const TrainingOptions& options) {
  for (const fs::path& policies : {PoliciesAround(options.policy_folder), ShippedPolicies()}) {
    if (!Exists(policies / kGenericPolicy)) continue;
    ZR_ASSIGN_OR_RETURN(const std::optional<InstalledVersion> served,
                        FindServedVersion(policies / kGenericPolicy, options.memory));
    if (served) return served->Read();
  }
  return InFile(ShippedPolicies() / kGenericPolicy,
                absl::NotFoundError("holds no version that can be served"));
}

absl::Status CheckKeepsDepots(const Manifest& manifest, const InstalledVersion& replaced) {
  for (const std::string& depot : replaced.manifest.depots) {
    if (std::ranges::binary_search(manifest.depots, depot)) continue;
    return absl::FailedPreconditionError(
        StrCat("it lacks the depot ", Quoted(depot), ", which ", replaced.Name(), " knows"));
  }
  return absl::OkStatus();
}

absl::Status CheckNoWorse(const ImitationMetrics& own, const Standing& incumbent) {
  if (own.mean_score() <= incumbent.metrics.mean_score()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrFormat("it scores %.5f on the held-back days, which is worse than the %.5f of %s",
                      own.mean_score(), incumbent.metrics.mean_score(), incumbent.name));
}

}  // namespace

absl::StatusOr<PromotionGate> PromotionGate::Find(const TrainingRun& run) {
  const TrainingOptions& options = run.options();
  PromotionGate gate(run);
  ZR_ASSIGN_OR_RETURN(gate.generic_, ReadGeneric(options));
  ZR_ASSIGN_OR_RETURN(gate.others_,
                      FindOtherPolicies(options.policy_folder, PolicyKind::kZones, options.memory));
  return gate;
}

absl::Status PromotionGate::Judge(const Manifest& manifest, const ImitationMetrics& own,
                                  const HeldBack& held_back) const {
  ZR_ASSIGN_OR_RETURN(const ZonePolicy generic, LoadZonePolicy(generic_, Device::kCpu));
  const auto shares_a_depot = [&](const InstalledVersion& version) {
    return std::ranges::any_of(version.manifest.depots, [&](const std::string& depot) {
      return std::ranges::binary_search(manifest.depots, depot);
    });
  };
  std::vector<Standing> standings = {{"the new policy", own}};
  const auto measure = [&](std::string_view name, Planner plan) -> absl::Status {
    Standing& standing = standings.emplace_back(Standing{std::string(name)});
    for (const DrivenRoute& route : held_back.measured) {
      ZR_ASSIGN_OR_RETURN(const StopOrder order, plan(route.problem));
      standing.metrics.Add(route, order);
    }
    return absl::OkStatus();
  };
  absl::Status verdict;
  std::vector<InstalledVersion> replaced;
  if (const std::optional<InstalledVersion>& served = run_.served()) {
    replaced.push_back(*served);
    verdict = CheckKeepsDepots(manifest, *served);
  }
  std::ranges::copy_if(others_, std::back_inserter(replaced), shares_a_depot);
  for (const InstalledVersion& version : replaced) {
    ZR_ASSIGN_OR_RETURN(const ZonePolicy policy, LoadWithout(held_back.all, version));
    ZR_RETURN_IF_ERROR(measure(version.Name(), [&](const Problem& problem) {
      const bool serves = version.manifest.depots.empty() || policy.KnowsDepot(problem.depot_id());
      return Plan(problem, {.policy = serves ? &policy : &generic});
    }));
    verdict.Update(CheckNoWorse(own, standings.back()));
  }

  ZR_RETURN_IF_ERROR(measure(
      kGenericPolicy, [&](const Problem& problem) { return Plan(problem, {.policy = &generic}); }));
  if (!manifest.depots.empty() && std::ranges::none_of(replaced, shares_a_depot)) {
    verdict.Update(CheckNoWorse(own, standings.back()));
  }
  ZR_RETURN_IF_ERROR(measure("label order", [&](const Problem& problem) {
    return PlanByLabels(problem, manifest.id_scheme);
  }));
  ZR_RETURN_IF_ERROR(measure("the shortest route", [](const Problem& problem) {
    return Plan(problem, {.objective = Objective::kShortest});
  }));
  run_.observer().OnComparison(standings);
  return run_.Enforce(verdict);
}

}  // namespace zoneroute
