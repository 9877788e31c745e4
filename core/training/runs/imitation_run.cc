#include "core/training/runs/imitation_run.h"

#include "absl/strings/str_cat.h"

#include "core/base/deadline.h"
#include "core/base/sha256.h"
#include "core/base/status.h"
#include "core/training/learners/imitation.h"

namespace zoneroute {

absl::Status FitByImitation(const Lessons& lessons, TrainingRun& run, Checkpoint& checkpoint) {
  const NetworkShape& shape = checkpoint.manifest.shape;
  Batch validation;
  for (const std::vector<Example>& examples : lessons.validation) {
    validation.push_back(&examples.front());
  }
  const Device device = run.ChooseDevice([&](Device tried) {
    ImitationLearner learner(shape, run.options().seed, tried);
    Random random(1);
    const Batch batch = SplitIntoBatches(validation).front();
    return WarmSecondsOf([&] { learner.Learn(batch, /*progress=*/0, random); });
  });

  ImitationLearner learner(shape, run.options().seed, device);
  if (!checkpoint.weights.empty()) ZR_RETURN_IF_ERROR(learner.StartFrom(checkpoint.weights));
  const auto train_epoch = [&](int epoch, Random& random) {
    double loss = 0;
    TrainingRun::Portion portion = {.epochs_before = static_cast<double>(epoch)};
    lessons.teach(epoch, random, [&](const ExamplesByRoute& examples, double share) {
      const std::vector<Batch> batches = DrawEpoch(examples, random);
      portion.share = share;
      loss += share * run.MeanOverBatches(portion, Size(batches), [&](int index, double progress) {
        return learner.Learn(batches[index], progress, random);
      });
      portion.epochs_before += share;
    });
    return loss;
  };
  const auto report = [&](double loss) {
    return TrainingRun::Figures{{"loss", loss}, {"validation loss", learner.Measure(validation)}};
  };
  const std::string start = Sha256(EncodeSafetensors(checkpoint.weights));
  ZR_RETURN_IF_ERROR(run.Fit(learner, absl::StrCat(lessons.name, " ", start), train_epoch, report));
  checkpoint.weights = learner.Weights();
  checkpoint.manifest.scores["loss"] = learner.Measure(validation);
  return absl::OkStatus();
}

}  // namespace zoneroute
