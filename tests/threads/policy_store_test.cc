#include "server/policies/policy_store.h"

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "gtest/gtest.h"

#include "core/planner/route_job.h"
#include "core/policy/checkpoint/checkpoint.h"
#include "core/synthetic/route_generator.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;

TEST(PolicyStore, SwapsVersionsUnderThreadsThatPlanAndFreesTheOldOnes) {
  constexpr int kLastVersion = 6;
  std::string folder = testing::TempDir() + "policies-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const Checkpoint generic = *ReadCheckpoint(ShippedPolicies() / "generic/1");
  const auto add_version = [&] { return *WriteCheckpoint(fs::path(folder) / "mine", generic); };
  add_version();
  PolicyStore store(folder, *SelectDevice("cpu"), [](const std::string&, const NamedPolicy*) {});
  ASSERT_TRUE(store.Open().ok());
  const std::weak_ptr<const NamedPolicy> first = store.Current()->entries()[0].serving;

  const Problem problem = *Problem::Create(GenerateRoute(30, /*seed=*/1));
  const auto plan_with = [&](const NamedPolicy& named) {
    return PlanRoute(problem, {.policy = named.for_zones()})->route.order;
  };
  const StopOrder expected = plan_with(*first.lock());
  std::vector<std::jthread> callers(3);
  for (std::jthread& caller : callers) {
    caller = std::jthread([&](const std::stop_token& stop) {
      for (int seen = 1; !stop.stop_requested();) {
        const std::shared_ptr<const PolicyRegistry> registry = store.Current();
        const NamedPolicy& named = *registry->Find("mine");
        EXPECT_GE(named.version, seen);
        EXPECT_EQ(plan_with(named), expected);
        seen = named.version;
      }
    });
  }
  for (int version = 1; version < kLastVersion;) {
    version = add_version();
    version % 2 == 0 ? store.Refresh() : store.Reload();
    EXPECT_EQ(store.Current()->Find("mine")->version, version);
  }
  callers.clear();
  EXPECT_TRUE(first.expired());
  fs::remove_all(folder);
}

}  // namespace
}  // namespace zoneroute
