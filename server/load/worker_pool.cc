#include "server/load/worker_pool.h"

#include <utility>

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

constexpr double kFirstTurnSeconds = 0.01;
constexpr double kLaterTurnSeconds = 0.002;

using Next = WorkerPool::Next;

Next RunTurn(WorkerPool::Task& task, double seconds) {
  const Deadline turn(Clock::now(), seconds);
  Next next = task.Step();
  while (next == Next::kStep && !turn.Passed()) next = task.Step();
  return next;
}

}  // namespace

WorkerPool::WorkerPool(int workers) {
  for (int worker = 0; worker < workers; ++worker) threads_.emplace_back([this] { Work(); });
}

WorkerPool::~WorkerPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  wake_.notify_all();
}

void WorkerPool::Submit(std::unique_ptr<Task> task) {
  const std::scoped_lock lock(mutex_);
  fresh_.push_back(std::move(task));
  wake_.notify_one();
}

int WorkerPool::task_count() const {
  const std::scoped_lock lock(mutex_);
  return CountTasks();
}

int WorkerPool::waiting_count() const {
  const std::scoped_lock lock(mutex_);
  return Size(fresh_) + Size(resumed_);
}

double WorkerPool::SecondsIdle() const {
  const std::scoped_lock lock(mutex_);
  return CountTasks() > 0 ? 0 : SecondsSince(last_finish_);
}

int WorkerPool::CountTasks() const { return Size(fresh_) + Size(resumed_) + Size(away_); }

// It goes first, since it came before those that have not begun.
void WorkerPool::Resume(Tasks::iterator task) {
  const std::scoped_lock lock(mutex_);
  fresh_.splice(fresh_.begin(), away_, task);
  wake_.notify_one();
}

void WorkerPool::Work() {
  bool took_fresh = false;
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] {
      return !fresh_.empty() || !resumed_.empty() || (closing_ && away_.empty());
    });
    if (CountTasks() == 0) break;
    took_fresh = !fresh_.empty() && (!took_fresh || resumed_.empty());
    Tasks& queue = took_fresh ? fresh_ : resumed_;
    const auto task = queue.begin();
    away_.splice(away_.end(), queue, task);

    lock.unlock();
    const Next next = RunTurn(**task, took_fresh ? kFirstTurnSeconds : kLaterTurnSeconds);
    if (next == Next::kAwait) (*task)->Await([this, task] { Resume(task); });
    lock.lock();
    if (next == Next::kStep) resumed_.splice(resumed_.end(), away_, task);
    if (next != Next::kFinish) continue;

    std::unique_ptr<Task> finished = std::move(*task);
    away_.erase(task);
    last_finish_ = Clock::now();
    lock.unlock();
    finished->Finish();
    finished.reset();
    lock.lock();
  }
  wake_.notify_all();  // The others may be waiting for the task that has just finished.
}

}  // namespace zoneroute
