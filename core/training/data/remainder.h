#pragma once

#include "core/model/driven/driven_route.h"

namespace zoneroute {

// The forms in which a dispatcher may ask for the rest of a route.
struct RemainderStyle {
  bool lock_last_stop = false;  // Keep the stop just served, locked, rather than only start there.
  bool open_end = false;
};

// What is left of `route` once its first `served` stops are done. At least one must be left, and
// `route` must have no locks.
DrivenRoute RemainderOf(const DrivenRoute& route, int served, RemainderStyle style);

// The route as it stood when only its first `served` stops were done. There must be at least one,
// and `route` must have no locks.
DrivenRoute BeginningOf(const DrivenRoute& route, int served);

}  // namespace zoneroute
