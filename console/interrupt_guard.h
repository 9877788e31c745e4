#pragma once

namespace zoneroute {

// Puts off Ctrl-C for as long as it lives, so that a command can wind up and print what it has. Its
// destructor then flushes standard output and lets the signal end the program. Only one may live at
// a time.
class InterruptGuard {
 public:
  InterruptGuard();
  ~InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;

  // Whether a guard has put off a Ctrl-C.
  static bool Interrupted();

 private:
  void (*previous_handler_)(int);
};

}  // namespace zoneroute
