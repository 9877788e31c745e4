#pragma once

#include <vector>

#include "core/policy/decoding/decoding.h"
#include "core/policy/features/features.h"

namespace zoneroute {

// How many orders to decode, as in BeamSearch and SampleOrders. Both are at least 1.
struct DecodingEffort {
  int beam_width = 1;
  int sample_count = 1;

  friend bool operator==(DecodingEffort, DecodingEffort) = default;
};

// What a policy thinks of one graph.
struct ZoneOpinion {
  std::vector<DecodedOrder> beam;
  std::vector<SampledOrder> samples;
};

class ZonePolicy;

// What nearly every route asks of a policy, in a form that can be batched with others.
struct ZoneQuery {
  const ZonePolicy* policy = nullptr;
  Features features;
  DecodingEffort effort;

  ZoneOpinion opinion;       // Each part is empty until it has been decoded.
  double batch_seconds = 0;  // What the batch took, if one gave the opinion.
};

}  // namespace zoneroute
