#pragma once

#include <span>
#include <vector>

#include "core/policy/decoding/zone_query.h"
#include "core/policy/networks/zone_network.h"

namespace zoneroute {

// BeamSearch and SampleOrders for many graphs at once, wholly on the device that holds `network`.
// The host queues every step without waiting, and reads the choices at the end.
std::vector<ZoneOpinion> DecodeBatch(ZoneNetwork& network, Device device,
                                     std::span<const Features* const> graphs,
                                     DecodingEffort effort);

}  // namespace zoneroute
