#include "console/interrupt_guard.h"

#include <atomic>
#include <csignal>
#include <iostream>

namespace zoneroute {
namespace {

std::atomic<bool> interrupted = false;

void NoteInterrupt(int /*signal*/) { interrupted = true; }

}  // namespace

InterruptGuard::InterruptGuard() : previous_handler_(std::signal(SIGINT, NoteInterrupt)) {
  // A shell has its background jobs ignore the signal.
  if (previous_handler_ == SIG_IGN) std::signal(SIGINT, SIG_IGN);
}

InterruptGuard::~InterruptGuard() {
  std::signal(SIGINT, previous_handler_);
  if (!interrupted) return;
  std::cout.flush();
  std::raise(SIGINT);
}

bool InterruptGuard::Interrupted() { return interrupted; }

}  // namespace zoneroute
