#include "core/search/small_tours.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

// A tour whose stretches can be priced in either direction in O(1). Both its ends are node 0.
class PricedTour {
 public:
  PricedTour(const Grid<double>& legs, std::span<const int> order)
      : legs_(legs), nodes_(order.size() + 2), forward_(nodes_.size()), backward_(nodes_.size()) {
    std::ranges::copy(order, nodes_.begin() + 1);
    Reprice();
  }

  std::vector<int> order() const { return {nodes_.begin() + 1, nodes_.end() - 1}; }

  // Tries each way to put back the stretches [first, middle) and [middle, end), and takes the
  // first that is shorter. With `end` at `middle` there is only one, which may be reversed.
  bool Reconnect(int first, int middle, int end) {
    const double to_beat = forward_[end] - forward_[first - 1] - kLeastGain * forward_.back();
    for (const Stretch one : {Stretch{first, middle - 1}, Stretch{middle - 1, first}}) {
      if (middle == end) {
        if (TakeIfUnder(to_beat, first, end, std::array{one})) return true;
        continue;
      }
      for (const Stretch other : {Stretch{middle, end - 1}, Stretch{end - 1, middle}}) {
        if (TakeIfUnder(to_beat, first, end, std::array{one, other}) ||
            TakeIfUnder(to_beat, first, end, std::array{other, one})) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr double kLeastGain = 1e-12;  // As a share. Rounding must not pass for a gain.

  // Places in the tour. Driven backwards if `exit` is the lower.
  struct Stretch {
    int entry;
    int exit;
  };

  template <size_t Count>
  bool TakeIfUnder(double bound, int first, int end, const std::array<Stretch, Count>& stretches) {
    double length = 0;
    int last = nodes_[first - 1];
    for (const auto [entry, exit] : stretches) {
      length += legs_(last, nodes_[entry]) + (entry < exit ? forward_[exit] - forward_[entry]
                                                           : backward_[entry] - backward_[exit]);
      last = nodes_[exit];
    }
    if (length + legs_(last, nodes_[end]) >= bound) return false;
    Replace(first, stretches);
    return true;
  }

  void Replace(int first, std::span<const Stretch> stretches) {
    const std::vector<int> old = nodes_;
    for (const auto [entry, exit] : stretches) {
      const int step = entry < exit ? 1 : -1;
      for (int place = entry; place != exit + step; place += step) nodes_[first++] = old[place];
    }
    Reprice();
  }

  void Reprice() {
    for (int place = 1; place < Size(nodes_); ++place) {
      forward_[place] = forward_[place - 1] + legs_(nodes_[place - 1], nodes_[place]);
      backward_[place] = backward_[place - 1] + legs_(nodes_[place], nodes_[place - 1]);
    }
  }

  const Grid<double>& legs_;
  std::vector<int> nodes_;
  std::vector<double> forward_, backward_;  // Up to each place.
};

void Improve(const Grid<double>& legs, bool third_cut, std::vector<int>& order) {
  PricedTour tour(legs, order);
  const int last_cut = Size(order) + 1;
  for (bool improved = true; improved && TourLength(legs, order) > 0; order = tour.order()) {
    improved = false;
    for (int first = 1; first < last_cut; ++first) {
      for (int middle = first + 1; middle <= last_cut; ++middle) {
        for (int end = middle; end <= (third_cut ? last_cut : middle); ++end) {
          improved |= tour.Reconnect(first, middle, end);
        }
      }
    }
  }
}

}  // namespace

double TourLength(const Grid<double>& legs, std::span<const int> order) {
  double length = 0;
  int last = 0;
  for (const int node : order) length += legs(std::exchange(last, node), node);
  return length + legs(last, 0);
}

void ImproveByTwoOpt(const Grid<double>& legs, std::vector<int>& order) {
  Improve(legs, /*third_cut=*/false, order);
}

void ImproveByThreeOpt(const Grid<double>& legs, std::vector<int>& order) {
  Improve(legs, /*third_cut=*/true, order);
}

std::vector<int> ShortestTour(const Grid<double>& legs) {
  const int count = legs.rows() - 1;
  // Entry (open, node): the least that it takes from `node` through the set `open` to the end.
  Grid<double> rest(1 << count, count + 1);
  const auto best_next = [&](unsigned open, int from) {
    std::pair best(open == 0 ? legs(from, 0) : std::numeric_limits<double>::infinity(), 0);
    for (unsigned left = open; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      best = std::min(best, {legs(from, bit + 1) + rest(open ^ (1U << bit), bit + 1), bit + 1});
    }
    return best;
  };
  for (unsigned open = 0; open < 1U << count; ++open) {
    for (int node = 1; node <= count; ++node) {
      if ((open >> (node - 1) & 1) == 0) rest(open, node) = best_next(open, node).first;
    }
  }
  std::vector<int> order;
  for (unsigned open = (1U << count) - 1; open != 0; open ^= 1U << (order.back() - 1)) {
    order.push_back(best_next(open, order.empty() ? 0 : order.back()).second);
  }
  return order;
}

}  // namespace zoneroute
