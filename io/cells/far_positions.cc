#include "io/cells/far_positions.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "absl/strings/str_format.h"

#include "core/base/ranges.h"
#include "core/model/travel/position.h"
#include "io/cells/earth.h"

namespace zoneroute {
namespace {

// The spread is the median distance from the middle place. Nothing within these bounds is doubted.
constexpr double kNearKm = 30;
constexpr double kNearSpreads = 4;
// With no slip to explain it, a position must be this many spreads away, and further than a lone
// stop lies from a round, or than a long haul goes.
constexpr double kFarSpreads = 20;
constexpr double kLoneStopKm = 500;
constexpr double kLongHaulKm = 2500;
constexpr int kLeastRound = 5;

// The mistake whose undoing brings `position` nearest to `middle`, if that is within `reach_km`.
std::string_view FindSlip(const Position& position, const Position& middle, double reach_km) {
  constexpr std::string_view kSwapped = "its latitude and longitude seem to be swapped";
  const auto [latitude, longitude] = position;
  const std::array<std::pair<Position, std::string_view>, 6> repairs = {{
      {{longitude, latitude}, kSwapped},
      {{latitude, -longitude}, "its longitude seems to have the wrong sign"},
      {{-latitude, longitude}, "its latitude seems to have the wrong sign"},
      {{-latitude, -longitude}, "both its coordinates seem to have the wrong sign"},
      {{longitude, -latitude}, kSwapped},
      {{-longitude, latitude}, kSwapped},
  }};
  std::string_view slip;
  for (const auto& [repaired, cause] : repairs) {
    const double km = KilometresBetween(repaired, middle);
    if (km >= reach_km || !PositionOnEarth(repaired.latitude, repaired.longitude)) continue;
    reach_km = km;
    slip = cause;
  }
  return slip;
}

std::vector<double> KilometresFrom(const Position& from, std::span<const Position> positions) {
  std::vector<double> km;
  km.reserve(positions.size());
  for (const Position& position : positions) km.push_back(KilometresBetween(from, position));
  return km;
}

}  // namespace

std::string FarPosition::Describe(std::string_view reference_name) const {
  return absl::StrFormat(
      "lies %.0f km from %s, %s; fix the position, or if it is right, add --allow-far-stops", km,
      reference_name, slip.empty() ? "and far from the rest" : "and " + slip);
}

std::vector<FarPosition> FindFarPositions(std::span<const Place> places) {
  if (places.empty()) return {};
  std::vector<Position> positions;
  for (const Place& place : places) positions.push_back(place.position);
  const std::vector<double> off_median = KilometresFrom(MedianOf(positions), positions);
  // Of two places, neither is more central, and the first is more often the depot.
  const int middle =
      Size(places) == 2
          ? 0
          : static_cast<int>(std::ranges::min_element(off_median) - off_median.begin());
  const std::vector<double> distances = KilometresFrom(positions[middle], positions);
  std::vector<double> sorted = distances;
  std::ranges::sort(sorted);
  const double spread = sorted[(sorted.size() - 1) / 2];

  std::vector<FarPosition> found;
  for (int index = 0; index < Size(places); ++index) {
    const double km = distances[index];
    if (km <= std::max(kNearKm, kNearSpreads * spread)) continue;
    const double reach_km = std::clamp(3 * spread, km / 10, km / 4);
    const std::string_view slip = FindSlip(positions[index], positions[middle], reach_km);
    const auto outliers = sorted.end() - std::ranges::lower_bound(sorted, km / 2);
    const bool is_lone_stop = !places[index].is_depot && Size(places) >= kLeastRound &&
                              outliers <= std::max(1, Size(places) / 10);
    const double too_far = std::max(is_lone_stop ? kLoneStopKm : kLongHaulKm, kFarSpreads * spread);
    if (!slip.empty() || km > too_far) found.push_back({index, middle, km, std::string(slip)});
  }
  return found;
}

}  // namespace zoneroute
