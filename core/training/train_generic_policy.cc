#include "core/training/train_generic_policy.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

#include "core/base/status.h"
#include "core/policy/features/label_order.h"
#include "core/synthetic/drivers/generated_drivers.h"
#include "core/training/runs/holdout.h"
#include "core/training/runs/imitation_run.h"
#include "core/training/runs/promotion_gate.h"

namespace zoneroute {
namespace {

constexpr int kRoutesPerTown = 250;
constexpr int kValidationRoutes = 500;
constexpr int64_t kBytesPerRoute = 450'000;  // Its examples and their costs, on average.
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
  HeldBack held_back;
  ExamplesByRoute validation;
  Random fixed(kValidationSeed);
  Generate(kValidationRoutes, fixed, [&](DrivenRoute route) {
    validation.push_back(ExamplesOf(route, /*rewarded=*/false, fixed));
    held_back.measured.push_back(std::move(route));
  });

  const int64_t most_in_portion =
      (options.memory.route_bytes + options.memory.example_bytes) / kBytesPerRoute;
  const auto teach = [&](int epoch, Random& random, Lessons::Learn learn) {
    const bool rewarded = 3 * (epoch + 1) > 2 * options.epochs;
    for (int64_t left = routes_per_epoch; left > 0; left -= most_in_portion) {
      const auto count = static_cast<int>(std::min(left, most_in_portion));
      ExamplesByRoute portion;
      Generate(count, random, [&](const DrivenRoute& route) {
        portion.push_back(ExamplesOf(route, rewarded, random));
      });
      learn(portion, static_cast<double>(count) / routes_per_epoch);
    }
  };
  std::string name = absl::StrCat("generated ", routes_per_epoch);
  if (routes_per_epoch > most_in_portion) absl::StrAppend(&name, " by ", most_in_portion);
  Checkpoint checkpoint;
  ZR_RETURN_IF_ERROR(FitByImitation({teach, validation, name}, run, checkpoint));
  ZR_ASSIGN_OR_RETURN(const ImitationMetrics own,
                      MeasureAndCalibrate(held_back.measured, checkpoint));
  if (run.served()) {
    ZR_ASSIGN_OR_RETURN(const PromotionGate gate, PromotionGate::Find(run));
    ZR_RETURN_IF_ERROR(gate.Judge(checkpoint.manifest, own, held_back));
  }
  return run.Publish(std::move(checkpoint));
}

}  // namespace zoneroute
