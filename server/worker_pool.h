#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace zoneroute {

// Runs tasks on a fixed number of threads, and holds a bounded number of them. A task's first turn
// is about as long as a usual request. One that needs more gets short turns, which alternate with
// new tasks' first turns, so neither kind can starve the other.
class WorkerPool {
 public:
  class Task {
   public:
    virtual ~Task() = default;
    // Does a little work, and says whether there is more. Successive calls may come from different
    // threads. Must not throw.
    virtual bool Step() = 0;
    // Called once, when the task no longer counts against the pool's capacity.
    virtual void Finish() = 0;
  };

  // `capacity` bounds the tasks that are running or waiting.
  WorkerPool(int workers, int capacity);
  // Runs every task that it holds to its end.
  ~WorkerPool();

  // False if the pool is full; the task is then destroyed without a call.
  bool TrySubmit(std::unique_ptr<Task> task);

  int task_count() const;

 private:
  void Work();

  const int capacity_;
  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::unique_ptr<Task>> fresh_;
  std::deque<std::unique_ptr<Task>> resumed_;
  int task_count_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> threads_;  // Last, so that they end before the rest is destroyed.
};

}  // namespace zoneroute
