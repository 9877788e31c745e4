#include "core/model/validation.h"

#include <cmath>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

#include "core/base/ranges.h"
#include "core/base/text.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

using absl::StrCat;

// False for NaN.
bool Within(double value, double low, double high) { return value >= low && value <= high; }

class SpecChecker {
 public:
  SpecChecker(const RouteSpec& spec, Violations& violations)
      : spec_(spec), violations_(violations) {}

  void Run() {
    CheckCells();
    for (index_ = 0; index_ < Size(spec_.stops); ++index_) CheckStop(spec_.stops[index_]);
    index_ = kNotInStop;
    CheckEnds();
    CheckIdLength("depot_id", spec_.depot_id);
    CheckLocks();
  }

 private:
  static constexpr int kNotInStop = -1;

  void Add(std::string_view field, std::string description) {
    violations_.Add(index_ == kNotInStop ? StrCat(field) : StrCat("stops[", index_, "].", field),
                    std::move(description));
  }

  void CheckCells() {
    const TravelMatrix& matrix = spec_.travel_times;
    for (int index = 0; index < Size(matrix.seconds); ++index) {
      const double cell = matrix.seconds[index];
      if (Within(cell, 0, kMaxDurationSeconds) || cell == kInfinity) continue;
      if (violations_.full()) return;
      Add(StrCat("travel_times.seconds[", index, "]"),
          StrCat("row ", index / matrix.size, ", column ", index % matrix.size, " is ", cell,
                 ", but must be from 0 to ", kMaxDurationSeconds,
                 ", or \"Infinity\" where there is no road"));
    }
  }

  void CheckStop(const Stop& stop) {
    if (stop.id.empty()) {
      Add("id", "is required");
    } else if (const auto [first, added] = index_of_id_.emplace(stop.id, index_); !added) {
      Add("id", StrCat(Quoted(stop.id), " is also the id of stops[", first->second, "]"));
    }
    CheckIdLength("id", stop.id);
    CheckIdLength("zone_id", stop.zone_id);
    CheckLocation("location", stop.location);
    CheckRange("service_seconds", stop.service_seconds, 0, kMaxDurationSeconds);
    if (stop.position) {
      CheckRange("position.latitude", stop.position->latitude, -90, 90);
      CheckRange("position.longitude", stop.position->longitude, -180, 180);
    }
    const auto [earliest, latest] = stop.window;
    if (earliest != -kInfinity) CheckMoment("window.earliest_seconds", earliest);
    if (latest != kInfinity) CheckMoment("window.latest_seconds", latest);
    if (latest < earliest) Add("window", StrCat("ends ", earliest - latest, " s before it starts"));
  }

  void CheckEnds() {
    CheckLocation("start_location", spec_.start_location);
    if (spec_.end_location) {
      CheckLocation("end_location", *spec_.end_location);
      if (spec_.open_end) Add("open_end", "cannot be set together with end_location");
    }
    CheckMoment("departure_seconds", spec_.departure_seconds);
    if (spec_.latest_end_seconds != kInfinity) {
      CheckMoment("latest_end_seconds", spec_.latest_end_seconds);
    }
  }

  void CheckLocks() {
    absl::flat_hash_set<std::string_view> seen;
    for (int index = 0; index < Size(spec_.locked_stop_ids) && !violations_.full(); ++index) {
      const std::string& id = spec_.locked_stop_ids[index];
      if (!index_of_id_.contains(id)) {
        Add(StrCat("locked_stop_ids[", index, "]"), StrCat("no stop has the id ", Quoted(id)));
      } else if (!seen.insert(id).second) {
        Add(StrCat("locked_stop_ids[", index, "]"), StrCat(Quoted(id), " is listed twice"));
      }
    }
  }

  void CheckIdLength(std::string_view field, std::string_view id) {
    if (id.size() > kMaxIdBytes) {
      Add(field, StrCat("has ", id.size(), " bytes, and the limit is ", kMaxIdBytes));
    }
  }

  void CheckLocation(std::string_view field, int location) {
    if (location < 0 || location >= spec_.travel_times.size) {
      Add(field, StrCat("is ", location, ", but the rows of travel_times run from 0 to ",
                        spec_.travel_times.size - 1));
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

  const RouteSpec& spec_;
  Violations& violations_;
  int index_ = kNotInStop;  // The stop being checked.
  absl::flat_hash_map<std::string_view, int> index_of_id_;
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

void Validate(const RouteSpec& spec, Violations& violations) {
  Violations of_size;
  ValidateSizes(std::ssize(spec.stops), spec.travel_times.size,
                std::ssize(spec.travel_times.seconds), of_size);
  for (const auto& [field, description] : of_size.entries()) violations.Add(field, description);
  if (of_size.empty()) SpecChecker(spec, violations).Run();
}

}  // namespace zoneroute
