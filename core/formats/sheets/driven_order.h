#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/formats/cell_values.h"

namespace zoneroute {

// The order in which a driver served `stop_ids`, from a list of ids, or from a table with a
// sequence or a time column. Rows before the first stop and after the last, such as a depot's, are
// passed over.
absl::StatusOr<std::vector<std::string>> ParseDrivenOrder(const std::string& text,
                                                          DateOrder date_order,
                                                          std::span<const std::string> stop_ids);

}  // namespace zoneroute
