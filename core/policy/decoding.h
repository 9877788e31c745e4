#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/policy/zone_clock.h"
#include "core/policy/zone_decoder.h"
#include "core/policy/zone_graph.h"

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

// Each of these restarts the decoder, and takes one step of it for each zone.

// Up to `width` distinct likely orders, the best first. With a clock, an order's likely lateness
// counts against it.
std::vector<DecodedOrder> BeamSearch(ZoneDecoder& decoder, int width,
                                     const ZoneClock* clock = nullptr);

// `count` draws from the policy. Draws that agree so far are spread evenly over their next choices,
// which gives less noise than independent draws, and decodes what they share only once.
std::vector<SampledOrder> SampleOrders(ZoneDecoder& decoder, int count, Random& random);

// `nodes` must hold each zone once.
DecodedOrder ScoreOrder(ZoneDecoder& decoder, const NodeOrder& nodes);

}  // namespace zoneroute
