#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace indicators {
class ProgressBar;
}

namespace zoneroute {

// A bar on standard error, if that is a terminal. Otherwise it prints nothing.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();

  // `done` runs from 0 to 1.
  void Show(std::string_view task, double done);
  // Call before printing anything else.
  void Hide();

 private:
  std::unique_ptr<indicators::ProgressBar> bar_;
  std::string task_;
  int shown_percent_ = -1;
};

}  // namespace zoneroute
