#pragma once

#include <cstdint>

#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"

#include "core/base/safetensors.h"

namespace zoneroute {

// Enough of a route to tell whether it has changed since a history counted it, and too little to
// tell where it went.
struct RouteRecord {
  bool has_details() const { return stop_count > 0; }

  uint32_t stop_count = 0;         // 0 if nothing is known of the route but its key.
  uint64_t stops_fingerprint = 0;  // Of the ids of its stops and of their zones, as driven.
  uint64_t zones_fingerprint = 0;  // Of all that the history counted: its zones and their places.
  bool added_by_update = false;
};

// The routes that a history has counted, by their RouteKey.
using RouteLedger = absl::btree_map<uint64_t, RouteRecord>;

StoredTensors LedgerToTensors(const RouteLedger& ledger);
absl::StatusOr<RouteLedger> LedgerFromTensors(const StoredTensors& tensors);

}  // namespace zoneroute
