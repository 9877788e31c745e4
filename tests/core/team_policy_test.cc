#include "core/policy/team/team_policy.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/planner/fleet/team_job.h"
#include "core/synthetic/team_generator.h"
#include "core/training/learners/reinforce.h"
#include "tests/core/team_problems.h"
#include "tests/core/torch_hooks.h"

namespace zoneroute {
namespace {

using ::testing::UnorderedElementsAreArray;

class TeamPolicyTest : public testing::Test {
 protected:
  static constexpr NetworkShape kShape = {.node_width = 16, .pair_width = 16, .layers = 1};

  std::vector<Problem> Generate(int count) {
    std::vector<Problem> problems;
    while (Size(problems) < count)
      problems.push_back(Problem::Create(GenerateTeam(20, 2, random_)).value());
    return problems;
  }

  std::vector<StopOrder> Decode(const Problem& problem, int samples) const {
    const auto decoder = untrained_.Encode(problem, samples);
    while (decoder->Advance()) {
    }
    return decoder->Tours();
  }

  Device device_ = *SelectDevice("cpu");
  Random random_{1};
  ReinforceLearner learner_{kShape, 1, device_};
  TeamPolicy untrained_ =
      TeamPolicy::Create({.manifest = {.shape = kShape}, .weights = learner_.Weights()}, device_)
          .value();
};

TEST_F(TeamPolicyTest, AJobWhoseDeviceFailsSaysWhyAndStartsAgainOnTheCpu) {
  const Problem problem = Generate(1).front();
  TeamOptions options = {.policy = &untrained_, .samples = 4, .search = false};
  const FleetSchedule expected = RunToEnd(TeamJob(problem, options))->schedule;
  EXPECT_ANY_THROW(
      RunWithOneFailure(0, [&] { RunToEnd(TeamJob(problem, options)).IgnoreError(); }));

  std::vector<std::string> causes;
  options.on_device = true;
  options.on_device_failure = [&](std::string_view cause) { causes.emplace_back(cause); };
  for (const int allocations : {0, 400}) {  // In the encoder, and some steps into the tours.
    RunWithOneFailure(allocations, [&] {
      EXPECT_EQ(RunToEnd(TeamJob(problem, options))->schedule.travel_seconds,
                expected.travel_seconds);
    });
  }
  EXPECT_EQ(causes, std::vector<std::string>(2, "out of memory"));
}

TEST_F(TeamPolicyTest, EveryTourHoldsEachStopOnceAndSamplesLeaveTheGreedyOneAlone) {
  for (const Problem& problem : Generate(10)) {
    const std::vector<StopOrder> tours = Decode(problem, 8);
    ASSERT_EQ(tours.size(), 9);
    for (const StopOrder& tour : tours) EXPECT_THAT(tour, UnorderedElementsAreArray(Sequence(20)));
    EXPECT_GT(std::set(tours.begin(), tours.end()).size(), 4);
    EXPECT_EQ(tours.front(), Decode(problem, 0).front());
    EXPECT_EQ(tours, Decode(problem, 8));
  }
}

// With one vehicle, the tour begins with the stops that the decoder chose. So some beginning is
// feasible and has room for no other stop, unless its clock or its load is wrong.
TEST_F(TeamPolicyTest, TheDecoderTakesStopsExactlyWhileTheyFit) {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    ProblemSpec spec = RandomTeam(random.Between(1, 12), 1, Vehicles::kAlike, random).spec();
    spec.vehicles.front().latest_departure_seconds.reset();  // Only the split knows of that.
    const Problem problem = Problem::Create(spec).value();
    for (const StopOrder& tour : Decode(problem, 2)) {
      const auto is_full = [&](int count) {
        const FleetOrders orders = {{tour.begin(), tour.begin() + count}};
        return MeritOf(problem, orders) &&
               std::none_of(tour.begin() + count, tour.end(),
                            [&](StopIndex stop) { return FitsSomewhere(problem, orders, stop); });
      };
      ASSERT_TRUE(std::ranges::any_of(Sequence(Size(tour) + 1), is_full)) << seed;
    }
  }
}

TEST_F(TeamPolicyTest, ABatchCollectsWhatItsProblemsDoOneByOne) {
  const std::vector<Problem> problems = Generate(20);
  double sum = 0;
  for (const Problem& problem : problems) sum += learner_.Measure({&problem, 1});
  EXPECT_NEAR(learner_.Measure(problems), sum / 20, 1e-3);
}

TEST_F(TeamPolicyTest, ReinforceCollectsMoreOnUnseenProblems) {
  const std::vector<Problem> unseen = Generate(100);
  const double before = learner_.Measure(unseen);
  for (int step = 0; step < 60; ++step) learner_.Learn(Generate(8), step / 60.0, random_);
  EXPECT_GT(learner_.Measure(unseen), 1.05 * before);
}

}  // namespace
}  // namespace zoneroute
