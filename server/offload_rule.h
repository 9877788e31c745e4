#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/deadline.h"

namespace zoneroute {

// What a zone query takes, as measured on one of the usual size.
struct InferenceSpeeds {
  double cpu_seconds_per_pair = 0;
  double device_seconds_per_node = 0;  // A batch's time is that of launching its steps.
};

// Decides which work goes to the device. A GPU takes longer over one usual route than a core does,
// and pays only when its batches free workers that have other requests waiting.
struct OffloadRule {
  enum class Mode : uint8_t { kNever, kWhenQuicker, kAlways };

  // Even kAlways keeps a query whose time limit would go to waiting for batches.
  bool TakesZones(int node_count, double tasks_per_worker, const Deadline& deadline) const {
    const double on_cpu = speeds.cpu_seconds_per_pair * node_count * node_count;
    const double on_device = speeds.device_seconds_per_node * node_count;
    if (mode == Mode::kNever || deadline.PassesWithin(kBatchesInLimit * on_device)) return false;
    return mode == Mode::kAlways || on_cpu * std::max(1.0, tasks_per_worker) > kMargin * on_device;
  }

  bool TakesTeam(int stop_count, int samples) const {
    return mode == Mode::kAlways ||
           (mode == Mode::kWhenQuicker && (1 + samples) * stop_count >= kLeastOffersInStep);
  }

  // A query waits for the running batch and then for its own, and the search needs as long again.
  static constexpr double kBatchesInLimit = 4;
  static constexpr double kMargin = 1.5;  // On average it finds the running batch half done.
  // A core takes 2 ms over a step with this many, and launching a step's kernels takes under 1.
  static constexpr int kLeastOffersInStep = 6000;

  Mode mode = Mode::kNever;
  InferenceSpeeds speeds;
};

}  // namespace zoneroute
