#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/planner/load_policy.h"
#include "core/policy/zone_policy.h"
#include "core/synthetic/route_generator.h"
#include "core/training/learners/imitation.h"
#include "tests/core/problems.h"
#include "tests/core/torch_hooks.h"

namespace zoneroute {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

Features FeaturesOf(int stop_count) {
  return ComputeFeatures(BuildZoneGraph(Validated(GenerateRoute(stop_count, stop_count))), {}, {});
}

// It has learned a little, so that no two orders tie.
ZonePolicy PolicyOf(const NetworkShape& shape) {
  const Device device = *SelectDevice("cpu");
  ImitationLearner learner(shape, 1, device);
  Example example = {FeaturesOf(60)};
  example.order = Sequence(example.features.size() - 1, 1);
  Random random(1);
  for (int step = 0; step < 25; ++step) learner.Learn({&example}, 0.15, random);
  return *LoadZonePolicy({.manifest = {.shape = shape}, .weights = learner.Weights()}, device);
}

std::vector<ZoneQuery> AnswerTogether(const ZonePolicy& policy, const std::vector<int>& stop_counts,
                                      DecodingEffort effort) {
  std::vector<ZoneQuery> queries;
  std::vector<ZoneQuery*> batch;
  queries.reserve(stop_counts.size());
  batch.reserve(stop_counts.size());
  for (const int stops : stop_counts) {
    batch.push_back(&queries.emplace_back(ZoneQuery{&policy, FeaturesOf(stops), effort}));
  }
  policy.AnswerBatch(batch);
  return queries;
}

void ExpectSame(const ZoneOpinion& batched, const ZoneOpinion& single) {
  ASSERT_EQ(batched.beam.size(), single.beam.size());
  for (int rank = 0; rank < Size(single.beam); ++rank) {
    EXPECT_EQ(batched.beam[rank].nodes, single.beam[rank].nodes);
    EXPECT_THAT(batched.beam[rank].log_probabilities,
                Pointwise(DoubleNear(1e-4), single.beam[rank].log_probabilities));
    EXPECT_NEAR(batched.beam[rank].log_likelihood, single.beam[rank].log_likelihood, 1e-3);
  }
  ASSERT_EQ(batched.samples.size(), single.samples.size());
  for (int index = 0; index < Size(single.samples); ++index) {
    EXPECT_EQ(batched.samples[index].nodes, single.samples[index].nodes);
    EXPECT_EQ(batched.samples[index].draws, single.samples[index].draws);
  }
}

// Widths that fill no whole vector register are among them.
TEST(BatchDecoding, AgreesWithSingleAnswersWhateverTheCompany) {
  for (const NetworkShape& shape : {NetworkShape(), NetworkShape{21, 10, 1, 3}}) {
    const ZonePolicy policy = PolicyOf(shape);
    for (const DecodingEffort effort : {DecodingEffort{1, 1}, DecodingEffort{7, 9}}) {
      // The smallest have one zone, or fewer orders than the beam is wide.
      for (ZoneQuery& query : AnswerTogether(policy, {40, 1, 130, 14, 21, 75, 130}, effort)) {
        SCOPED_TRACE(query.features.size());
        const ZoneOpinion batched = query.opinion;
        policy.Answer(query);
        ExpectSame(batched, query.opinion);
      }
    }
  }
}

TEST(BatchDecoding, GivesWholeOrdersEvenIfTheNetworkOverflows) {
  const ZonePolicy policy = PolicyOf({});
  ZoneQuery query = {&policy, FeaturesOf(50), {3, 3}};
  std::ranges::fill(query.features.pairs.Row(1), 3e38F);
  policy.AnswerBatch(std::array{&query});
  const NodeOrder zones = Sequence(query.features.size() - 1, 1);
  ASSERT_EQ(query.opinion.beam.size(), 3);
  for (const DecodedOrder& order : query.opinion.beam) {
    EXPECT_TRUE(std::ranges::is_permutation(order.nodes, zones));
  }
  EXPECT_TRUE(std::ranges::is_permutation(query.opinion.samples.at(0).nodes, zones));
}

// On a GPU, an operator waits for the device if the host needs a value or a size from it.
int64_t CountWaits(const std::function<void()>& work) {
  return std::ranges::count_if(OperatorsCalledBy(work), [](const std::string& name) {
    return name == "aten::_local_scalar_dense" || name == "aten::nonzero" ||
           name == "aten::masked_select" || name == "aten::equal";
  });
}

TEST(BatchDecoding, ReadsNothingFromTheDeviceAtEachStep) {
  ASSERT_GT(CountWaits([] { PolicyOf({}); }), 0);  // Training reads its loss.
  const ZonePolicy policy = PolicyOf({});
  EXPECT_EQ(CountWaits([&] { AnswerTogether(policy, {30, 200}, {4, 4}); }),
            CountWaits([&] { AnswerTogether(policy, {14, 21}, {4, 4}); }));
}

}  // namespace
}  // namespace zoneroute
