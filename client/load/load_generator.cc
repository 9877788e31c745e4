#include "client/load/load_generator.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"

#include "console/interrupt_guard.h"
#include "console/progress_bar.h"
#include "core/base/deadline.h"
#include "core/base/random.h"

namespace zoneroute {
namespace {

// A signal handler cannot wake a waiting thread.
constexpr std::chrono::duration<double> kPollInterval = std::chrono::milliseconds(50);

class Generator {
 public:
  Generator(const Connection& connection, std::span<const EncodedCall> calls,
            const LoadShape& shape)
      : connection_(connection), calls_(calls), shape_(shape) {}

  LoadResult Run() && {
    if (shape_.rate) {
      RunOpenLoop(*shape_.rate);
    } else {
      RunClosedLoop();
    }
    const bool finished = WaitUntilFewerThan(1);
    result_.seconds = finished ? std::max(shape_.seconds, Now()) : Now();
    if (!finished) CancelTheRest();
    std::ranges::sort(result_.latencies);
    return std::move(result_);
  }

 private:
  double Now() const { return SecondsSince(start_); }

  void RunOpenLoop(double rate) {
    Random random(1);
    double due = 0;
    while (due < shape_.seconds && SleepUntil(due)) {
      Send(due);
      due -= std::log(1 - random.Unit()) / rate;
    }
  }

  void RunClosedLoop() {
    do {
      Send(Now());
    } while (WaitUntilFewerThan(shape_.concurrency) && Now() < shape_.seconds);
  }

  void Send(double due) {
    bar_.Show("Sending", due / shape_.seconds);
    std::unique_lock lock(mutex_);
    const bool has_room = ++in_flight_ <= kMostCallsInFlight;
    lock.unlock();
    if (!has_room) {
      Record(
          absl::ResourceExhaustedError(absl::StrCat("RESOURCE_EXHAUSTED: not sent, since ",
                                                    kMostCallsInFlight, " calls were unanswered")),
          0);
      return;
    }
    connection_.Start(calls_[sent_++ % calls_.size()], stop_.get_token(),
                      [this, due](const absl::Status& status) { Record(status, Now() - due); });
  }

  void Record(const absl::Status& status, double latency) {
    const std::scoped_lock lock(mutex_);
    if (stop_.stop_requested()) {
      ++result_.cancelled;
    } else {
      LoadResult::Outcome& outcome = result_.outcomes[status.code()];
      if (++outcome.count == 1) outcome.first_message = status.message();
      if (status.ok()) result_.latencies.push_back(latency);
    }
    --in_flight_;
    answered_.notify_one();
  }

  // Both waits give false if Ctrl-C came.
  bool SleepUntil(double due) const {
    while (!InterruptGuard::Interrupted()) {
      const std::chrono::duration<double> left(due - Now());
      if (left.count() <= 0) return true;
      std::this_thread::sleep_for(std::min(left, kPollInterval));
    }
    return false;
  }

  bool WaitUntilFewerThan(int calls) {
    std::unique_lock lock(mutex_);
    while (!InterruptGuard::Interrupted()) {
      if (answered_.wait_for(lock, kPollInterval, [&] { return in_flight_ < calls; })) return true;
    }
    return false;
  }

  void CancelTheRest() {
    stop_.request_stop();
    std::unique_lock lock(mutex_);
    answered_.wait(lock, [&] { return in_flight_ == 0; });
  }

  const Connection& connection_;
  std::span<const EncodedCall> calls_;
  LoadShape shape_;
  ProgressBar bar_;
  size_t sent_ = 0;
  std::stop_source stop_;
  Clock::time_point start_ = Clock::now();

  std::mutex mutex_;
  std::condition_variable answered_;
  int in_flight_ = 0;
  LoadResult result_;
};

}  // namespace

LoadResult GenerateLoad(const Connection& connection, std::span<const EncodedCall> calls,
                        const LoadShape& shape) {
  return Generator(connection, calls, shape).Run();
}

}  // namespace zoneroute
