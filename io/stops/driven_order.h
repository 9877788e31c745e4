#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "io/table/table_cells.h"

namespace zoneroute {

// Whether a --column is for this file alone, and not for a separate table of stops.
bool IsForDrivenOrder(const ColumnChoices::Mapping& mapping);

// The order in which a driver served `stop_ids`, from a list of ids, or from a table with a
// sequence or a time column. Rows before the first stop and after the last, such as a depot's, are
// ignored.
absl::StatusOr<std::vector<std::string>> ParseDrivenOrder(const std::string& text,
                                                          const TableOptions& options,
                                                          std::span<const std::string> stop_ids);

}  // namespace zoneroute
