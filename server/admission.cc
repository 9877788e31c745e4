#include "server/admission.h"

#include <chrono>
#include <utility>
#include <vector>

#include "core/base/ranges.h"

namespace zoneroute {

Admission::Pass::Pass(Admission& admission) : admission_(admission) {
  const std::scoped_lock lock(admission.mutex_);
  admitted_ = admission.load_.calls < admission.limits_.calls;
  if (admitted_) {
    ++admission.load_.calls;
  } else {
    admission.overloaded_until_ = Clock::now() + std::chrono::seconds(1);
  }
}

Admission::Pass::~Pass() {
  if (!admitted_) return;
  const std::scoped_lock lock(admission_.mutex_);
  --admission_.load_.calls;
  admission_.load_.large_bytes -= large_bytes_;
  if (heavy_) --admission_.heavy_calls_;
}

void Admission::Pass::AwaitTurn(std::function<void()> read, std::function<void()> cancel) {
  Admission& admission = admission_;  // This may be gone as soon as it is in the queue.
  {
    const std::scoped_lock lock(admission.mutex_);
    read_ = std::move(read);
    cancel_ = std::move(cancel);
    admission.waiting_.push_back(this);
  }
  admission.PassTurns();
}

bool Admission::Pass::Weigh(size_t bytes) {
  bool fits = true;
  {
    const std::scoped_lock lock(admission_.mutex_);
    admission_.reading_.remove(this);
    admission_.slow_.remove(this);
    if (size_t& held = admission_.load_.large_bytes; bytes > kLargeBytes) {
      fits = (held == 0 || held + bytes <= admission_.limits_.large_bytes) && MakeHeavy();
      if (fits) held += large_bytes_ = bytes;
    }
  }
  admission_.PassTurns();
  return fits;
}

bool Admission::Pass::Lengthen() {
  const std::scoped_lock lock(admission_.mutex_);
  return MakeHeavy();
}

bool Admission::Pass::MakeHeavy() {
  if (!heavy_ && 2 * admission_.heavy_calls_ < admission_.limits_.calls) {
    heavy_ = true;
    ++admission_.heavy_calls_;
  }
  return heavy_;
}

Admission::Admission(Limits limits)
    : limits_(limits), watcher_([this](const std::stop_token& stop) { WatchSlowSenders(stop); }) {}

void Admission::WatchSlowSenders(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    PassTurns();
  }
}

void Admission::PassTurns() {
  std::vector<std::function<void()>> reads;
  {
    const std::scoped_lock lock(mutex_);
    while (!reading_.empty() &&
           SecondsSince(reading_.front()->reading_since_) > limits_.seconds_in_turn) {
      slow_.splice(slow_.end(), reading_, reading_.begin());
    }
    while (!slow_.empty() &&
           SecondsSince(slow_.front()->reading_since_) > limits_.seconds_to_read) {
      slow_.front()->cancel_();  // With the lock held, so that the call cannot end meanwhile.
      slow_.pop_front();
    }
    while (!waiting_.empty() && Size(reading_) < limits_.readers) {
      reading_.splice(reading_.end(), waiting_, waiting_.begin());
      reading_.back()->reading_since_ = Clock::now();
      reads.push_back(std::move(reading_.back()->read_));
    }
  }
  for (const auto& read : reads) read();
}

bool Admission::IsOverloaded() const {
  const std::scoped_lock lock(mutex_);
  return Clock::now() < overloaded_until_;
}

Admission::Load Admission::load() const {
  const std::scoped_lock lock(mutex_);
  return load_;
}

}  // namespace zoneroute
