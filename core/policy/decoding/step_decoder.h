#pragma once

#include <memory>
#include <span>

#include "core/policy/decoding/dense.h"
#include "core/policy/decoding/zone_decoder.h"

namespace zoneroute {

// A summand ends in three counts: 1, and whether the nodes share a block and a district.
inline constexpr int kOutlookCounts = 3;

// The layers of a PointerNetwork that run at every step.
struct StepLayers {
  Dense memory_input;
  Dense memory_hidden;
  Dense outlook_in;
  Dense context_in;
  Dense score_hidden;
  Dense score_out;
};

// The Encoding of one graph, as flat arrays.
struct StepTables {
  int node_count = 0;
  std::span<const float> nodes;
  std::span<const float> pairs;
  std::span<const float> legs;
  std::span<const float> summands;
  std::shared_ptr<const void> owner;
};

// PointerNetwork's steps in plain C++, which scores only the open nodes and spares Torch's
// dispatch. Tests hold the two to the same results.
std::unique_ptr<ZoneDecoder> MakeStepDecoder(std::shared_ptr<const StepLayers> layers,
                                             StepTables tables);

}  // namespace zoneroute
