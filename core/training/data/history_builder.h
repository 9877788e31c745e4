#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/policy/checkpoint/checkpoint.h"
#include "core/training/data/route_trace.h"

namespace zoneroute {

// What a policy learns from drivers by counting, with no network.

ZoneIdScheme LearnIdScheme(std::span<const RouteTrace> routes);

// History::Recount for a route.
void Recount(const RouteTrace& route, const ZoneIdScheme& scheme, int times, History& history);

// Adds routes to a checkpoint: to its history, its ledger and the depots that it knows. Whenever
// the history passes `most_pairs`, it forgets its rarest pairs.
class HistoryBuilder {
 public:
  // The arguments must outlive the builder.
  HistoryBuilder(const ZoneIdScheme& scheme, int64_t most_pairs, Checkpoint& checkpoint)
      : scheme_(scheme), most_pairs_(most_pairs), checkpoint_(checkpoint) {}

  void Add(const RouteTrace& route);

  // What the user should know, if any pairs have been forgotten.
  std::optional<std::string> Notice() const;

 private:
  const ZoneIdScheme& scheme_;
  int64_t most_pairs_;
  Checkpoint& checkpoint_;
  bool has_forgotten_ = false;
};

}  // namespace zoneroute
