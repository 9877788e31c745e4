#pragma once

#include <coroutine>
#include <optional>
#include <utility>
#include <variant>

namespace zoneroute {

// What every Steps has, whatever its result.
struct StepsFrame {
  // Returns whether it has ended.
  // NOLINTNEXTLINE(misc-no-recursion): as deep as the coroutines nest.
  bool Advance() {
    if (awaited != nullptr && !awaited->Advance()) return false;
    awaited = nullptr;
    handle.resume();
    return handle.done();
  }

  std::coroutine_handle<> handle;
  StepsFrame* awaited = nullptr;
};

// A coroutine that works in short steps, so that long work reads as plain code and yet lets a
// scheduler interleave it or drop it. `co_await Pause()` ends a step, and awaiting another Steps
// takes its steps and gives its result. What it is given by reference must outlive it.
template <typename Result = std::monostate>
class [[nodiscard]] Steps {
 public:
  // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
  struct promise_type : StepsFrame {
    Steps get_return_object() {
      handle = std::coroutine_handle<promise_type>::from_promise(*this);
      return Steps(this);
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(Result value) { result = std::move(value); }
    void unhandled_exception() { throw; }

    std::optional<Result> result;
  };

  bool await_ready() const { return false; }
  template <typename Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) {
    caller.promise().awaited = promise_;
  }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it has ended.
  Result await_resume() { return *std::move(promise_->result); }
  // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

  Steps(Steps&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
  ~Steps() {
    if (promise_ != nullptr) promise_->handle.destroy();
  }

  // Takes one step. The last one returns the result. After that, or an exception, take no more.
  std::optional<Result> Step() {
    return promise_->Advance() ? std::move(promise_->result) : std::nullopt;
  }

 private:
  explicit Steps(promise_type* promise) : promise_(promise) {}

  promise_type* promise_;
};

inline std::suspend_always Pause() { return {}; }

}  // namespace zoneroute
