#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "console/flags.h"
#include "core/base/text.h"
#include "io/table/table_cells.h"

namespace zoneroute {

inline void AddTableFlags(CLI::App& app, TableOptions& options) {
  static constexpr std::array<std::pair<std::string_view, DateOrder>, 2> kDateOrders = {
      {{"day-first", DateOrder::kDayFirst}, {"month-first", DateOrder::kMonthFirst}}};
  OrEnvironment(app.add_option("--encoding", options.encoding, "Such as windows-1252 or utf-16"));
  OrEnvironment(AddChoice(app, "--date-order", kDateOrders, options.date_order,
                          "How to read 01/02/2024, if no date in the file shows it"));
  const auto set_mapped = [&options](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const size_t mark = pair.find('=');
      if (mark == std::string::npos)
        throw CLI::ValidationError("--column", Quoted(pair) + " is not FIELD=HEADING");
      options.columns.mapped.push_back({pair.substr(0, mark), pair.substr(mark + 1)});
    }
  };
  app.add_option_function<std::vector<std::string>>(
         "--column", set_mapped, "Read that column as this field; may be repeated")
      ->type_name("FIELD=HEADING")
      ->allow_extra_args(false);
  app.add_option("--ignore-column", options.columns.ignored,
                 "Do not read that column; may be repeated")
      ->type_name("HEADING")
      ->allow_extra_args(false)
      ->default_str("");
  app.add_flag("--allow-far-stops", options.allow_far_stops,
               "Accept positions that are so far from the rest as to seem mistakes");
}

}  // namespace zoneroute
