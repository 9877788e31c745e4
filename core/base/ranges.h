#pragma once

#include <iterator>
#include <numeric>
#include <vector>

namespace zoneroute {

// The size of a container as an int, the type of every index here. Validation bounds all sizes.
template <typename Container>
int Size(const Container& container) {
  return static_cast<int>(std::size(container));
}

// first, first + 1, ..., with `count` elements.
inline std::vector<int> Sequence(int count, int first = 0) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

}  // namespace zoneroute
