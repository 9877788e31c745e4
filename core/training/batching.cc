#include "core/training/batching.h"

#include <algorithm>
#include <span>

namespace zoneroute {
namespace {

constexpr int kBatchSize = 16;
constexpr int kMostPairsInBatch = kBatchSize * 48 * 48;  // Bounds memory on large graphs.
constexpr int kSortedTogether = 16 * kBatchSize;
constexpr double kRemainderShare = 0.6;

int SizeOf(const Example* example) { return example->features.size(); }

}  // namespace

std::vector<Batch> SplitIntoBatches(const Batch& examples) {
  std::vector<Batch> batches;
  int largest = 0;
  for (const Example* example : examples) {
    largest = std::max(largest, SizeOf(example));
    if (batches.empty() || Size(batches.back()) == kBatchSize ||
        (Size(batches.back()) + 1) * largest * largest > kMostPairsInBatch) {
      batches.emplace_back();
      largest = SizeOf(example);
    }
    batches.back().push_back(example);
  }
  return batches;
}

std::vector<Batch> DrawEpoch(const ExamplesByRoute& routes, Random& random) {
  Batch drawn;
  for (const std::vector<Example>& examples : routes) {
    drawn.push_back(&examples.front());
    if (examples.size() > 1 && random.Chance(kRemainderShare)) {
      drawn.push_back(&examples[random.Between(1, Size(examples) - 1)]);
    }
  }
  random.Shuffle(drawn);
  for (int first = 0; first < Size(drawn); first += kSortedTogether) {
    const int count = std::min(kSortedTogether, Size(drawn) - first);
    std::ranges::stable_sort(std::span(drawn).subspan(first, count), {}, SizeOf);
  }
  std::vector<Batch> batches = SplitIntoBatches(drawn);
  random.Shuffle(batches);
  return batches;
}

}  // namespace zoneroute
