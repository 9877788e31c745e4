#pragma once

#include <algorithm>

#include "io/cells/amounts.h"

namespace zoneroute {

// Among one route's rows, sorted by their times, the last before a gap of many hours between times
// of day; or the end. Such a gap puts the order in doubt, since it is left where the route passes
// midnight or the afternoon lacks its pm.
template <typename Rows, typename SecondsOf>
auto FindDoubtfulGap(Rows& rows, SecondsOf seconds_of) {
  constexpr double kLongestPause = 4 * kHour;
  const auto is_doubtful = [](double time, double next) {
    return next < kDay && next - time > kLongestPause;
  };
  return std::ranges::adjacent_find(rows, is_doubtful, seconds_of);
}

}  // namespace zoneroute
