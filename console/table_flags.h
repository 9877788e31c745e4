#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "console/flags.h"
#include "core/formats/table_cells.h"

namespace zoneroute {

inline void AddTableFlags(CLI::App& app, TableOptions& options) {
  static constexpr std::array<std::pair<std::string_view, DateOrder>, 2> kDateOrders = {
      {{"day-first", DateOrder::kDayFirst}, {"month-first", DateOrder::kMonthFirst}}};
  OrEnvironment(app.add_option("--encoding", options.encoding, "Such as windows-1252 or utf-16"));
  OrEnvironment(AddChoice(app, "--date-order", kDateOrders, options.date_order,
                          "How to read 01/02/2024, if no date in the file shows it"));
}

}  // namespace zoneroute
