#include "core/training/train_zone_policy.h"

#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/training/data/history_builder.h"
#include "core/training/data/latest_routes.h"
#include "core/training/runs/fit_zone_weights.h"
#include "core/training/runs/holdout.h"
#include "core/training/runs/promotion_gate.h"

namespace zoneroute {
namespace {

using absl::StrCat;

constexpr int kRemaindersPerRoute = 3;
// This bounds the time of an epoch. Older routes still count in the history.
constexpr int kMostRoutesForWeights = 6000;

// Training builds the history afresh, so the policy loses the routes that the data lacks. Those
// that it was trained on are the user's to leave out, as when the data is the last so many months.
// Those that updates added were never in such data, and are easily forgotten.
absl::Status CheckKeepsRoutes(const TrainingRun& run, std::span<const RouteTrace> training,
                              std::span<const RouteTrace> held_back) {
  const std::optional<InstalledVersion>& served = run.served();
  if (!served) return absl::OkStatus();
  ZR_ASSIGN_OR_RETURN(const InstalledVersion last, FindLatestUpdate(*served, run.options().memory));
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, last.Read());
  RouteLedger& lacking = checkpoint.routes;
  for (const std::span<const RouteTrace> routes : {training, held_back}) {
    for (const RouteTrace& route : routes) {
      const auto held = lacking.find(route.key);
      if (held != lacking.end() && held->second.stop_count <= route.record.stop_count) {
        lacking.erase(held);
      }
    }
  }
  const int64_t from_updates = std::ranges::count_if(
      lacking, [](const auto& entry) { return entry.second.added_by_update; });
  if (from_updates > 0 && !run.options().force) {
    return absl::FailedPreconditionError(
        StrCat("the data lacks ", from_updates, " routes that updates added to ", last.Name(),
               ", or some of their stops, and they would vanish from the history. Add them to the "
               "data, or add --force to train without them"));
  }
  if (!lacking.empty()) {
    run.observer().OnNews(StrCat("The new history leaves out all or part of ", lacking.size(),
                                 " routes that ", Printable(last.Name()), " holds"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<TrainedPolicy> TrainZonePolicy(std::unique_ptr<RouteArchive> archive,
                                              bool from_scratch, const TrainingOptions& options,
                                              TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kZones, options, observer));
  ZR_ASSIGN_OR_RETURN(const PromotionGate gate, PromotionGate::Find(run));
  if (!from_scratch && gate.generic().manifest.thesis) {
    return absl::FailedPreconditionError(
        "the policy named generic is a thesis policy, whose weights do not fit; add "
        "--from-scratch");
  }
  std::vector<RouteTrace> training;
  LatestRoutes<ZonedRoute> for_weights(options.memory.route_bytes, kMostRoutesForWeights);
  Random random(options.seed);
  const auto add = [&](const DrivenRoute& driven, RouteTrace trace) {
    ZonedRoute route = ReduceToZones(driven);
    route.remainders = DrawRemainders(driven, kRemaindersPerRoute, random);
    const int64_t bytes = BytesOf(route);
    for_weights.Offer(trace, bytes, std::move(route));
    training.push_back(std::move(trace));
  };
  ZR_ASSIGN_OR_RETURN(const HeldBack held_back, ReadHoldingBack(std::move(archive), run, add));
  ZR_RETURN_IF_ERROR(CheckKeepsRoutes(run, training, held_back.all));
  if (for_weights.kept() < for_weights.offered()) {
    observer.OnNews(StrCat("The weights learn from the latest ", for_weights.kept(),
                           ", and all count in the history"));
  }

  Checkpoint checkpoint;
  if (!from_scratch) {
    checkpoint.manifest.shape = gate.generic().manifest.shape;
    checkpoint.weights = gate.generic().weights;
  }
  const ZoneIdScheme scheme = LearnIdScheme(training);
  if (scheme.opaque())
    observer.OnNews("The order of the zone ids says nothing; they are names only");
  checkpoint.manifest.id_scheme = scheme;
  HistoryBuilder history(scheme, options.memory.history_pairs, checkpoint);
  for (const RouteTrace& route : training) history.Add(route);
  ZR_RETURN_IF_ERROR(FitZoneWeights(
      {std::move(for_weights).Take(), training, held_back.measured, scheme}, run, checkpoint));
  ReturnFreedMemory();

  ZR_ASSIGN_OR_RETURN(const ImitationMetrics own,
                      MeasureAndCalibrate(held_back.measured, checkpoint));
  for (const RouteTrace& route : held_back.all) history.Add(route);
  if (const std::optional<std::string> notice = history.Notice()) observer.OnNews(*notice);
  ZR_RETURN_IF_ERROR(gate.Judge(checkpoint.manifest, own, held_back));
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
