#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string_view>
#include <thread>

#include "core/base/deadline.h"

namespace zoneroute {

// Why a call was refused: a metric's label, and words for the caller.
struct Rejection {
  std::string_view limit;
  std::string_view message;
};
inline constexpr Rejection kTooManyCalls = {"requests",
                                            "the server's queue is full; try again shortly"};
inline constexpr Rejection kTooManyBytes = {
    "bytes", "the server has no room for another large request; try again shortly"};
inline constexpr Rejection kTooManyLong = {
    "long_searches", "the server has no room for another long search; try again shortly"};

// Bounds the calls that the server holds, and their bytes. A call enters before its request is
// read, so a refusal costs next to nothing. Thread-safe.
//
// Heavy calls, which are large or long, may have half of the places. The rest stay for usual ones.
class Admission {
 public:
  struct Limits {
    int calls = 65;
    size_t large_bytes = size_t{128} << 20;  // Over all large requests. One always fits.
    // A request's size is unknown until it has been read, so only this many are read at once.
    int readers = 4;
    double seconds_in_turn = 0.5;  // After this long, a slow sender no longer holds up the others.
    double seconds_to_read = 30;   // And after this long, it loses its place.
  };

  static constexpr size_t kLargeBytes = size_t{1} << 20;

  // One call's place, until it is destroyed.
  class Pass {
   public:
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    explicit Pass(Admission& admission);
    ~Pass();

    // False if there was no room, and then nothing else may be called.
    bool admitted() const { return admitted_; }

    // Calls `read` when it is this call's turn: now, or later on another thread. Calls `cancel`
    // if the read takes too long; that must not call back in here.
    void AwaitTurn(std::function<void()> read, std::function<void()> cancel);
    // Ends the turn. False if the request is large and there is no room for it.
    bool Weigh(size_t bytes);
    // False if there is no room for another long search.
    bool Lengthen();

   private:
    friend class Admission;

    bool MakeHeavy();  // With the lock held.

    Admission& admission_;
    bool admitted_ = false;
    bool heavy_ = false;
    size_t large_bytes_ = 0;
    std::function<void()> read_;
    std::function<void()> cancel_;
    Clock::time_point reading_since_;
  };

  explicit Admission(Limits limits);

  struct Load {
    int calls = 0;
    size_t large_bytes = 0;
  };
  Load load() const;
  // Whether a call found it full within the last second.
  bool IsOverloaded() const;
  const Limits& limits() const { return limits_; }

 private:
  void PassTurns();
  void WatchSlowSenders(const std::stop_token& stop);

  const Limits limits_;
  mutable std::mutex mutex_;
  Load load_;
  int heavy_calls_ = 0;
  Clock::time_point overloaded_until_;
  std::list<Pass*> waiting_;
  std::list<Pass*> reading_;
  std::list<Pass*> slow_;  // Still reading, after their turns.
  std::jthread watcher_;   // Last, so that it ends before the rest is destroyed.
};

}  // namespace zoneroute
