#include "server/worker_pool.h"

#include <utility>

#include "core/base/deadline.h"

namespace zoneroute {
namespace {

constexpr double kFirstTurnSeconds = 0.02;
constexpr double kLaterTurnSeconds = 0.002;

// Returns whether the task has more to do.
bool RunTurn(WorkerPool::Task& task, double seconds) {
  const Deadline turn(Clock::now(), seconds);
  while (task.Step()) {
    if (turn.Passed()) return true;
  }
  return false;
}

}  // namespace

WorkerPool::WorkerPool(int workers, int capacity) : capacity_(capacity) {
  for (int worker = 0; worker < workers; ++worker) threads_.emplace_back([this] { Work(); });
}

WorkerPool::~WorkerPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  wake_.notify_all();
}

bool WorkerPool::TrySubmit(std::unique_ptr<Task> task) {
  const std::scoped_lock lock(mutex_);
  if (task_count_ == capacity_) return false;
  ++task_count_;
  fresh_.push_back(std::move(task));
  wake_.notify_one();
  return true;
}

int WorkerPool::task_count() const {
  const std::scoped_lock lock(mutex_);
  return task_count_;
}

void WorkerPool::Work() {
  bool took_fresh = false;
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return closing_ || !fresh_.empty() || !resumed_.empty(); });
    if (fresh_.empty() && resumed_.empty()) return;
    took_fresh = !fresh_.empty() && (!took_fresh || resumed_.empty());
    auto& queue = took_fresh ? fresh_ : resumed_;
    std::unique_ptr<Task> task = std::move(queue.front());
    queue.pop_front();

    lock.unlock();
    const bool more = RunTurn(*task, took_fresh ? kFirstTurnSeconds : kLaterTurnSeconds);
    lock.lock();
    if (more) {
      resumed_.push_back(std::move(task));
      continue;
    }
    --task_count_;
    lock.unlock();
    task->Finish();
    task.reset();
    lock.lock();
  }
}

}  // namespace zoneroute
