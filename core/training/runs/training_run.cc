#include "core/training/runs/training_run.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"

#include "core/base/files.h"
#include "core/base/sha256.h"
#include "core/base/status.h"
#include "core/policy/checkpoint/pin.h"
#include "core/training/runs/curves.h"

namespace zoneroute {
namespace {

using absl::StrCat;

absl::Status Diverged() { return absl::InternalError("training diverged; try another seed"); }

absl::Status CheckKind(const std::filesystem::path& policy_folder, PolicyKind kind) {
  ZR_ASSIGN_OR_RETURN(const std::vector<int> versions, ListVersions(policy_folder));
  for (const int version : versions) {
    const absl::StatusOr<Manifest> manifest = ReadManifest(policy_folder / StrCat(version));
    if (manifest.ok() && manifest->kind != kind) {
      return InFile(policy_folder,
                    absl::FailedPreconditionError(
                        "holds a policy of another kind; train into a folder of its own"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<TrainingRun> TrainingRun::Open(PolicyKind kind, const TrainingOptions& options,
                                              TrainingObserver& observer) {
  const std::filesystem::path& folder = options.policy_folder;
  ZR_ASSIGN_OR_RETURN(ResumeFile resume_file, ResumeFile::Open(folder));
  RemoveDrafts(folder);
  ZR_RETURN_IF_ERROR(CheckKind(folder, kind));
  const auto notify = [&](std::string_view line) { observer.OnNews(line); };
  ZR_ASSIGN_OR_RETURN(std::optional<InstalledVersion> served,
                      FindServedVersion(folder, options.memory, notify));
  return TrainingRun(options, observer, std::move(resume_file), std::move(served));
}

Device TrainingRun::ChooseDevice(absl::FunctionRef<double(Device)> trial) const {
  Device device = options_.device;
  if (options_.only_if_quicker && device != Device::kCpu && trial(Device::kCpu) < trial(device)) {
    observer_.OnNews(StrCat("A batch is slower on the ", NameOf(device), " device"));
    device = Device::kCpu;
  }
  observer_.OnNews(StrCat("Training on the ", NameOf(device), " device"));
  return device;
}

absl::Status TrainingRun::Fit(Learner& learner, std::string_view data, Epoch epoch, Report report) {
  name_ = Sha256(StrCat(options_.epochs, " ", options_.seed, " ", data)).substr(0, 16);
  ZR_ASSIGN_OR_RETURN(const std::optional<ResumeFile::Saved> saved, resume_file_.Read(name_));
  Curves curves;
  if (saved) {
    curves.values = saved->figures;
    ZR_RETURN_IF_ERROR(learner.RestoreState(saved->learner));
    observer_.OnNews(StrCat("Resuming after epoch ", saved->epochs_done));
  }
  for (int index = saved ? saved->epochs_done : 0; index < options_.epochs; ++index) {
    Random random(options_.seed * 100'003 + index);  // Its own, so that no draws need saving.
    const double loss = epoch(index, random);
    if (!std::isfinite(loss)) return Diverged();
    std::vector<std::string> phrases;
    curves.names.clear();
    for (const auto& [name, value] : report(loss)) {
      if (!std::isfinite(value)) return Diverged();
      curves.names.push_back(name);
      curves.values.push_back(static_cast<float>(value));
      phrases.push_back(absl::StrFormat("%s %.4f", name, value));
    }
    ZR_RETURN_IF_ERROR(WriteFileAtomically(options_.policy_folder / "curves.svg",
                                           DrawCurves(curves, options_.epochs)));
    ZR_RETURN_IF_ERROR(resume_file_.Write(name_, {index + 1, curves.values, learner.SaveState()}));
    observer_.OnNews(
        StrCat("Epoch ", index + 1, " of ", options_.epochs, ": ", absl::StrJoin(phrases, ", ")));
  }
  return absl::OkStatus();
}

double TrainingRun::MeanOverBatches(Portion portion, int count,
                                    absl::FunctionRef<double(int, double)> learn) const {
  double loss = 0;
  for (int index = 0; index < count; ++index) {
    const double progress =
        (portion.epochs_before + portion.share * (index + 0.5) / count) / options_.epochs;
    observer_.OnProgress("Training", progress);
    loss += learn(index, progress);
  }
  return loss / count;
}

absl::Status TrainingRun::Enforce(const absl::Status& verdict) const {
  if (options_.force || verdict.ok()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      StrCat("the new policy was not installed: ", verdict.message(),
             ". To install it all the same, add --force; it will not need to train again"));
}

absl::StatusOr<int> TrainingRun::Write(const Checkpoint& checkpoint) const {
  const std::filesystem::path& folder = options_.policy_folder;
  ZR_ASSIGN_OR_RETURN(const int version, WriteCheckpoint(folder, checkpoint));
  const absl::StatusOr<std::optional<int>> pin = ReadPin(folder);
  if (!pin.ok()) {
    observer_.OnNews(StrCat("Version ", version, " will not be served until the pin is fixed: ",
                            Printable(pin.status().message())));
  } else if (const int pinned = pin->value_or(version); pinned != version) {
    observer_.OnNews(StrCat("Version ", version, " will not be served while ",
                            Printable((folder / kPinFile).string()), " pins version ", pinned,
                            ". To serve it, delete that file or write ", version, " in it"));
  }
  return version;
}

absl::StatusOr<TrainedPolicy> TrainingRun::Publish(Checkpoint checkpoint) const {
  Manifest& manifest = checkpoint.manifest;
  manifest.shipped = options_.shipped;
  manifest.trained_at = absl::Now();
  manifest.training_command = options_.command;
  manifest.seed = options_.seed;
  ZR_ASSIGN_OR_RETURN(manifest.golden_outputs, RunGoldenProblems(checkpoint));
  ZR_ASSIGN_OR_RETURN(const int version, Write(checkpoint));
  resume_file_.Remove(name_);
  return TrainedPolicy{version, std::move(manifest)};
}

}  // namespace zoneroute
