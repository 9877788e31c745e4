#pragma once

#include <memory>

#include "core/policy/decoding/zone_decoder.h"
#include "core/policy/networks/zone_network.h"

namespace zoneroute {

// Decodes one graph with any network on the CPU, as a batch of one.
std::unique_ptr<ZoneDecoder> MakeTorchDecoder(std::shared_ptr<ZoneNetwork> network,
                                              Features features);

}  // namespace zoneroute
