#include "server/load/admission.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/base/ranges.h"

namespace zoneroute {

Admission::Pass::~Pass() {
  const std::scoped_lock lock(admission_.mutex_);
  admission_.uploads_.remove(this);
  if (has_place_) --admission_.calls_;
  if (heavy_) --admission_.heavy_calls_;
  admission_.large_bytes_ -= large_bytes_;
}

void Admission::Pass::BeginUpload(std::function<void()> read, std::function<void(CutOff)> cut_off) {
  Admission& admission = admission_;  // This may be gone as soon as it is in the list.
  {
    const std::scoped_lock lock(admission.mutex_);
    read_ = std::move(read);
    cut_off_ = std::move(cut_off);
    admission.uploads_.push_back(this);
  }
  admission.AdvanceUploads();
}

std::optional<Rejection> Admission::Pass::TakePlace(size_t bytes) {
  std::unique_lock lock(admission_.mutex_);
  admission_.uploads_.remove(this);
  const std::optional<Rejection> rejection = Occupy(bytes);
  lock.unlock();
  admission_.AdvanceUploads();
  return rejection;
}

std::optional<Rejection> Admission::Pass::Occupy(size_t bytes) {
  constexpr double kTurnsBetweenLargeRequests = 4;
  const Limits& limits = admission_.limits_;
  const bool is_large = bytes > kLargeBytes;
  if (is_large) {
    admission_.large_requests_end_ =
        Deadline(Clock::now(), kTurnsBetweenLargeRequests * limits.seconds_in_turn);
  }
  if (admission_.calls_ >= admission_.limits_.calls) return kTooManyCalls;
  if (is_large) {
    size_t& held = admission_.large_bytes_;
    if ((held > 0 && held + bytes > limits.large_bytes) || !MakeHeavy()) return kTooManyBytes;
    held += large_bytes_ = bytes;
  }
  has_place_ = true;
  ++admission_.calls_;
  return std::nullopt;
}

bool Admission::Pass::ReserveLongSearch() {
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

bool Admission::Pass::HasTurn() const {
  return got_turn_ && !HasReadFor(admission_.limits_.seconds_in_turn);
}

bool Admission::Pass::HasReadFor(double seconds) const {
  return reading_since_ && SecondsSince(*reading_since_) > seconds;
}

Admission::Admission(Limits limits)
    : limits_(limits), watcher_([this](const std::stop_token& stop) { WatchUploads(stop); }) {}

void Admission::WatchUploads(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    AdvanceUploads();
  }
}

void Admission::AdvanceUploads() {
  Actions actions;
  {
    const std::scoped_lock lock(mutex_);
    CutOffUploads(actions);
    StartReads(actions);
  }
  for (const auto& action : actions) action();
}

bool Admission::HasRoom() const {
  const std::scoped_lock lock(mutex_);
  return calls_ < limits_.calls;
}

void Admission::CutOffUploads(Actions& actions) {
  int excess = Size(uploads_) - limits_.uploads;
  uploads_.remove_if([&](Pass* pass) {
    const bool is_late = pass->HasReadFor(limits_.seconds_to_read);
    // Turns are spared, or no request might ever arrive in a flood.
    if (!is_late && (excess <= 0 || pass->HasTurn())) return false;
    --excess;
    actions.emplace_back(std::bind_front(std::move(pass->cut_off_),
                                         is_late ? CutOff::kTooSlow : CutOff::kCrowdedOut));
    return true;
  });
}

void Admission::StartReads(Actions& actions) {
  auto turns = std::ranges::count_if(uploads_, &Pass::HasTurn);
  for (Pass* pass : uploads_) {
    if (pass->reading_since_) continue;
    pass->got_turn_ = turns < limits_.readers;
    // Turns exist to bound the memory of large requests. If none arrive, slow senders hold them.
    const bool is_overdue =
        SecondsSince(pass->arrival_) > limits_.seconds_in_turn && large_requests_end_.Passed();
    if (!pass->got_turn_ && !is_overdue) return;
    ++turns;
    pass->reading_since_ = Clock::now();
    actions.push_back(std::move(pass->read_));
  }
}

Admission::Load Admission::load() const {
  const std::scoped_lock lock(mutex_);
  return {Size(uploads_), calls_, large_bytes_};
}

}  // namespace zoneroute
