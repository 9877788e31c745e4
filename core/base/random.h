#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace zoneroute {

// Seeded draws that are the same with every standard library, which the standard distributions
// and std::shuffle are not.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  // Uniform in [0, bound), for a positive bound.
  int Below(int bound) { return static_cast<int>(((engine_() >> 32) * bound) >> 32); }
  // Uniform in [low, high].
  int Between(int low, int high) { return low + Below(high - low + 1); }
  // Uniform in [0, bound) without `taken`, for a bound of 2 or more.
  int Other(int taken, int bound) { return (taken + Between(1, bound - 1)) % bound; }
  // Uniform in [0, 1).
  double Unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  double Uniform(double low, double high) { return low + (high - low) * Unit(); }
  bool Chance(double probability) { return Unit() < probability; }

  template <typename T>
  void Shuffle(std::vector<T>& items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
      std::swap(items[last], items[Below(last + 1)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace zoneroute
