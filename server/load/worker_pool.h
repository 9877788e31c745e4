#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/deadline.h"

namespace zoneroute {

// Runs tasks on a fixed number of threads. A task's first turn is longer than a usual request. One
// that needs more gets short turns, which alternate with new tasks' first turns, so neither kind
// can starve the other.
class WorkerPool {
 public:
  enum class Next : uint8_t { kStep, kAwait, kFinish };

  // Its methods may be called from different threads, one at a time, and must not throw.
  class Task {
   public:
    virtual ~Task() = default;
    // Does a little work, and says which method to call next.
    virtual Next Step() = 0;
    // Starts something elsewhere, while the worker goes on to other tasks. That must call `resume`
    // once, after which the task may be gone, even before this has returned.
    virtual void Await(std::function<void()> resume) = 0;
    // Called once, when the pool no longer counts the task.
    virtual void Finish() = 0;
  };

  explicit WorkerPool(int workers);
  // Runs every task that it holds to its end.
  ~WorkerPool();

  void Submit(std::unique_ptr<Task> task);

  int task_count() const;
  int waiting_count() const;  // Of those that no worker has, and that await nothing else.
  // Since its last task finished, or 0 if it has any.
  double SecondsIdle() const;
  int worker_count() const { return static_cast<int>(threads_.size()); }
  double tasks_per_worker() const { return task_count() / static_cast<double>(threads_.size()); }

 private:
  using Tasks = std::list<std::unique_ptr<Task>>;

  int CountTasks() const;  // With the lock held.
  void Work();
  void Resume(Tasks::iterator task);

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  Tasks fresh_;    // Due a first turn. A task that has awaited something starts afresh.
  Tasks resumed_;  // Due a short one.
  Tasks away_;     // Running or awaiting.
  Clock::time_point last_finish_ = Clock::now();
  bool closing_ = false;
  std::vector<std::jthread> threads_;  // Last, so that they end before the rest is destroyed.
};

}  // namespace zoneroute
