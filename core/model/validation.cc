#include "core/model/validation.h"

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"
#include "core/base/text.h"
#include "core/model/cell_passes.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// False for NaN.
bool Within(double value, double low, double high) { return value >= low && value <= high; }

class SpecChecker {
 public:
  SpecChecker(const TravelMatrix& matrix, Violations& violations)
      : matrix_(matrix), violations_(violations) {}

  void Check(const ProblemSpec& spec) {
    if (spec.kind == ProblemKind::kFleet) {
      ValidateFleetSize(std::ssize(spec.vehicles), violations_);
    } else if (spec.vehicles.size() != 1) {
      Add("vehicles", "a route must have exactly one");
      return;
    }
    if (!CheckStopsAndMatrix(spec.stops)) return;
    if (spec.kind == ProblemKind::kFleet) {
      CheckEach("vehicles", spec.vehicles, &SpecChecker::CheckFleetVehicle);
      return;
    }
    CheckVehicle(spec.vehicles.front());  // A route's request has these fields at its top.
    CheckIdLength("depot_id", spec.depot_id);
    CheckLocks(spec.locked_stop_ids);
  }

 private:
  using IndexOfId = absl::flat_hash_map<std::string_view, int>;

  void Add(std::string_view field, std::string description) {
    violations_.Add(list_.empty() ? StrCat(field) : StrCat(list_, "[", index_, "].", field),
                    std::move(description));
  }

  template <typename Item>
  void CheckEach(std::string_view list, const std::vector<Item>& items,
                 void (SpecChecker::*check)(const Item&)) {
    list_ = list;
    for (index_ = 0; index_ < Size(items); ++index_) (this->*check)(items[index_]);
    list_ = {};
  }

  // False if the sizes are wrong, which leaves no sense in checking more.
  bool CheckStopsAndMatrix(const std::vector<Stop>& stops) {
    Violations of_size;
    ValidateSizes(std::ssize(stops), matrix_.size, std::ssize(matrix_.seconds), of_size);
    for (const auto& [field, description] : of_size.entries()) Add(field, description);
    if (!of_size.empty()) return false;
    CheckCells();
    CheckEach("stops", stops, &SpecChecker::CheckStop);
    return true;
  }

  void CheckCells() {
    if (CountInvalidCells(matrix_.seconds, kMaxDurationSeconds) == 0) return;
    for (int index = 0; index < Size(matrix_.seconds); ++index) {
      const double cell = matrix_.seconds[index];
      if (Within(cell, 0, kMaxDurationSeconds) || cell == kInfinity) continue;
      if (violations_.full()) return;
      Add(StrCat("travel_times.seconds[", index, "]"),
          StrCat("row ", index / matrix_.size, ", column ", index % matrix_.size, " is ", cell,
                 ", but must be from 0 to ", kMaxDurationSeconds,
                 ", or \"Infinity\" where there is no road"));
    }
  }

  void CheckStop(const Stop& stop) {
    if (stop.id.empty()) Add("id", "is required");
    CheckId(stop.id, stop_ids_);
    CheckIdLength("zone_id", stop.zone_id);
    CheckLocation("location", stop.location);
    CheckRange("service_seconds", stop.service_seconds, 0, kMaxDurationSeconds);
    CheckRange("prize", stop.prize, 0, kMaxAmount);
    CheckRange("load", stop.load, 0, kMaxAmount);
    if (stop.position) {
      CheckRange("position.latitude", stop.position->latitude, -90, 90);
      CheckRange("position.longitude", stop.position->longitude, -180, 180);
    }
    const auto [earliest, latest] = stop.window;
    if (earliest != -kInfinity) CheckMoment("window.earliest_seconds", earliest);
    if (latest != kInfinity) CheckMoment("window.latest_seconds", latest);
    if (latest < earliest) Add("window", StrCat("ends ", earliest - latest, " s before it starts"));
  }

  void CheckVehicle(const Vehicle& vehicle) {
    CheckLocation("start_location", vehicle.start_location);
    if (vehicle.end_location) {
      CheckLocation("end_location", *vehicle.end_location);
      if (vehicle.open_end) Add("open_end", "cannot be set together with end_location");
    }
    CheckMoment("departure_seconds", vehicle.departure_seconds);
    if (vehicle.latest_departure_seconds) {
      CheckMoment("latest_departure_seconds", *vehicle.latest_departure_seconds);
      CheckNotBeforeDeparture("latest_departure_seconds", *vehicle.latest_departure_seconds,
                              vehicle);
    }
    if (vehicle.latest_end_seconds != kInfinity) {
      CheckMoment("latest_end_seconds", vehicle.latest_end_seconds);
    }
    if (vehicle.shift_seconds != kInfinity || !list_.empty()) {
      CheckRange("shift_seconds", vehicle.shift_seconds, 0, kMaxDurationSeconds);
    }
  }

  void CheckFleetVehicle(const Vehicle& vehicle) {
    CheckId(vehicle.id, vehicle_ids_);
    CheckVehicle(vehicle);
    CheckNotBeforeDeparture("latest_end_seconds", vehicle.latest_end_seconds, vehicle);
    if (vehicle.capacity != kInfinity) CheckRange("capacity", vehicle.capacity, 0, kMaxAmount);
  }

  void CheckNotBeforeDeparture(std::string_view field, double moment, const Vehicle& vehicle) {
    if (!(moment < vehicle.departure_seconds)) return;  // NaN has been reported already.
    Add(field, StrCat("is ", vehicle.departure_seconds - moment, " s before departure_seconds"));
  }

  void CheckLocks(const std::vector<std::string>& locked_ids) {
    absl::flat_hash_set<std::string_view> seen;
    for (int index = 0; index < Size(locked_ids) && !violations_.full(); ++index) {
      const std::string& id = locked_ids[index];
      if (!stop_ids_.contains(id)) {
        Add(StrCat("locked_stop_ids[", index, "]"), StrCat("no stop has the id ", Quoted(id)));
      } else if (!seen.insert(id).second) {
        Add(StrCat("locked_stop_ids[", index, "]"), StrCat(Quoted(id), " is listed twice"));
      }
    }
  }

  void CheckId(std::string_view id, IndexOfId& taken) {
    if (const auto [first, added] = taken.emplace(id, index_); !added && !id.empty()) {
      Add("id", StrCat(Quoted(id), " is also the id of ", list_, "[", first->second, "]"));
    }
    CheckIdLength("id", id);
  }

  void CheckIdLength(std::string_view field, std::string_view id) {
    if (id.size() > kMaxIdBytes) {
      Add(field, StrCat("has ", id.size(), " bytes, and the limit is ", kMaxIdBytes));
    }
  }

  void CheckLocation(std::string_view field, int location) {
    if (location < 0 || location >= matrix_.size) {
      Add(field, StrCat("is ", location, ", but the rows of travel_times run from 0 to ",
                        matrix_.size - 1));
    }
  }

  void CheckMoment(std::string_view field, double seconds) {
    CheckRange(field, seconds, -kMaxClockSeconds, kMaxClockSeconds);
  }

  void CheckRange(std::string_view field, double value, double low, double high) {
    if (!Within(value, low, high)) {
      Add(field, StrCat("is ", value, ", but must be from ", low, " to ", high));
    }
  }

  const TravelMatrix& matrix_;
  Violations& violations_;
  std::string_view list_;  // With `index_`, the item being checked. Blank outside the lists.
  int index_ = 0;
  IndexOfId stop_ids_;
  IndexOfId vehicle_ids_;
};

}  // namespace

void ValidateSizes(int64_t stops, int64_t locations, int64_t cells, Violations& violations) {
  if (stops > kMaxStops) {
    violations.Add("stops", StrCat("has ", stops, " stops, and the limit is ", kMaxStops));
  }
  if (locations == 0 && cells == 0) {
    violations.Add("travel_times", "is required");
  } else if (locations < 1 || locations > kMaxLocations) {
    violations.Add("travel_times.size",
                   StrCat("is ", locations, ", but must be from 1 to ", kMaxLocations));
  } else if (cells != locations * locations) {
    violations.Add("travel_times.seconds", StrCat("has ", cells, " cells, but a size of ",
                                                  locations, " needs ", locations * locations));
  }
}

void ValidateFleetSize(int64_t vehicles, Violations& violations) {
  if (vehicles < 1 || vehicles > kMaxVehicles) {
    violations.Add("vehicles",
                   StrCat("has ", vehicles, " vehicles, but must have from 1 to ", kMaxVehicles));
  }
}

void Validate(const ProblemSpec& spec, Violations& violations) {
  SpecChecker(spec.travel_times, violations).Check(spec);
}

}  // namespace zoneroute
