#pragma once

#include <string>

namespace zoneroute {

// A moment of at least so many seconds is taken to count from the Unix epoch, not from midnight.
inline constexpr double kPlainlyFromTheEpoch = 1e9;

// H:MM:SS.
std::string DurationText(double seconds);

// As a duration, or as a date and time in UTC if it seems to count from the Unix epoch.
std::string MomentText(double seconds);

// A dash for 0, and otherwise a duration that is rounded up, so that it never reads as 0.
std::string DelayText(double seconds);

}  // namespace zoneroute
