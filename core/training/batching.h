#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/training/examples.h"

namespace zoneroute {

using Batch = std::vector<const Example*>;

// Consecutive examples, as many as fit a batch.
std::vector<Batch> SplitIntoBatches(const Batch& examples);

// One epoch in random order: every whole route, and one remainder of some. A batch holds graphs of
// about one size, so that little of it is padding.
std::vector<Batch> DrawEpoch(const ExamplesByRoute& routes, Random& random);

}  // namespace zoneroute
