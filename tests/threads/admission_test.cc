#include "server/admission.h"

#include <atomic>
#include <future>
#include <latch>
#include <thread>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"

namespace zoneroute {
namespace {

TEST(Admission, PassesOverASlowSenderAndThenCancelsIt) {
  Admission admission({.readers = 1, .seconds_in_turn = 0.01, .seconds_to_read = 0.02});
  std::latch passed_over(1);
  std::latch cancelled(1);
  Admission::Pass slow(admission);
  Admission::Pass next(admission);
  slow.AwaitTurn([] {}, [&] { cancelled.count_down(); });
  next.AwaitTurn([&] { passed_over.count_down(); }, [] {});
  passed_over.wait();
  cancelled.wait();
  EXPECT_TRUE(slow.Weigh(0) && next.Weigh(0));
}

TEST(Admission, KeepsEveryLimitAmongManyThreadsAndLeaksNothing) {
  constexpr size_t kLarge = 2 * Admission::kLargeBytes;
  Admission admission(
      {.calls = 6, .large_bytes = 2 * kLarge, .readers = 2, .seconds_in_turn = 1e3});
  std::atomic<int> reading = 0;
  std::atomic<int> heavy = 0;
  const auto call = [&](Random& random) {
    Admission::Pass pass(admission);
    if (!pass.admitted()) return;
    const auto turn = std::make_shared<std::promise<void>>();
    pass.AwaitTurn([turn] { turn->set_value(); }, [] {});
    turn->get_future().wait();
    EXPECT_LE(++reading, 2);
    std::this_thread::yield();
    --reading;
    if (!pass.Weigh(random.Chance(0.5) ? kLarge : 1) || !pass.Lengthen()) return;
    EXPECT_LE(++heavy, 3);
    std::this_thread::yield();
    EXPECT_LE(admission.load().calls, 6);
    EXPECT_LE(admission.load().large_bytes, 2 * kLarge);
    --heavy;
  };
  std::vector<std::jthread> threads(10);
  for (uint64_t seed = 0; std::jthread& thread : threads) {
    thread = std::jthread([&, random = Random(++seed)]() mutable {
      for (int count = 0; count < 500; ++count) call(random);
    });
  }
  threads.clear();
  EXPECT_EQ(admission.load().calls, 0);
  EXPECT_EQ(admission.load().large_bytes, 0);
}

}  // namespace
}  // namespace zoneroute
