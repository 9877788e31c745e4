#include "console/progress_bar.h"

#include <unistd.h>

#include <iostream>

#include "indicators/progress_bar.hpp"

namespace zoneroute {

namespace option = indicators::option;

ProgressBar::ProgressBar() = default;
ProgressBar::~ProgressBar() { Hide(); }

void ProgressBar::Show(std::string_view task, double done) {
  if (isatty(STDERR_FILENO) == 0) return;
  if (task != task_) {
    task_ = task;
    shown_percent_ = -1;
    bar_ = std::make_unique<indicators::ProgressBar>(
        option::BarWidth{40}, option::PrefixText{task_ + " "}, option::ShowPercentage{true},
        option::ShowElapsedTime{true}, option::Stream{std::cerr});
  }
  const int percent = static_cast<int>(100 * done);
  if (percent >= 100) {
    Hide();
  } else if (percent != shown_percent_) {
    shown_percent_ = percent;
    bar_->set_progress(percent);
  }
}

void ProgressBar::Hide() {
  if (shown_percent_ >= 0) std::cerr << "\r\033[K";
  shown_percent_ = -1;
}

}  // namespace zoneroute
