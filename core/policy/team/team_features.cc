#include "core/policy/team/team_features.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/model/time/plan_clock.h"

namespace zoneroute {
namespace {

constexpr float kFar = 2;  // It stands for any leg that is longer still, and for a missing road.
constexpr float kEndless = 1e6;
constexpr int kNearStops = 3;
constexpr float kLeastSpacing = 1e-6;
constexpr double kGreatestPrize = 8;  // Which a required stop has.

float Share(double part, double whole, double most) {
  return part == 0 ? 0 : static_cast<float>(std::clamp(part / whole, -most, most));
}

class FeatureWriter {
 public:
  explicit FeatureWriter(const Problem& problem)
      : problem_(problem),
        clock_(problem),
        capacity_(problem.GreatestCapacity()),
        stops_(problem.stop_count()),
        size_(stops_ + 2 * problem.vehicle_count()),
        out_{.stop_count = stops_,
             .nodes = {size_, kTeamNodeFeatures},
             .legs = {size_, size_},
             .sites = {kSiteRowCount, size_}} {
    for (const Stop& stop : problem.stops()) mean_prize_ += stop.prize / stops_;
    for (const VehicleIndex vehicle : problem.AllVehicles())
      longest_shift_ = std::max(longest_shift_, ShiftSeconds(vehicle));
  }

  TeamFeatures Write() && {
    for (const StopIndex stop : all_stops_) WriteStop(stop);
    for (const VehicleIndex vehicle : problem_.AllVehicles()) WriteVehicle(vehicle);
    std::vector<float> gaps(stops_);
    for (const StopIndex stop : all_stops_) gaps[stop] = GapAround(stop);
    std::vector<float> ranked = gaps;
    std::ranges::nth_element(ranked, ranked.begin() + stops_ / 2);
    out_.spacing = std::max(kLeastSpacing, stops_ > 0 ? ranked[stops_ / 2] : 0);
    for (const StopIndex stop : all_stops_) DescribeStop(stop, gaps[stop]);
    return std::move(out_);
  }

 private:
  int StartOf(VehicleIndex vehicle) const { return stops_ + 2 * vehicle; }
  // The policy knows nothing of leaving later.
  double ShiftSeconds(VehicleIndex vehicle) const {
    return std::min(clock_.SpanOf(vehicle), problem_.shift(vehicle).length);
  }
  float Time(double seconds) const { return Share(seconds, longest_shift_, kFar); }
  float Moment(double seconds) const { return Share(clock_.At(seconds), longest_shift_, kEndless); }
  float InSpacings(float time) const { return std::log1p(std::min(time / out_.spacing, 100.0F)); }

  void WriteStop(StopIndex node) {
    const Stop& stop = problem_.stop(node);
    out_.sites(kPrize, node) =
        stop.required ? kGreatestPrize : Share(stop.prize, mean_prize_, kGreatestPrize);
    out_.sites(kOpens, node) = std::max(0.0F, Moment(stop.window.earliest_seconds));
    out_.sites(kCloses, node) = Moment(stop.window.latest_seconds);
    out_.has_windows |= out_.sites(kOpens, node) > 0 || stop.window.latest_seconds < kInfinity;
    out_.sites(kLoad, node) = Share(stop.load, capacity_, kFar);
    for (const StopIndex to : all_stops_) {
      const double drive = problem_.travel_times().Leg(stop.location, problem_.stop(to).location);
      out_.legs(node, to) = Time(stop.service_seconds + drive);
    }
  }

  void WriteVehicle(VehicleIndex vehicle) {
    const TravelMatrix& matrix = problem_.travel_times();
    const Shift& shift = problem_.shift(vehicle);
    const int start = StartOf(vehicle);
    // Both nodes get both legs, so that the encoder sees each from either side.
    for (const int node : {start, start + 1}) {
      out_.nodes(node, 0) = 1;
      out_.sites(kOpens, node) = Moment(shift.departure_seconds);
      out_.sites(kCloses, node) = out_.sites(kOpens, node) + Time(ShiftSeconds(vehicle));
      for (const StopIndex index : all_stops_) {
        const Stop& stop = problem_.stop(index);
        out_.legs(node, index) = Time(matrix.Leg(shift.start_location, stop.location));
        out_.legs(index, node) =
            Time(stop.service_seconds + shift.SecondsToEnd(matrix, stop.location));
      }
    }
    out_.has_capacities |= problem_.capacity(vehicle) < kInfinity;
    out_.sites(kLoad, start) = Share(problem_.capacity(vehicle), capacity_, kEndless);
  }

  // The mean time to the stop's nearest others.
  float GapAround(StopIndex stop) const {
    std::array<float, kNearStops + 1> nearest = {};  // The first is to the stop itself.
    std::ranges::partial_sort_copy(out_.legs.Row(stop).first(stops_), nearest);
    return std::accumulate(nearest.begin() + 1, nearest.end(), 0.0F) / kNearStops;
  }

  // As the vehicle that has most time to spare for it sees it.
  void DescribeStop(StopIndex stop, float gap) {
    const auto spare = [&](VehicleIndex vehicle) {
      const int start = StartOf(vehicle);
      return out_.sites(kCloses, start) - out_.sites(kOpens, start) - out_.legs(start, stop) -
             out_.legs(stop, start);
    };
    const VehicleIndex vehicle = std::ranges::max(problem_.AllVehicles(), {}, spare);
    const int start = StartOf(vehicle);
    const float prize = out_.sites(kPrize, stop);
    const std::array<float, kTeamNodeFeatures> features = {
        0,  // Set for the nodes that are not stops.
        prize - 1,
        std::log(prize + 0.1F),
        2 * out_.legs(start, stop),
        2 * out_.legs(stop, start),
        InSpacings(out_.legs(start, stop)),
        spare(vehicle) >= 0 ? 0.0F : 1.0F,
        InSpacings(gap),
        InSpacings(out_.legs(stop, stop)),
        2 * std::clamp(out_.sites(kOpens, stop) - out_.sites(kOpens, start), 0.0F, 1.0F),
        2 * std::clamp(out_.sites(kCloses, start) - out_.sites(kCloses, stop), 0.0F, 1.0F),
        std::log1p(10 * Share(problem_.stop(stop).load, problem_.capacity(vehicle), kFar))};
    std::ranges::copy(features, out_.nodes.Row(stop).begin());
  }

  const Problem& problem_;
  StopOrder all_stops_ = problem_.AllStops();
  PlanClock clock_;
  double capacity_;
  int stops_;
  int size_;
  double mean_prize_ = 0;
  double longest_shift_ = 0;
  TeamFeatures out_;
};

}  // namespace

TeamFeatures ComputeTeamFeatures(const Problem& problem) { return FeatureWriter(problem).Write(); }

}  // namespace zoneroute
