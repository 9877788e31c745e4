#include "server/load/helpers.h"

#include <exception>
#include <future>
#include <stdexcept>
#include <vector>

#include "gtest/gtest.h"

namespace zoneroute {
namespace {

// Whether one of them failed.
bool RunHelpers(Errands& errands, bool is_wanted) {
  std::promise<bool> failed;
  WorkerPool pool(4);
  SendHelpers(
      pool, errands, 3, [&] { return is_wanted; },
      [&](const std::exception_ptr& failure) { failed.set_value(failure != nullptr); });
  return failed.get_future().get();
}

TEST(Helpers, TakeEachErrandToItsEndOnce) {
  std::vector<int> steps(200);
  Errands errands(200, [&](int errand) { return ++steps[errand] == 5; });
  EXPECT_FALSE(RunHelpers(errands, /*is_wanted=*/true));
  EXPECT_EQ(steps, std::vector(200, 5));
  EXPECT_FALSE(Errands::Runner(errands).Step());
}

TEST(Helpers, GiveUpOnEndlessErrandsThatAreNotWantedOrOfWhichOneFails) {
  const auto step = [](int errand) {
    return errand == 1 ? throw std::runtime_error("full") : false;
  };
  Errands unwanted(3, step);
  EXPECT_FALSE(RunHelpers(unwanted, /*is_wanted=*/false));
  Errands failing(3, step);
  EXPECT_TRUE(RunHelpers(failing, /*is_wanted=*/true));
}

}  // namespace
}  // namespace zoneroute
