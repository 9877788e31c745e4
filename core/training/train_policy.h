#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/formats/challenge_folder.h"
#include "core/policy/device.h"
#include "core/policy/manifest.h"

namespace zoneroute {

struct TrainingOptions {
  std::filesystem::path policy_folder;  // Receives the next version.
  int epochs = 12;
  int validation_days = 2;
  uint64_t seed = 1;
  Device device = Device::kCpu;
  bool shipped = false;
  std::string command;  // Recorded in the manifest.
};

// Hears how training goes.
class TrainingObserver {
 public:
  virtual ~TrainingObserver() = default;
  // `done` runs from 0 to 1 within each task.
  virtual void OnProgress(std::string_view task, double done) = 0;
  virtual void OnNews(std::string_view line) = 0;
};

struct TrainedPolicy {
  int version = 0;
  Manifest manifest;
};

// Trains a policy by imitation and writes its checkpoint. The last days are held back from the
// weights, to measure the policy and calibrate its confidence; afterwards they join its history.
// State is saved after each epoch. Given the same data and options, a run that was killed goes on
// from there, and on the CPU ends with the same weights as one that was not.
absl::StatusOr<TrainedPolicy> TrainPolicy(const ChallengeFolder& data,
                                          const TrainingOptions& options,
                                          TrainingObserver& observer);

}  // namespace zoneroute
