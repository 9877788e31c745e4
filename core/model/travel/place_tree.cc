#include "core/model/travel/place_tree.h"

#include <algorithm>
#include <cmath>

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

constexpr int kLeafSize = 8;
constexpr int kMostScanned = 2048;
constexpr double kFurthest = 1e12;  // Stands for no road, so that differences stay numbers.

}  // namespace

PlaceTree::PlaceTree(const TravelMatrix& travel_times, std::vector<Location> places)
    : travel_times_(travel_times),
      places_(std::move(places)),
      leaf_size_(travel_times.estimate || Size(places_) > kMostScanned ? kLeafSize : kMostScanned) {
  for (int index = 0; index < Size(places_); ++index) entries_.push_back({.index = index});
  Build(entries_);
}

// Kilometres are in the order of their times, and quicker to work out.
double PlaceTree::Distance(Location from, const Entry& to) const {
  const Location there = places_[to.index];
  return travel_times_.estimate ? travel_times_.estimate->Kilometres(from, there)
                                : std::min(travel_times_.Between(from, there), kFurthest);
}

// NOLINTNEXTLINE(misc-no-recursion): its depth is logarithmic.
void PlaceTree::Build(std::span<Entry> entries) {
  if (Size(entries) <= leaf_size_) return;
  const std::span<Entry> rest = entries.subspan(1);
  for (Entry& entry : rest) entry.radius = Distance(places_[entries.front().index], entry);
  const size_t half = rest.size() / 2;
  std::ranges::nth_element(rest, rest.begin() + half, {},
                           [](const Entry& own) { return std::pair(own.radius, own.index); });
  entries.front().radius = rest[half].radius;
  Build(rest.first(half));
  Build(rest.subspan(half));
}

// NOLINTNEXTLINE(misc-no-recursion)
void PlaceTree::Search(std::span<const Entry> entries, Location from, int count,
                       Found& found) const {
  const auto offer = [&](const Entry& entry) {
    const std::pair own(Distance(from, entry), entry.index);
    if (Size(found) == count) {
      if (own > found.front()) return own.first;
      std::ranges::pop_heap(found);
      found.pop_back();
    }
    found.push_back(own);
    std::ranges::push_heap(found);
    return own.first;
  };
  if (Size(entries) <= leaf_size_) {
    std::ranges::for_each(entries, offer);
    return;
  }
  const double beyond = offer(entries.front()) - entries.front().radius;
  const size_t half = (entries.size() - 1) / 2;
  const std::span<const Entry> inner = entries.subspan(1, half);
  const std::span<const Entry> outer = entries.subspan(1 + half);
  Search(beyond < 0 ? inner : outer, from, count, found);
  if (Size(found) < count || std::abs(beyond) < found.front().first)
    Search(beyond < 0 ? outer : inner, from, count, found);
}

std::vector<int> PlaceTree::Nearest(Location from, int count) const {
  Found found;
  found.reserve(count);
  Search(entries_, from, count, found);
  std::ranges::sort_heap(found);
  std::vector<int> indices(found.size());
  std::ranges::transform(found, indices.begin(), &Found::value_type::second);
  return indices;
}

}  // namespace zoneroute
