#pragma once

#include <filesystem>
#include <string>

#include "CLI/CLI.hpp"

#include "core/training/learners/actor_critic.h"
#include "core/training/runs/training_run.h"
#include "io/history/delivery_log.h"

namespace zoneroute {

enum class TrainerTask : uint8_t { kZones, kUpdate, kThesis, kGeneric, kTeam };

inline bool ReadsRoutes(TrainerTask task) {
  return task != TrainerTask::kGeneric && task != TrainerTask::kTeam;
}

struct TrainerFlags {
  TrainerTask task = TrainerTask::kZones;
  std::filesystem::path data;
  std::string device = "auto";
  TrainingOptions options;
  DeliveryLog::Options log;
  ThesisSettings thesis;
  int gigabytes = MemoryBudget::kUsualGigabytes;
  bool from_scratch = false;
  int batches_per_epoch = 1000;
  int routes_per_epoch = 4000;
};

// Parsing then fills `flags`, and refuses any that the task would ignore.
void DeclareFlags(CLI::App& app, TrainerFlags& flags);

}  // namespace zoneroute
