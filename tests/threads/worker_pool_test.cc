#include "server/load/worker_pool.h"

#include <atomic>
#include <functional>
#include <future>
#include <latch>
#include <utility>

#include "gtest/gtest.h"

namespace zoneroute {
namespace {

using Next = WorkerPool::Next;

// Awaits once, and hands what resumes it to a promise.
class AwaitingTask final : public WorkerPool::Task {
 public:
  AwaitingTask(std::promise<std::function<void()>>& resume, std::atomic<int>& finished)
      : resume_(resume), finished_(finished) {}
  Next Step() override { return std::exchange(next_, Next::kFinish); }
  void Await(std::function<void()> resume) override { resume_.set_value(std::move(resume)); }
  void Finish() override { ++finished_; }

 private:
  std::promise<std::function<void()>>& resume_;
  std::atomic<int>& finished_;
  Next next_ = Next::kAwait;
};

class FunctionTask final : public WorkerPool::Task {
 public:
  FunctionTask(std::function<bool()> step, std::function<void()> finish)
      : step_(std::move(step)), finish_(std::move(finish)) {}
  Next Step() override { return step_() ? Next::kStep : Next::kFinish; }
  void Await(std::function<void()> /*resume*/) override { ADD_FAILURE(); }
  void Finish() override { finish_(); }

 private:
  std::function<bool()> step_;
  std::function<void()> finish_;
};

void Submit(WorkerPool& pool, std::function<bool()> step, std::function<void()> finish = [] {}) {
  pool.Submit(std::make_unique<FunctionTask>(std::move(step), std::move(finish)));
}

TEST(WorkerPool, LetsShortTasksPastOneThatRunsUntilTheyAreDone) {
  std::atomic<int> short_done = 0;
  int done_before_long = 0;
  {
    WorkerPool pool(1);
    Submit(pool, [&] { return short_done < 5; }, [&] { done_before_long = short_done; });
    for (int task = 0; task < 5; ++task) Submit(pool, [] { return false; }, [&] { ++short_done; });
  }
  EXPECT_EQ(done_before_long, 5);
}

TEST(WorkerPool, GivesTheWorkerOfAnAwaitingTaskToOthersButKeepsItsPlace) {
  std::promise<std::function<void()>> resume;
  std::atomic<int> finished = 0;
  std::latch other_done(1);
  WorkerPool pool(1);
  pool.Submit(std::make_unique<AwaitingTask>(resume, finished));
  Submit(pool, [] { return false; }, [&] { other_done.count_down(); });
  other_done.wait();
  EXPECT_EQ(pool.task_count(), 1);
  EXPECT_EQ(finished, 0);
  resume.get_future().get()();
}

TEST(WorkerPool, ClosesOnlyOnceAnAwaitingTaskHasFinished) {
  std::promise<std::function<void()>> resume;
  std::atomic<int> finished = 0;
  const std::jthread elsewhere([later = resume.get_future()]() mutable {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    later.get()();
  });
  WorkerPool(3).Submit(std::make_unique<AwaitingTask>(resume, finished));
  EXPECT_EQ(finished, 1);
}

TEST(WorkerPool, RunsEveryStepOfEveryTaskBeforeItCloses) {
  std::atomic<int> steps = 0;
  {
    WorkerPool pool(4);
    for (int task = 0; task < 100; ++task) {
      Submit(pool, [&steps, left = 50]() mutable {
        ++steps;
        return --left > 0;
      });
    }
  }
  EXPECT_EQ(steps, 5000);
}

}  // namespace
}  // namespace zoneroute
