#include "core/training/generic/train_generic_policy.h"

#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status_macros.h"
#include "core/policy/label_order.h"
#include "core/training/generic/generated_drivers.h"
#include "core/training/holdout.h"
#include "core/training/imitation_run.h"
#include "core/training/rivals.h"

namespace zoneroute {
namespace {

constexpr int kRoutesPerTown = 250;
constexpr int kValidationRoutes = 500;
constexpr double kShareWithRemainder = 0.4;
constexpr double kRewardWeight = 10;  // Against the log-likelihood of the driver's order.

void Generate(int count, Random& random, absl::FunctionRef<void(DrivenRoute)> visit) {
  while (count > 0) {
    const Streets town = GenerateTown(random);
    for (int left = kRoutesPerTown; left > 0 && count > 0; --left, --count) {
      visit(GenerateDrivenRoute(town, random));
    }
  }
}

OrderCost CostOf(const DrivenRoute& route, const ZoneGraph& graph) {
  return [score = CostUnder(Reward::kScore, SecondStage::kTwoOpt, route, graph),
          time = CostUnder(Reward::kTime, SecondStage::kTwoOpt, route, graph)](
             const NodeOrder& order) { return kRewardWeight * (score(order) + time(order)); };
}

Example ExampleOf(const Demonstration& shown) {
  return {ComputeFeatures(shown.graph, InferIdScheme(shown.graph), {}), shown.order};
}

std::vector<Example> ExamplesOf(const DrivenRoute& route, bool rewarded, Random& random) {
  const Demonstration whole = Demonstrate(route);
  std::vector<Example> examples = {ExampleOf(whole)};
  if (rewarded) examples.front().cost = CostOf(route, whole.graph);
  const int remainders = random.Chance(kShareWithRemainder) ? 1 : 0;
  for (const Demonstration& rest : DrawRemainders(route, remainders, random)) {
    examples.push_back(ExampleOf(rest));
  }
  return examples;
}

}  // namespace

absl::StatusOr<TrainedPolicy> TrainGenericPolicy(int routes_per_epoch,
                                                 const TrainingOptions& options,
                                                 TrainingObserver& observer) {
  ZR_ASSIGN_OR_RETURN(TrainingRun run, TrainingRun::Open(PolicyKind::kZones, options, observer));
  std::vector<DrivenRoute> held_back;
  ExamplesByRoute validation;
  Random fixed(kValidationSeed);
  Generate(kValidationRoutes, fixed, [&](DrivenRoute route) {
    validation.push_back(ExamplesOf(route, /*rewarded=*/false, fixed));
    held_back.push_back(std::move(route));
  });

  ExamplesByRoute training;
  const auto draw = [&](int epoch, Random& random) -> const ExamplesByRoute& {
    const bool rewarded = 3 * (epoch + 1) > 2 * options.epochs;
    training.clear();
    Generate(routes_per_epoch, random, [&](const DrivenRoute& route) {
      training.push_back(ExamplesOf(route, rewarded, random));
    });
    return training;
  };
  Checkpoint checkpoint;
  ZR_RETURN_IF_ERROR(FitByImitation(
      {draw, validation, absl::StrCat("generated ", routes_per_epoch)}, run, checkpoint));
  ZR_ASSIGN_OR_RETURN(const ImitationMetrics own, MeasureAndCalibrate(held_back, checkpoint));
  if (LatestVersionFolder(options.policy_folder).ok()) {
    ZR_ASSIGN_OR_RETURN(const Rivals rivals, Rivals::Find(options.policy_folder));
    ZR_RETURN_IF_ERROR(rivals.Judge(checkpoint.manifest, own, held_back, options.force, observer));
  }
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
