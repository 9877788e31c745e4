#pragma once

#include <string>
#include <vector>

namespace zoneroute {

// What training measures after each epoch.
struct Curves {
  std::vector<std::string> names;
  std::vector<float> values;  // Epoch by epoch, one for each name.
};

// An SVG chart whose axis runs to `epochs`. There must be at least one epoch's values.
std::string DrawCurves(const Curves& curves, int epochs);

}  // namespace zoneroute
