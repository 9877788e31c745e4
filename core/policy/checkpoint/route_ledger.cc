#include "core/policy/checkpoint/route_ledger.h"

#include <vector>

#include "core/base/status.h"

namespace zoneroute {
namespace {

constexpr std::string_view kTensor = "routes";
constexpr int kColumns = 5;  // The key, and then the record's fields.

}  // namespace

StoredTensors LedgerToTensors(const RouteLedger& ledger) {
  std::vector<uint64_t> cells;
  for (const auto& [key, record] : ledger) {
    cells.insert(cells.end(), {key, record.stop_count, record.stops_fingerprint,
                               record.zones_fingerprint, record.added_by_update ? 1U : 0U});
  }
  StoredTensor table = StoreVector(cells);
  table.shape = {std::ssize(ledger), kColumns};
  return {{std::string(kTensor), std::move(table)}};
}

absl::StatusOr<RouteLedger> LedgerFromTensors(const StoredTensors& tensors) {
  ZR_ASSIGN_OR_RETURN(const auto cells, LoadVector<uint64_t>(tensors, kTensor));
  if (cells.size() % kColumns != 0) return DamagedTensor(kTensor, "ends in the middle of a row");
  RouteLedger ledger;
  for (auto row = cells.begin(); row != cells.end(); row += kColumns) {
    ledger[row[0]] = {static_cast<uint32_t>(row[1]), row[2], row[3], row[4] != 0};
  }
  return ledger;
}

}  // namespace zoneroute
