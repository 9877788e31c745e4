#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "io/stops/stop_columns.h"

namespace zoneroute {

// Looks into the columns that no name has claimed, and gives each to a field where that is plain.
// Fails if one may change the plan and is still unread, or if a needed one is missing; the error
// has the flags that settle it. Otherwise gives sentences on what is read and what is not.
absl::StatusOr<std::vector<std::string>> SettleColumns(Table& table, const TableUse& use);

}  // namespace zoneroute
