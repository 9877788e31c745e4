#include "core/search/fleet/plan/objective.h"

#include <cmath>
#include <functional>
#include <vector>

namespace zoneroute {
namespace {

// The strain's power starts from 2^3.
constexpr double kLeastSquarings = 3;
// No tour's time costs more than this many times a usual one's, so that rounding hides none.
constexpr double kMostPrice = 1e6;

double Median(std::vector<double> values) {
  const auto middle = values.begin() + Size(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

FleetObjective::FleetObjective(const Instance& instance)
    : instance_(instance),
      goal_(instance.problem().spec().goal),
      counts_waiting_(instance.counts_waiting()) {}

void FleetObjective::Add(VehicleIndex vehicle, const PlanState::Tour& tour, int sign,
                         PlanValue& value) const {
  const Ticks busy = tour.end.unhindered - instance_.vehicle(vehicle).origin.now;
  value.worth += sign * tour.worth;
  value.vehicles += counts_vehicles() && tour.stop_count > 0 ? sign : 0;
  value.busy += sign * busy;
  value.working +=
      sign * (busy + tour.surcharge + (counts_waiting_ ? tour.end.waiting() : kNoTime));
}

PlanValue FleetObjective::ValueOf(const PlanState& plan) const {
  PlanValue value;
  for (const VehicleIndex vehicle : instance_.vehicles()) {
    if (plan.is_idle(vehicle)) continue;
    Add(vehicle, plan.tour(vehicle), 1, value);
    if (has_peaks()) value.peaks.push_back(PeakOf(vehicle, plan.tour(vehicle).end));
  }
  if (goal_ == Goal::kEarliestFinish && !value.peaks.empty())
    value.peaks.assign(1, std::ranges::max(value.peaks));
  std::ranges::sort(value.peaks, std::greater());
  return value;
}

PlanValue FleetObjective::ValueOf(const PlanState& plan, const PlanValue& kept) const {
  if (has_peaks()) return ValueOf(plan);
  PlanValue value = kept;
  for (const VehicleIndex vehicle : plan.touched()) {
    Add(vehicle, plan.kept_tour(vehicle), -1, value);
    Add(vehicle, plan.tour(vehicle), 1, value);
  }
  return value;
}

double FleetObjective::CostOfTrial(const PlanState& plan) const {
  double added = 0;
  for (const VehicleIndex vehicle : plan.touched()) {
    const PlanState::Tour& tour = plan.tour(vehicle);
    const PlanState::Tour& kept = plan.kept_tour(vehicle);
    added +=
        CostOf(vehicle, tour) - CostOf(vehicle, kept) + Roughly(tour.surcharge - kept.surcharge);
  }
  return added;
}

void FleetObjective::Soften() {
  most_squarings_ = 4;
  time_share_ = 0.45;
}

void FleetObjective::Relax() {
  is_capped_ = false;
  time_price_ = 1;
  strain_price_ = 0;
}

void FleetObjective::Cap(const PlanValue& value) {
  Relax();
  if (value.peaks.empty()) return;
  is_capped_ = true;
  usual_peak_ = value.peaks.front();
  strain_price_ = 2 * Roughly(instance_.never());
}

void FleetObjective::Focus(const PlanState& plan, double sharpness) {
  Relax();
  if (!has_peaks() || plan.used_count() == 0) return;
  std::vector<double> peaks;
  std::vector<double> days;
  for (const VehicleIndex vehicle : instance_.vehicles()) {
    if (plan.is_idle(vehicle)) continue;
    const Progress<Ticks>& end = plan.tour(vehicle).end;
    peaks.push_back(PeakOf(vehicle, end));
    days.push_back(1 + Roughly(end.now - end.delay() - instance_.vehicle(vehicle).origin.now));
  }
  const double day = Median(days);
  const bool is_even = goal_ == Goal::kEvenWork;
  usual_peak_ = is_even ? Median(peaks) : std::ranges::max(peaks);
  if (usual_peak_ == 0) return;
  per_peak_ = 1 / (is_even ? usual_peak_ : day);
  squarings_ = static_cast<int>(std::lerp(kLeastSquarings, most_squarings_ + 0.99, sharpness));
  const double exponent = 1 << squarings_;
  most_ratio_ = std::pow(kMostPrice, 1 / exponent);
  const double usual_ratio = std::max(0.0, 1 + (Median(peaks) - usual_peak_) * per_peak_);
  const double usual_price = time_share_ + std::pow(usual_ratio, exponent - 1);
  time_price_ = time_share_ / usual_price;
  strain_price_ = day / exponent / usual_price;
}

}  // namespace zoneroute
