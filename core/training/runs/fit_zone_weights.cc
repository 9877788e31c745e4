#include "core/training/runs/fit_zone_weights.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

#include "core/training/runs/imitation_run.h"

namespace zoneroute {
namespace {

using Routes = std::vector<const ZonedRoute*>;

// Consecutive routes, as many as have examples that fit in `most_bytes`.
std::vector<Routes> SplitIntoPortions(const Routes& routes, int64_t most_bytes) {
  std::vector<Routes> portions;
  int64_t bytes = 0;
  for (const ZonedRoute* route : routes) {
    if (portions.empty() || bytes + ExampleBytes(*route) > most_bytes) {
      portions.emplace_back();
      bytes = 0;
    }
    portions.back().push_back(route);
    bytes += ExampleBytes(*route);
  }
  return portions;
}

ExamplesByRoute MakeValidation(const ZoneTrainingData& data, const History& history,
                               int64_t most_bytes) {
  ExamplesByRoute examples;
  int64_t bytes = 0;
  for (const DrivenRoute& driven : data.held_back) {
    const ZonedRoute route = ReduceToZones(driven);
    bytes += ExampleBytes(route);
    if (bytes > most_bytes && !examples.empty()) break;
    examples.push_back(MakeExamples(route, data.scheme, history));
  }
  return examples;
}

}  // namespace

absl::Status FitZoneWeights(const ZoneTrainingData& data, TrainingRun& run,
                            Checkpoint& checkpoint) {
  const MemoryBudget& memory = run.options().memory;
  Routes routes;
  for (const ZonedRoute& route : data.routes) routes.push_back(&route);
  ExamplesByRoute examples;
  const auto make_examples = [&](const Routes& portion) {
    examples.clear();  // So that two portions are never in memory together.
    examples = MakeExamplesLeavingDaysOut(portion, data.counted, data.scheme, checkpoint.history);
  };

  const std::vector<Routes> portions = SplitIntoPortions(routes, memory.example_bytes);
  const bool all_fit = portions.size() == 1;
  std::string digest = all_fit ? "" : absl::StrCat(memory.example_bytes);
  for (int index = 0; index < Size(portions); ++index) {
    run.observer().OnProgress("Preparing", static_cast<double>(index) / Size(portions));
    make_examples(portions[index]);
    for (const std::vector<Example>& own : examples) digest = DigestWith(digest, own.front());
  }

  const auto teach = [&](int /*epoch*/, Random& random, Lessons::Learn learn) {
    if (all_fit) {
      learn(examples, 1);
      return;
    }
    Routes shuffled = routes;
    random.Shuffle(shuffled);
    for (const Routes& portion : SplitIntoPortions(shuffled, memory.example_bytes)) {
      make_examples(portion);
      learn(examples, static_cast<double>(portion.size()) / Size(routes));
    }
  };
  return FitByImitation(
      {teach, MakeValidation(data, checkpoint.history, memory.validation_bytes), digest}, run,
      checkpoint);
}

}  // namespace zoneroute
