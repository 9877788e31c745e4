#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zoneroute {

// What the user says of a table's columns. Each is named by its heading, or by its number as in #3.
struct ColumnChoices {
  struct Mapping {
    std::string field;
    std::string heading;
  };

  std::vector<Mapping> mapped;       // From --column.
  std::vector<std::string> ignored;  // From --ignore-column.
};

// The flags that make such choices, as they can be pasted into a shell.
std::string ColumnFlag(std::string_view field, std::string_view heading);
std::string IgnoreFlag(std::string_view heading);

}  // namespace zoneroute
