#include "core/model/similarity.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace zoneroute {
namespace {

constexpr int kDepot = -1;
constexpr double kSkipCost = 1000;

// How far the proposal jumps about in the reference, from 0 (never) to about 1.
double SequenceDeviation(std::span<const int> reference, std::span<const int> proposal) {
  const int count = Size(reference);
  std::vector<int> place(count);
  for (int index = 0; index < count; ++index) place[reference[index]] = index;
  double jumps = 0;
  for (int index = 1; index < count; ++index) {
    jumps += std::abs(place[proposal[index]] - place[proposal[index - 1]]) - 1;
  }
  return 2 * jumps / (count * (count - 1.0));
}

std::vector<int> BetweenDepots(std::span<const int> order) {
  std::vector<int> tour(order.size() + 2, kDepot);
  std::ranges::copy(order, tour.begin() + 1);
  return tour;
}

}  // namespace

SimilarityScorer::SimilarityScorer(const RouteProblem& problem, Mode mode)
    : problem_(problem), mode_(mode) {
  std::vector<int> locations = Sequence(problem.travel_times().size);
  if (mode == Mode::kEstimate) {
    locations = {problem.start_location()};
    for (const Stop& stop : problem.stops()) locations.push_back(stop.location);
  }
  const auto for_each_cell = [&](auto visit) {
    for (const int from : locations) {
      for (const int to : locations) visit(Seconds(from, to));
    }
  };
  double longest = 0;
  double sum = 0;
  double missing = 0;
  for_each_cell([&](double cell) {
    shortest_ = std::min(shortest_, cell);
    if (cell == kInfinity) {
      ++missing;
    } else {
      longest = std::max(longest, cell);
      sum += cell;
    }
  });
  longest_ = longest;
  if (shortest_ >= longest_) return;
  const double count = std::pow(Size(locations), 2);
  const double mean = (sum + missing * longest_) / count;
  double squares = 0;
  for_each_cell([&](double cell) { squares += (cell - mean) * (cell - mean); });
  deviation_ = std::sqrt(squares / count);
}

double SimilarityScorer::Seconds(int from, int to) const {
  const double cell = problem_.travel_times().Cell(from, to);
  if (from == to && (mode_ == Mode::kEstimate || cell == kInfinity)) return 0;
  return std::min(cell, longest_);
}

double SimilarityScorer::Score(std::span<const int> reference,
                               std::span<const int> proposal) const {
  if (reference.size() < 2 || deviation_ == 0) return 0;
  const Alignment alignment = Align(BetweenDepots(reference), BetweenDepots(proposal));
  if (alignment.edits == 0) return 0;
  return SequenceDeviation(reference, proposal) * alignment.cost / alignment.edits;
}

SimilarityScorer::Alignment SimilarityScorer::Pair(int reference, int proposal,
                                                   Alignment rest) const {
  const auto location = [&](int stop) {
    return stop == kDepot ? problem_.start_location() : problem_.stop(stop).location;
  };
  return {rest.cost + (Seconds(location(reference), location(proposal)) - shortest_) / deviation_,
          rest.edits + (reference == proposal ? 0 : 1)};
}

// An edit distance over suffixes. Ties prefer pairing, then skipping in the reference.
SimilarityScorer::Alignment SimilarityScorer::Align(std::span<const int> reference,
                                                    std::span<const int> proposal) const {
  const int length = Size(reference);
  Alignment direct;
  for (int i = length - 1; i >= 0; --i) direct = Pair(reference[i], proposal[i], direct);
  // Skips come in pairs, so below that cost none can pay.
  if (mode_ == Mode::kEstimate || direct.cost < 2 * kSkipCost) return direct;

  const auto skip = [](Alignment rest) { return Alignment{rest.cost + kSkipCost, rest.edits + 1}; };
  std::vector<Alignment> below(length + 1);
  std::vector<Alignment> row(length + 1);
  for (int j = length - 1; j >= 0; --j) below[j] = skip(below[j + 1]);
  for (int i = length - 1; i >= 0; --i) {
    row[length] = skip(below[length]);
    for (int j = length - 1; j >= 0; --j) {
      row[j] = std::ranges::min(
          {Pair(reference[i], proposal[j], below[j + 1]), skip(below[j]), skip(row[j + 1])}, {},
          &Alignment::cost);
    }
    std::swap(row, below);
  }
  return below[0];
}

}  // namespace zoneroute
