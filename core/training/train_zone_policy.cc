#include "core/training/train_zone_policy.h"

#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include "absl/container/btree_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

#include "core/base/sha256.h"
#include "core/base/status_macros.h"
#include "core/base/timing.h"
#include "core/training/holdout.h"
#include "core/training/imitation.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// With fewer, no route has another day's history to learn from.
constexpr int kFewestTrainingDays = 2;

absl::StatusOr<TrainingSet> ReadRoutes(const ChallengeFolder& data, int validation_days,
                                       uint64_t seed, TrainingObserver& observer) {
  if (!data.has_actual_sequences()) {
    return absl::NotFoundError(
        StrCat("training needs ", data.PathOf("actual_sequences.json").string()));
  }
  const absl::btree_set<absl::CivilDay> days = data.Days();
  if (Size(days) < kFewestTrainingDays + validation_days) {
    return absl::InvalidArgumentError(StrCat("the routes cover ", days.size(),
                                             " days, but training needs ", kFewestTrainingDays,
                                             " and validation ", validation_days, " more"));
  }
  TrainingSet set(*std::prev(days.end(), validation_days), seed);
  double read = 0;
  ZR_RETURN_IF_ERROR(data.ForEachRoute([&](ChallengeRoute route) {
    ZR_ASSIGN_OR_RETURN(DrivenRoute driven, ToDrivenRoute(std::move(route)));
    set.Add(std::move(driven));
    observer.OnProgress("Reading", ++read / data.route_count());
    return absl::OkStatus();
  }));
  const std::string summary =
      StrCat(set.training().size(), " routes to train on, ", set.held_back().size(), " held back, ",
             set.skipped(), " skipped for having under 2 or over ", kMaxPolicyZones, " zones");
  if (set.training().empty() || set.held_back().empty()) {
    return absl::InvalidArgumentError(StrCat("too few routes: ", summary));
  }
  observer.OnNews(summary);
  return set;
}

// Differs if the examples do.
std::string DigestOf(const ExamplesByRoute& routes) {
  const auto digest_of = [](const Grid<float>& grid) {
    return Sha256({reinterpret_cast<const char*>(grid.cells().data()), grid.cells().size_bytes()});
  };
  std::string digest;
  for (const std::vector<Example>& examples : routes) {
    const auto& [features, order, weight] = examples.front();
    digest =
        Sha256(StrCat(digest, digest_of(features.pairs), absl::StrJoin(order, ","), " ", weight));
  }
  return digest;
}

class ZoneTraining {
 public:
  ZoneTraining(const TrainingOptions& options, TrainingRun& run, TrainingSet set)
      : options_(options), run_(run), set_(std::move(set)) {}

  absl::StatusOr<TrainedPolicy> Run() {
    checkpoint_.manifest.id_scheme = LearnIdScheme(set_.training());
    Remember(set_.training());
    ZR_RETURN_IF_ERROR(FitWeights());
    ZR_RETURN_IF_ERROR(Validate());
    Remember(set_.held_back());
    return run_.Publish(std::move(checkpoint_));
  }

 private:
  absl::Status FitWeights() {
    const ZoneIdScheme& scheme = checkpoint_.manifest.id_scheme;
    const ExamplesByRoute training =
        MakeExamplesLeavingDaysOut(set_.training(), scheme, checkpoint_.history);
    const ExamplesByRoute held_back = MakeExamples(set_.held_back(), scheme, checkpoint_.history);
    Batch validation;
    for (const std::vector<Example>& examples : held_back) validation.push_back(&examples.front());

    const Device device =
        run_.ChooseDevice([&](Device tried) { return TimeBatch(training, tried); });
    ImitationLearner learner(checkpoint_.manifest.shape, options_.seed, device);
    ZR_RETURN_IF_ERROR(run_.Fit(
        learner, DigestOf(training),
        [&](int epoch, Random& random) { return TrainEpoch(learner, training, epoch, random); },
        [&](double loss) {
          return absl::StrFormat("loss %.4f, validation loss %.4f", loss,
                                 learner.Measure(validation));
        }));
    checkpoint_.weights = learner.Weights();
    checkpoint_.manifest.scores["loss"] = learner.Measure(validation);
    return absl::OkStatus();
  }

  double TimeBatch(const ExamplesByRoute& training, Device device) const {
    ImitationLearner learner(checkpoint_.manifest.shape, options_.seed, device);
    Random random(1);
    const Batch batch = DrawEpoch(training, random).front();
    return WarmSecondsOf([&] { learner.Learn(batch, /*progress=*/0, random); });
  }

  double TrainEpoch(ImitationLearner& learner, const ExamplesByRoute& training, int epoch,
                    Random& random) {
    const std::vector<Batch> batches = DrawEpoch(training, random);
    double loss = 0;
    for (int index = 0; index < Size(batches); ++index) {
      loss += learner.Learn(batches[index], run_.ReachBatch(epoch, index, Size(batches)), random);
    }
    return loss / Size(batches);
  }

  absl::Status Validate() {
    ZR_ASSIGN_OR_RETURN(const Policy policy, Policy::Create(checkpoint_, Device::kCpu));
    ZR_ASSIGN_OR_RETURN(const HoldoutResult result,
                        TestOnHoldout(policy, set_.held_back_in_full()));
    Manifest& manifest = checkpoint_.manifest;
    manifest.confidence = result.confidence;
    manifest.scores["routes"] = result.metrics.route_count();
    manifest.scores["similarity_score"] = result.metrics.mean_score();
    manifest.scores["first_zone_accuracy"] = result.metrics.first_zone_accuracy();
    if (std::isfinite(result.metrics.travel_ratio())) {
      manifest.scores["travel_ratio"] = result.metrics.travel_ratio();
    }
    return absl::OkStatus();
  }

  void Remember(std::span<const ZonedRoute> routes) {
    Manifest& manifest = checkpoint_.manifest;
    AddToHistory(routes, manifest.id_scheme, checkpoint_.history);
    absl::btree_set<std::string> depots(manifest.depots.begin(), manifest.depots.end());
    for (const ZonedRoute& route : routes) depots.insert(route.whole.graph.depot_id);
    manifest.depots.assign(depots.begin(), depots.end());
  }

  const TrainingOptions& options_;
  TrainingRun& run_;
  TrainingSet set_;
  Checkpoint checkpoint_;
};

}  // namespace

absl::StatusOr<TrainedPolicy> TrainZonePolicy(const ChallengeFolder& data, int validation_days,
                                              const TrainingOptions& options,
                                              TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kZones, options, observer));
  ZR_ASSIGN_OR_RETURN(TrainingSet set, ReadRoutes(data, validation_days, options.seed, observer));
  return ZoneTraining(options, run, std::move(set)).Run();
}

}  // namespace zoneroute
