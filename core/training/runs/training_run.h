#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "core/base/random.h"
#include "core/model/driven/imitation_metrics.h"
#include "core/policy/checkpoint/checkpoint.h"
#include "core/policy/networks/device.h"
#include "core/training/learners/learner.h"
#include "core/training/runs/installed_versions.h"
#include "core/training/runs/memory_budget.h"
#include "core/training/runs/resume_file.h"

namespace zoneroute {

// For generated validation data. No epoch of any training seed below 10^14 has it.
inline constexpr uint64_t kValidationSeed = 99'999;

struct TrainingOptions {
  std::filesystem::path policy_folder;  // Receives the next version.
  int epochs = 12;
  uint64_t seed = 1;
  Device device = Device::kCpu;
  bool only_if_quicker = false;  // Whether to use the CPU instead, should it win a short trial.
  bool shipped = false;
  MemoryBudget memory = MemoryBudget::Of(MemoryBudget::kUsualGigabytes);
  std::optional<int> validation_days;  // How many of the last days to hold back.
  bool force = false;  // Whether to install a version that is worse than the last, or lacks routes.
  std::string command;  // Recorded in the manifest.
};

// How one way of planning does on the held-back routes.
struct Standing {
  std::string name;
  ImitationMetrics metrics;
};

// Hears how training goes.
class TrainingObserver {
 public:
  virtual ~TrainingObserver() = default;
  // `done` runs from 0 to 1 within each task.
  virtual void OnProgress(std::string_view task, double done) = 0;
  virtual void OnNews(std::string_view line) = 0;
  virtual void OnComparison(std::span<const Standing> standings) = 0;
};

struct TrainedPolicy {
  int version = 0;
  Manifest manifest;
};

// What every kind of training shares: the lock on the policy's folder, the epochs and the
// checkpoint at the end. State is saved after each epoch. Given the same data and options, a run
// that was killed goes on from there, and on the CPU ends with the same weights as one that was
// not.
class TrainingRun {
 public:
  // Trains for one epoch with the given draws, and returns its loss.
  using Epoch = absl::FunctionRef<double(int epoch, Random& random)>;
  using Figures = std::vector<std::pair<std::string, double>>;
  // How an epoch with this loss went.
  using Report = absl::FunctionRef<Figures(double loss)>;

  // A run of batches: a whole epoch, or a part of one.
  struct Portion {
    double epochs_before = 0;
    double share = 1;  // Of an epoch.
  };

  // Fails if the folder holds a policy of another kind, which a new version would hide. The
  // arguments must outlive the run.
  static absl::StatusOr<TrainingRun> Open(PolicyKind kind, const TrainingOptions& options,
                                          TrainingObserver& observer);

  const TrainingOptions& options() const { return options_; }
  TrainingObserver& observer() const { return observer_; }
  // The version in the policy's folder that a server would take, if any.
  const std::optional<InstalledVersion>& served() const { return served_; }

  // Where to train, which the observer hears too. `trial` times one batch on a device.
  Device ChooseDevice(absl::FunctionRef<double(Device)> trial) const;

  // `data` must differ if anything beyond the options does that decides the weights. The
  // reports so far are drawn in curves.svg, in the policy's folder.
  absl::Status Fit(Learner& learner, std::string_view data, Epoch epoch, Report report);

  // Runs a portion's batches, which the observer hears of, and returns their mean loss. `progress`
  // is how far all of training has come, from 0 to 1.
  double MeanOverBatches(Portion portion, int count,
                         absl::FunctionRef<double(int index, double progress)> learn) const;

  // Passes a `verdict` against the new policy on to the user, unless the options force it through.
  absl::Status Enforce(const absl::Status& verdict) const;

  // Writes the next version, and tells the observer if a pin keeps it from being served.
  absl::StatusOr<int> Write(const Checkpoint& checkpoint) const;

  // Records the checkpoint's origin, writes it, and forgets the saved state.
  absl::StatusOr<TrainedPolicy> Publish(Checkpoint checkpoint) const;

 private:
  TrainingRun(const TrainingOptions& options, TrainingObserver& observer, ResumeFile resume_file,
              std::optional<InstalledVersion> served)
      : options_(options),
        observer_(observer),
        resume_file_(std::move(resume_file)),
        served_(std::move(served)) {}

  const TrainingOptions& options_;
  TrainingObserver& observer_;
  ResumeFile resume_file_;
  std::optional<InstalledVersion> served_;
  std::string name_;  // Of the saved state.
};

}  // namespace zoneroute
