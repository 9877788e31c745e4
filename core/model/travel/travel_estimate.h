#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/travel/position.h"

namespace zoneroute {

// Travel times from straight-line distances alone, so they are symmetric and obey the triangle
// inequality. With no speed it is town driving, where longer trips are faster.
class TravelEstimate {
 public:
  explicit TravelEstimate(std::vector<Position> positions,
                          std::optional<double> km_per_hour = std::nullopt);

  const std::vector<Position>& positions() const { return positions_; }
  std::optional<double> km_per_hour() const { return km_per_hour_; }

  double Kilometres(int from, int to) const {
    return KilometresBetween(points_[from], points_[to]);
  }
  double Seconds(int from, int to) const;
  // No trip takes longer. O(positions).
  double MostSeconds() const;

 private:
  double SecondsFor(double km) const;

  std::vector<Position> positions_;
  std::vector<PointInSpace> points_;
  std::optional<double> km_per_hour_;
};

// How fast an estimate takes vehicles to be, for telling users.
std::string DescribeSpeed(std::optional<double> km_per_hour = std::nullopt);

}  // namespace zoneroute
