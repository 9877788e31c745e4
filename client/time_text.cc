#include "client/time_text.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/time/time.h"

namespace zoneroute {

std::string Duration(double seconds) {
  const int64_t whole = std::llround(std::abs(seconds));
  return absl::StrFormat("%s%d:%02d:%02d", seconds < 0 ? "-" : "", whole / 3600, whole / 60 % 60,
                         whole % 60);
}

std::string Moment(double seconds) {
  if (seconds < 1e9) return Duration(seconds);
  return absl::FormatTime("%Y-%m-%d %H:%M:%S", absl::FromUnixSeconds(std::llround(seconds)),
                          absl::UTCTimeZone());
}

std::string UnlessZero(double seconds) { return seconds > 0 ? Duration(std::ceil(seconds)) : "-"; }

}  // namespace zoneroute
