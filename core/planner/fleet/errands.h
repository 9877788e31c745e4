#pragma once

#include <atomic>
#include <functional>
#include <utility>

namespace zoneroute {

// Pieces of a job that do not depend on each other, and so may run on several threads at once.
class Errands {
 public:
  // `step` takes one step of an errand, and returns whether that one is done.
  Errands(int count, std::function<bool(int)> step) : count_(count), step_(std::move(step)) {}

  int count() const { return count_; }

  // Does one errand after another, of those that no other runner has taken.
  class Runner {
   public:
    explicit Runner(Errands& errands) : errands_(errands) {}

    // Returns false, having done nothing, once none is left for it.
    bool Step() {
      if (current_ == kNone) current_ = errands_.next_++;
      if (current_ >= errands_.count_) return false;
      if (errands_.step_(current_)) current_ = kNone;
      return true;
    }

   private:
    static constexpr int kNone = -1;

    Errands& errands_;
    int current_ = kNone;
  };

 private:
  int count_;
  std::function<bool(int)> step_;
  std::atomic<int> next_ = 0;
};

}  // namespace zoneroute
