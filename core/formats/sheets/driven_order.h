#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/formats/cell_values.h"

namespace zoneroute {

// The order in which a driver served `stop_ids`, from a table with a stop column. A sequence or a
// time column gives the order, or else the rows do. A plain list of ids needs no header. A first or
// last row that is no stop is taken for the depot.
absl::StatusOr<std::vector<std::string>> ParseDrivenOrder(const std::string& text,
                                                          DateOrder date_order,
                                                          std::span<const std::string> stop_ids);

}  // namespace zoneroute
