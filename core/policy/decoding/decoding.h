#pragma once

#include <vector>

#include "core/base/grid.h"
#include "core/policy/decoding/zone_clock.h"
#include "core/policy/decoding/zone_decoder.h"
#include "core/policy/features/zone_graph.h"

namespace zoneroute {

// A whole order, and what the policy thinks of it.
struct DecodedOrder {
  NodeOrder nodes;
  std::vector<double> log_probabilities;  // Of each choice, given those before it.
  double log_likelihood = 0;              // Their sum.
};

struct SampledOrder {
  NodeOrder nodes;
  int draws = 0;  // How many of the draws gave it.
};

// A choice counts as at least this likely, even if the network's own number is not finite.
inline constexpr float kLeastLogProbability = -1e6F;

// Where in the cumulative probabilities each of `count` samples falls at each step, from 0 to 1.
// A step's marks are spread evenly, which gives less noise than independent draws. They are the
// same on every call and for any number of steps, so that every device draws the same orders.
Grid<float> SampleMarks(int steps, int count);

// Each of these restarts the decoder, and takes one step of it for each zone.

// Up to `width` distinct likely orders, the best first. With a clock, an order's likely lateness
// counts against it.
std::vector<DecodedOrder> BeamSearch(ZoneDecoder& decoder, int width,
                                     const ZoneClock* clock = nullptr);

// `count` draws from the policy, at SampleMarks. What they share is decoded only once.
std::vector<SampledOrder> SampleOrders(ZoneDecoder& decoder, int count);

// `nodes` must hold each zone once.
DecodedOrder ScoreOrder(ZoneDecoder& decoder, const NodeOrder& nodes);

}  // namespace zoneroute
