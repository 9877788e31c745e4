#pragma once

namespace zoneroute {

// What validation accepts. Together these bound every sum of times far below 2^53.
inline constexpr int kMaxLocations = 2048;
inline constexpr int kMaxStops = 2048;
inline constexpr int kMaxIdBytes = 256;
inline constexpr double kMaxDurationSeconds = 1e9;  // A matrix cell or a service time.
inline constexpr double kMaxClockSeconds = 1e13;    // A moment, on either side of zero.

// Room for the largest request, and for the largest response.
inline constexpr int kMaxMessageBytes = 48 << 20;

// A limit, as a duration since departure, may be overrun by this share of itself and still be met.
inline constexpr double kRelativeTolerance = 1e-9;

}  // namespace zoneroute
