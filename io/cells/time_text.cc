#include "io/cells/time_text.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/time/time.h"

namespace zoneroute {

std::string DurationText(double seconds) {
  const int64_t whole = std::llround(std::abs(seconds));
  return absl::StrFormat("%s%d:%02d:%02d", seconds < 0 ? "-" : "", whole / 3600, whole / 60 % 60,
                         whole % 60);
}

std::string MomentText(double seconds) {
  if (seconds < kPlainlyFromTheEpoch) return DurationText(seconds);
  return absl::FormatTime("%Y-%m-%d %H:%M:%S", absl::FromUnixSeconds(std::llround(seconds)),
                          absl::UTCTimeZone());
}

std::string DelayText(double seconds) {
  return seconds > 0 ? DurationText(std::ceil(seconds)) : "-";
}

}  // namespace zoneroute
