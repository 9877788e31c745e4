#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/formats/cell_values.h"

namespace zoneroute {

// A window as a table spells it.
struct WrittenWindow {
  std::optional<Moment> earliest;
  std::optional<Moment> latest;
};

// A time, or under a heading in seconds or minutes, a count of those since midnight or the Unix
// epoch.
absl::StatusOr<Moment> ParseWindowEnd(std::string_view cell, std::string_view heading,
                                      DateOrder order);

// Such as 09:00-11:00, or 9am to 1pm.
absl::StatusOr<WrittenWindow> ParseWindow(std::string_view cell, DateOrder order);

// Puts the moments of one table on one clock: seconds since the midnight before the departure, or
// before the earliest date, in the time zone of the first that has one.
class DayClock {
 public:
  DayClock(std::span<const WrittenWindow> windows, const std::optional<Moment>& departure);

  double SecondsOf(const Moment& moment) const;

 private:
  double Local(const Moment& moment) const;

  double offset_seconds_ = 0;
  double midnight_ = 0;
};

}  // namespace zoneroute
