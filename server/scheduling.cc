#include "server/scheduling.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace zoneroute {
namespace {

bool IsOursToSchedule() { return sched_getscheduler(getpid()) == SCHED_OTHER; }

// The kernel's sched_attr, which only the newest C libraries declare.
struct Attributes {
  uint32_t size = sizeof(Attributes);
  uint32_t policy = SCHED_OTHER;
  uint64_t flags = 0;
  int32_t nice = 0;
  uint32_t priority = 0;
  uint64_t runtime_nanoseconds = 0;
  uint64_t deadline_nanoseconds = 0;
  uint64_t period_nanoseconds = 0;
};

}  // namespace

void SetThisThreadPolite(bool polite) {
  const int policy = polite ? SCHED_BATCH : SCHED_OTHER;
  const sched_param none{};
  if (sched_getscheduler(0) != policy && IsOursToSchedule()) sched_setscheduler(0, policy, &none);
}

void SetThisThreadsTimeSlice(double seconds) {
  Attributes attributes{.nice = getpriority(PRIO_PROCESS, 0),
                        .runtime_nanoseconds = static_cast<uint64_t>(seconds * 1e9)};
  if (IsOursToSchedule()) syscall(SYS_sched_setattr, 0, &attributes, 0);
}

}  // namespace zoneroute
