#pragma once

namespace zoneroute {

// Hints to the kernel's scheduler, for the calling thread. Neither changes its share of the CPU,
// and both do nothing where an operator has chosen the server's scheduling policy.

// A polite thread that wakes up lets the running one finish its time slice.
void SetThisThreadPolite(bool polite);

// How long it may run while polite threads wait. Linux before 6.12 keeps its own length.
void SetThisThreadsTimeSlice(double seconds);

}  // namespace zoneroute
