#pragma once

#include "core/policy/networks/zone_network.h"
#include "core/training/data/batching.h"

namespace zoneroute {

// One order that a network drew for each example. Both are [B], on its device.
struct Trials {
  Tensor costs;
  Tensor log_likelihoods;  // With gradients.
};

// The examples must have costs. Seeds Torch from `random`, since Torch's own state is not saved.
Trials TryOnce(ZoneNetwork& network, const Batch& batch, Device device, Random& random);

}  // namespace zoneroute
