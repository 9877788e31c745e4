#include "core/policy/features/label_order.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/container/btree_set.h"
#include "gtest/gtest.h"

#include "core/model/travel/plane.h"
#include "core/synthetic/drivers/generated_drivers.h"
#include "core/training/data/zoned_route.h"
#include "tests/core/problems.h"

namespace zoneroute {
namespace {

// One stop in each zone, 100 seconds on from the last.
ZoneGraph AlongARoad(const std::vector<std::string>& ids) {
  ProblemSpec spec;
  std::vector<Point> points(1);
  for (const std::string& id : ids) {
    spec.stops.push_back({id, Location{Size(points)}, id});
    points.push_back({100.0 * Size(points), 0});
  }
  spec.travel_times = EuclideanMatrix(points);
  spec.vehicles = {{.open_end = true}};
  return BuildZoneGraph(Validated(spec));
}

std::vector<std::string> InInferredOrder(const ZoneGraph& graph) {
  std::vector<std::string> ids;
  for (const int node : LabelOrder(graph, InferIdScheme(graph)))
    ids.push_back(graph.nodes[node].id);
  return ids;
}

TEST(LabelOrder, FindsTheHierarchyInOneRouteWhateverTheStyle) {
  const std::vector<std::vector<std::string>> routes = {
      {"c-9.3e", "c-9.2e", "c-9.1e", "c-9.1g", "c-9.2g", "c-9.3g", "c-10.3g", "c-10.2g", "c-10.2e"},
      {"2-b-1", "2-b-2", "2-a-1", "2-a-2", "1-b-1", "1-b-2", "1-a-1", "1-a-2"},
      {"nord 8", "nord 9", "nord 10", "süd 1", "süd 2", "süd 3"},
      {"1003", "1002", "1001", "1000", "999", "998"}};
  for (const std::vector<std::string>& ids : routes) {
    EXPECT_FALSE(InferIdScheme(AlongARoad(ids)).opaque()) << ids.front();
    EXPECT_EQ(InInferredOrder(AlongARoad(ids)), ids);
  }
}

TEST(LabelOrder, TakesShuffledIdsForNamesOnly) {
  Random random(1);
  std::vector<std::string> ids;
  for (const int zone : Sequence(25)) ids.push_back("zone " + std::to_string(zone));
  for (int round = 0; round < 20; ++round) {
    random.Shuffle(ids);
    EXPECT_TRUE(InferIdScheme(AlongARoad(ids)).opaque());
  }
}

TEST(GeneratedDrivers, DriveEveryStopOnOneWayRoadsUnderManyKindsOfId) {
  Random random(1);
  const Streets town = GenerateTown(random);
  absl::btree_set<int> field_counts;
  for (int round = 0; round < 100; ++round) {
    const DrivenRoute route = GenerateDrivenRoute(town, random);
    ASSERT_TRUE(Teaches(route.problem));
    ASSERT_TRUE(std::ranges::is_permutation(route.order, route.problem.free_stops()));
    const TravelMatrix& matrix = route.problem.travel_times();
    ASSERT_TRUE(std::ranges::any_of(Sequence(matrix.size), [&](int location) {
      return std::abs(matrix.Row(0)[location] - matrix.Row(location)[0]) > 0.2;
    }));
    field_counts.insert(Size(InferIdScheme(BuildZoneGraph(route.problem)).words));
  }
  EXPECT_TRUE(std::ranges::includes(field_counts, Sequence(5)));
}

}  // namespace
}  // namespace zoneroute
