#pragma once

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/policy/checkpoint.h"
#include "core/policy/device.h"
#include "core/policy/zone_decoder.h"
#include "core/policy/zone_graph.h"

namespace zoneroute {

class PointerNetwork;

// A trained policy, ready to order zones. Immutable, and safe to share between threads.
class Policy {
 public:
  static absl::StatusOr<Policy> Create(Checkpoint checkpoint, Device device);

  const Manifest& manifest() const { return manifest_; }
  Device device() const { return device_; }
  bool KnowsDepot(std::string_view folded_depot_id) const;

  // Runs the encoder. `graph` must have from 1 to kMaxPolicyZones zones. This and the decoder throw
  // if the device fails.
  std::unique_ptr<ZoneDecoder> Encode(const ZoneGraph& graph) const;

 private:
  Policy(Checkpoint checkpoint, Device device, std::shared_ptr<PointerNetwork> network);

  Manifest manifest_;
  History history_;
  Device device_;
  std::shared_ptr<PointerNetwork> network_;
};

}  // namespace zoneroute
