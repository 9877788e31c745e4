#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/policy/checkpoint.h"
#include "core/policy/device.h"
#include "core/policy/zone_decoder.h"
#include "core/policy/zone_graph.h"
#include "core/policy/zone_query.h"

namespace zoneroute {

class ZoneNetwork;

// A trained policy, ready to order zones: one graph at a time on the CPU, or in batches on its
// device. Immutable, and safe to share between threads.
class Policy {
 public:
  static absl::StatusOr<Policy> Create(Checkpoint checkpoint, Device device);

  const Manifest& manifest() const { return manifest_; }
  Device device() const { return device_; }
  bool KnowsDepot(std::string_view folded_depot_id) const;
  // How many of the problem's zones the history of its depot lacks.
  int CountUnseenZones(const RouteProblem& problem) const;

  // `graph` must have from 1 to kMaxPolicyZones zones.
  Features Describe(const ZoneGraph& graph) const;

  // Runs the encoder, on the CPU whatever the device.
  std::unique_ptr<ZoneDecoder> Encode(const Features& features) const { return encode_(features); }

  // Gives the query its whole opinion, on the CPU.
  void Answer(ZoneQuery& query) const;

  // Gives each query its whole opinion, which is the CPU's but for rounding. They must all ask for
  // the same effort. If the device fails, it throws and changes none.
  void AnswerBatch(std::span<ZoneQuery* const> queries) const;

 private:
  using Encoder = std::function<std::unique_ptr<ZoneDecoder>(const Features&)>;

  Policy(Checkpoint checkpoint, Device device, std::shared_ptr<ZoneNetwork> on_device,
         Encoder encode);

  Manifest manifest_;
  History history_;
  Device device_;
  std::shared_ptr<ZoneNetwork> on_device_;
  Encoder encode_;
};

}  // namespace zoneroute
