#include "core/training/data/batching.h"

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

std::vector<const Features*> FeaturesOf(const Batch& batch) {
  std::vector<const Features*> features;
  for (const Example* example : batch) features.push_back(&example->features);
  return features;
}

void ShuffleAndSortRuns(Batch& examples, int run, Random& random) {
  random.Shuffle(examples);
  for (int first = 0; first < Size(examples); first += run) {
    const int count = std::min(run, Size(examples) - first);
    std::ranges::stable_sort(std::span(examples).subspan(first, count), {}, SizeOf);
  }
}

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
  ShuffleAndSortRuns(drawn, kSortedTogether, random);
  std::vector<Batch> batches = SplitIntoBatches(drawn);
  random.Shuffle(batches);
  return batches;
}

}  // namespace zoneroute
