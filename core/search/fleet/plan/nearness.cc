#include "core/search/fleet/plan/nearness.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace zoneroute {
namespace {

using Entry = StopRanker::Entry;

constexpr int kUsualRank = 10;

int Copy(std::span<const Entry> entries, std::span<Neighbour<Ticks>> list) {
  std::ranges::transform(entries, list.begin(),
                         [](const Entry& own) { return Neighbour<Ticks>{own.stop, own.leg}; });
  return Size(entries);
}

// A few remote stops, or huge numbers for closed roads, must not set the scale.
double RobustMean(std::vector<double> values) {
  constexpr double kMostOverMedian = 8;
  std::ranges::sort(values);
  const double most = kMostOverMedian * values[values.size() / 2];
  double sum = 0;
  for (const double value : values) sum += std::min(value, most);
  return sum / Size(values);
}

}  // namespace

Nearness::Nearness(const Instance& instance, std::span<const Node> stops)
    : lists_(instance.node_count()), around_(instance.stop_count()) {
  StopRanker ranker(instance, stops);
  for (const Node start : instance.starts())
    lists_[start].after_count = Copy(ranker.ListsOf(start).after, lists_[start].after);
  std::vector<Node> last_listed_by(instance.stop_count(), -1);
  std::vector<Entry> both;
  std::vector<double> drives;
  for (const Node stop : stops) {
    Lists& own = lists_[stop];
    const auto [before, after] = ranker.ListsOf(stop);
    own.before_count = Copy(before, own.before);
    own.after_count = Copy(after, own.after);
    both.clear();
    std::ranges::merge(before, after, std::back_inserter(both), {}, &Entry::remoteness,
                       &Entry::remoteness);
    for (int place = 0; place < kListed && !both.empty(); place += kBlock)
      own.radii[place / kBlock] = both[std::min(2 * place, Size(both) - 1)].remoteness;
    std::vector<int16_t>& around = around_[stop];
    around.reserve(both.size() + 1);
    around.push_back(static_cast<int16_t>(stop));
    double usual = 0;
    for (const auto& [other, remoteness, leg] : both) {
      if (std::exchange(last_listed_by[other], stop) == stop) continue;
      // Stops that share a location tell nothing of the distances.
      if (Size(around) <= kUsualRank || usual == 0) usual = remoteness;
      around.push_back(static_cast<int16_t>(other));
    }
    if (usual > 0) drives.push_back(usual);
  }
  usual_drive_ = 1 + (drives.empty() ? Roughly(instance.never()) / 100 : RobustMean(drives));
}

}  // namespace zoneroute
