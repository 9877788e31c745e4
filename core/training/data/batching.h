#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/training/data/examples.h"

namespace zoneroute {

using Batch = std::vector<const Example*>;

std::vector<const Features*> FeaturesOf(const Batch& batch);

// Shuffles the examples, and then sorts each `run` of them by size, so that little of a batch of
// consecutive ones is padding.
void ShuffleAndSortRuns(Batch& examples, int run, Random& random);

// Consecutive examples, as many as fit a batch.
std::vector<Batch> SplitIntoBatches(const Batch& examples);

// One epoch in random order: every whole route, and one remainder of some.
std::vector<Batch> DrawEpoch(const ExamplesByRoute& routes, Random& random);

}  // namespace zoneroute
