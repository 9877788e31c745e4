#include "core/training/runs/curves.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "absl/strings/str_format.h"

#include "core/base/ranges.h"

namespace zoneroute {
namespace {

using absl::StrAppendFormat;

constexpr double kLeft = 70;
constexpr double kRight = 620;
constexpr double kTop = 50;
constexpr double kBottom = 310;
constexpr std::array<std::string_view, 2> kColours = {"#2563eb", "#ea580c"};

// 1, 2 or 5 times a power of ten, which cuts `span` into at most six parts.
double TickFor(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 6)));
  for (const double factor : {1, 2, 5}) {
    if (6 * factor * power >= span) return factor * power;
  }
  return 10 * power;
}

}  // namespace

std::string DrawCurves(const Curves& curves, int epochs) {
  const auto [least, most] = std::ranges::minmax(curves.values);
  const double tick = TickFor(std::max(1e-3, double{most} - least));
  const double lowest_tick = std::floor(least / tick);
  const int ticks = 1 + static_cast<int>(most / tick - lowest_tick);
  const auto x = [&](int epoch) { return std::lerp(kLeft, kRight, (epoch - 0.5) / epochs); };
  const auto y = [&](double value) {
    return std::lerp(kBottom, kTop, (value / tick - lowest_tick) / ticks);
  };

  std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" )"
                    R"(font-family="sans-serif" font-size="13">)"
                    R"(<rect width="640" height="360" fill="#fff"/>)"
                    R"(<text x="345" y="352" text-anchor="middle">epoch</text>)";
  for (int line = 0; line <= ticks; ++line) {
    const double value = (lowest_tick + line) * tick;
    StrAppendFormat(&svg, R"(<path d="M%g %.1fH%g" stroke="#ddd"/>)", kLeft, y(value), kRight);
    StrAppendFormat(&svg, R"(<text x="%g" y="%.1f" text-anchor="end">%.5g</text>)", kLeft - 8,
                    y(value) + 4, value);
  }
  const int step = std::max(1, static_cast<int>(TickFor(epochs)));
  for (int epoch = step; epoch <= epochs; epoch += step) {
    StrAppendFormat(&svg, R"(<text x="%.1f" y="330" text-anchor="middle">%d</text>)", x(epoch),
                    epoch);
  }
  const int count = Size(curves.names);
  for (int curve = 0; curve < count; ++curve) {
    const std::string_view colour = kColours[curve % kColours.size()];
    StrAppendFormat(&svg, R"(<g fill="%s"><text x="%g" y="28">%s</text>)", colour,
                    kLeft + 200 * curve, curves.names[curve]);
    std::string points;
    for (int index = curve; index < Size(curves.values); index += count) {
      const double across = x(1 + index / count);
      const double up = y(curves.values[index]);
      StrAppendFormat(&points, "%.1f,%.1f ", across, up);
      StrAppendFormat(&svg, R"(<circle cx="%.1f" cy="%.1f" r="3"/>)", across, up);
    }
    StrAppendFormat(&svg, R"(<polyline points="%s" fill="none" stroke="%s"/></g>)", points, colour);
  }
  return svg + "</svg>\n";
}

}  // namespace zoneroute
