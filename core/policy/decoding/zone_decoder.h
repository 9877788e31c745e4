#pragma once

#include <span>

namespace zoneroute {

// A policy's view of one encoded graph, as a set of partial orders that grow together. It hides the
// network from the decoding strategies. Not thread-safe.
class ZoneDecoder {
 public:
  // Partial order number `row`, continued with `node`.
  struct Extension {
    int row = 0;
    int node = 0;

    friend bool operator==(Extension, Extension) = default;
  };

  virtual ~ZoneDecoder() = default;

  virtual int node_count() const = 0;

  // Leaves one partial order, the empty one.
  virtual void Restart() = 0;

  // Replaces the partial orders with these, in this order.
  virtual void Extend(std::span<const Extension> extensions) = 0;

  // Those that a partial order has still to visit, ascending. Valid until it is replaced.
  virtual std::span<const int> OpenNodes(int row) const = 0;

  // For each partial order in turn, the log-probability of each node coming next, which means
  // nothing for node 0 and those visited. Valid until the next call.
  virtual std::span<const float> NextLogProbabilities() = 0;
};

}  // namespace zoneroute
