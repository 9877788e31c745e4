#pragma once

#include <cstdint>

namespace zoneroute {

// Time inside the search, in units that each Instance chooses. Integers make every sum exact, so a
// strict gain is a real one. As an enumeration it compiles as a plain integer does, which a struct
// did not in the search's inner loops.
enum class Ticks : int64_t {};

constexpr int64_t CountOf(Ticks ticks) { return static_cast<int64_t>(ticks); }
// For heuristics, which need not be exact.
constexpr double Roughly(Ticks ticks) { return static_cast<double>(ticks); }

constexpr Ticks operator+(Ticks a, Ticks b) { return Ticks{CountOf(a) + CountOf(b)}; }
constexpr Ticks operator-(Ticks a, Ticks b) { return Ticks{CountOf(a) - CountOf(b)}; }
constexpr Ticks operator*(int64_t factor, Ticks a) { return Ticks{factor * CountOf(a)}; }
constexpr Ticks operator/(Ticks a, int64_t divisor) { return Ticks{CountOf(a) / divisor}; }
constexpr Ticks& operator+=(Ticks& a, Ticks b) { return a = a + b; }
constexpr Ticks& operator-=(Ticks& a, Ticks b) { return a = a - b; }

inline constexpr Ticks kNoTime{0};
inline constexpr Ticks kOneTick{1};
inline constexpr Ticks kEndless{int64_t{1} << 62};  // Beyond any sum of times.

}  // namespace zoneroute
