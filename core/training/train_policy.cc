#include "core/training/train_policy.h"

#include <cmath>
#include <iterator>
#include <utility>

#include "absl/container/btree_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"

#include "core/base/sha256.h"
#include "core/base/status_macros.h"
#include "core/training/holdout.h"
#include "core/training/imitation.h"
#include "core/training/resume_file.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// With fewer, no route has another day's history to learn from.
constexpr int kFewestTrainingDays = 2;

absl::StatusOr<TrainingSet> ReadRoutes(const ChallengeFolder& data, const TrainingOptions& options,
                                       TrainingObserver& observer) {
  if (!data.has_actual_sequences()) {
    return absl::NotFoundError(
        StrCat("training needs ", data.PathOf("actual_sequences.json").string()));
  }
  const absl::btree_set<absl::CivilDay> days = data.Days();
  if (Size(days) < kFewestTrainingDays + options.validation_days) {
    return absl::InvalidArgumentError(StrCat("the routes cover ", days.size(),
                                             " days, but training needs ", kFewestTrainingDays,
                                             " and validation ", options.validation_days, " more"));
  }
  TrainingSet set(*std::prev(days.end(), options.validation_days), options.seed);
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

// Differs if anything that decides the weights does.
std::string IdentifyRun(const ExamplesByRoute& routes, const TrainingOptions& options) {
  const auto digest_of = [](const Grid<float>& grid) {
    return Sha256({reinterpret_cast<const char*>(grid.cells().data()), grid.cells().size_bytes()});
  };
  std::string digest = StrCat(options.epochs, " ", options.seed);
  for (const std::vector<Example>& examples : routes) {
    const auto& [features, order, weight] = examples.front();
    digest =
        Sha256(StrCat(digest, digest_of(features.pairs), absl::StrJoin(order, ","), " ", weight));
  }
  return digest.substr(0, 16);
}

class TrainingRun {
 public:
  TrainingRun(const TrainingOptions& options, TrainingObserver& observer, ResumeFile resume_file,
              TrainingSet set)
      : options_(options),
        observer_(observer),
        resume_file_(std::move(resume_file)),
        set_(std::move(set)) {}

  absl::StatusOr<TrainedPolicy> Run() {
    Manifest& manifest = checkpoint_.manifest;
    manifest.id_scheme = LearnIdScheme(set_.training());
    AddToHistory(set_.training(), manifest.id_scheme, checkpoint_.history);
    ZR_RETURN_IF_ERROR(FitWeights());
    ZR_RETURN_IF_ERROR(Validate());
    AddToHistory(set_.held_back(), manifest.id_scheme, checkpoint_.history);
    RecordOrigin();
    ZR_ASSIGN_OR_RETURN(const int version, WriteCheckpoint(options_.policy_folder, checkpoint_));
    resume_file_.Remove(run_);
    return TrainedPolicy{version, std::move(manifest)};
  }

 private:
  absl::Status FitWeights() {
    const ZoneIdScheme& scheme = checkpoint_.manifest.id_scheme;
    const ExamplesByRoute training =
        MakeExamplesLeavingDaysOut(set_.training(), scheme, checkpoint_.history);
    const ExamplesByRoute held_back = MakeExamples(set_.held_back(), scheme, checkpoint_.history);
    Batch validation;
    for (const std::vector<Example>& examples : held_back) validation.push_back(&examples.front());

    ImitationLearner learner(checkpoint_.manifest.shape, options_.seed, options_.device);
    run_ = IdentifyRun(training, options_);
    ZR_ASSIGN_OR_RETURN(const std::optional<ResumeFile::Saved> saved, resume_file_.Read(run_));
    if (saved) {
      ZR_RETURN_IF_ERROR(learner.RestoreState(saved->learner));
      observer_.OnNews(StrCat("Resuming after epoch ", saved->epochs_done));
    }
    for (int epoch = saved ? saved->epochs_done : 0; epoch < options_.epochs; ++epoch) {
      const double loss = TrainEpoch(learner, training, epoch);
      if (!std::isfinite(loss)) return absl::InternalError("training diverged; try another seed");
      ZR_RETURN_IF_ERROR(resume_file_.Write(run_, {epoch + 1, learner.SaveState()}));
      observer_.OnNews(absl::StrFormat("Epoch %d of %d: loss %.4f, validation loss %.4f", epoch + 1,
                                       options_.epochs, loss, learner.Measure(validation)));
    }
    checkpoint_.weights = learner.Weights();
    checkpoint_.manifest.scores["loss"] = learner.Measure(validation);
    return absl::OkStatus();
  }

  double TrainEpoch(ImitationLearner& learner, const ExamplesByRoute& training, int epoch) {
    Random random(options_.seed * 100'003 + epoch);  // Its own, so that no draws need saving.
    const std::vector<Batch> batches = DrawEpoch(training, random);
    double loss = 0;
    for (int index = 0; index < Size(batches); ++index) {
      const double progress = (epoch + (index + 0.5) / Size(batches)) / options_.epochs;
      loss += learner.Learn(batches[index], progress, random);
      observer_.OnProgress("Training", progress);
    }
    return loss / Size(batches);
  }

  absl::Status Validate() {
    ZR_ASSIGN_OR_RETURN(const Policy policy, Policy::Create(checkpoint_, options_.device));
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

  void RecordOrigin() {
    absl::btree_set<std::string> depots;
    for (const auto* routes : {&set_.training(), &set_.held_back()}) {
      for (const ZonedRoute& route : *routes) depots.insert(route.whole.graph.depot_id);
    }
    Manifest& manifest = checkpoint_.manifest;
    manifest.depots.assign(depots.begin(), depots.end());
    manifest.shipped = options_.shipped;
    manifest.trained_at = absl::Now();
    manifest.training_command = options_.command;
    manifest.seed = options_.seed;
  }

  const TrainingOptions& options_;
  TrainingObserver& observer_;
  ResumeFile resume_file_;
  TrainingSet set_;
  Checkpoint checkpoint_;
  std::string run_;
};

}  // namespace

absl::StatusOr<TrainedPolicy> TrainPolicy(const ChallengeFolder& data,
                                          const TrainingOptions& options,
                                          TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(ResumeFile resume_file, ResumeFile::Open(options.policy_folder));
  ZR_ASSIGN_OR_RETURN(TrainingSet set, ReadRoutes(data, options, observer));
  return TrainingRun(options, observer, std::move(resume_file), std::move(set)).Run();
}

}  // namespace zoneroute
