#include "server/load/admission.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <future>
#include <memory>
#include <thread>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"

namespace zoneroute {
namespace {

using CutOff = Admission::CutOff;

// A call whose request never arrives, unless the test says so.
struct Upload {
  explicit Upload(Admission& admission) : pass(admission) {
    pass.BeginUpload([read = read] { read->set_value(); },
                     [cut_off = cut_off](CutOff why) { cut_off->set_value(why); });
  }
  bool IsBeingRead() const {
    return reading.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  std::shared_ptr<std::promise<void>> read = std::make_shared<std::promise<void>>();
  std::shared_ptr<std::promise<CutOff>> cut_off = std::make_shared<std::promise<CutOff>>();
  std::future<void> reading = read->get_future();
  std::future<CutOff> cause = cut_off->get_future();
  Admission::Pass pass;
};

TEST(Admission, CutsOffASlowSender) {
  Admission admission({.seconds_to_read = 0.02});
  Upload slow(admission);
  EXPECT_EQ(slow.cause.get(), CutOff::kTooSlow);
  EXPECT_EQ(admission.load().uploads, 0);
}

TEST(Admission, ReadsEveryUploadThatSlowSendersHoldUp) {
  Admission admission({.calls = 1, .readers = 1, .seconds_in_turn = 0.2});
  std::deque<Upload> slow;
  for (int count = 0; count < 200; ++count) slow.emplace_back(admission);
  Upload usual(admission);
  usual.reading.wait();
  // By turns alone, the first would have run out of time before this.
  EXPECT_EQ(admission.load().uploads, 201);
  EXPECT_FALSE(usual.pass.TakePlace(1));
}

TEST(Admission, CrowdsOutTheOldestUploadThatHasNoTurn) {
  Admission admission({.uploads = 2, .readers = 1, .seconds_in_turn = 1e3});
  Upload first(admission);
  Upload second(admission);
  const Upload third(admission);
  EXPECT_EQ(second.cause.get(), CutOff::kCrowdedOut);
  EXPECT_FALSE(third.IsBeingRead());
  EXPECT_FALSE(first.pass.TakePlace(1));
  third.reading.wait();
}

TEST(Admission, KeepsEveryLimitAmongManyThreadsAndLeaksNothing) {
  constexpr size_t kLarge = 2 * Admission::kLargeBytes;
  Admission admission(
      {.calls = 6, .large_bytes = 2 * kLarge, .readers = 2, .seconds_in_turn = 1e3});
  std::atomic<int> reading = 0;
  std::atomic<int> heavy = 0;
  const auto call = [&](Random& random) {
    if (!admission.HasRoom()) return;
    Admission::Pass pass(admission);
    const auto turn = std::make_shared<std::promise<void>>();
    pass.BeginUpload([turn] { turn->set_value(); }, [](CutOff) {});
    turn->get_future().wait();
    EXPECT_LE(++reading, 2);
    std::this_thread::yield();
    --reading;
    if (pass.TakePlace(random.Chance(0.5) ? kLarge : 1) || !pass.ReserveLongSearch()) return;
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
  EXPECT_EQ(admission.load().uploads, 0);
  EXPECT_EQ(admission.load().calls, 0);
  EXPECT_EQ(admission.load().large_bytes, 0);
}

}  // namespace
}  // namespace zoneroute
