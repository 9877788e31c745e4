#pragma once

#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

namespace zoneroute {

// The size of a container as an int. Validation bounds all sizes.
template <typename Container>
int Size(const Container& container) {
  return static_cast<int>(std::size(container));
}

// first, first + 1, ..., with `count` elements.
template <typename Index = int>
std::vector<Index> Sequence(int count, int first = 0) {
  std::vector<Index> values(count);
  for (Index& value : values) value = static_cast<Index>(first++);
  return values;
}

template <typename T>
std::vector<T> Sorted(std::vector<T> values) {
  std::ranges::sort(values);
  return values;
}

}  // namespace zoneroute
