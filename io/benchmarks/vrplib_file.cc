#include "io/benchmarks/vrplib_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "re2/re2.h"

#include "core/base/grid.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/model/limits.h"
#include "core/model/travel/plane.h"
#include "io/benchmarks/vrplib_records.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;
using Rows = std::vector<std::vector<double>>;

constexpr auto kKnownNames = std::to_array<std::string_view>(
    {"NAME", "COMMENT", "TYPE", "DIMENSION", "VEHICLES", "CAPACITY", "DISTANCE", "SERVICE_TIME",
     "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT", "NODE_COORD_TYPE", "DISPLAY_DATA_TYPE",
     "NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DEMAND_SECTION", "SERVICE_TIME_SECTION",
     "TIME_WINDOW_SECTION", "DEPOT_SECTION", "DISPLAY_DATA_SECTION"});
// Any other type changes the rules, even if the keywords are the same.
constexpr auto kKnownTypes = std::to_array<std::string_view>(
    {"", "VRP", "CVRP", "ACVRP", "DCVRP", "VRPTW", "CVRPTW", "TSP", "ATSP", "TSPTW"});

// Which cells of the matrix a format lists, row by row.
struct MatrixFormat {
  std::string_view name;
  bool below;
  bool diagonal;
  bool above;
};
constexpr auto kMatrixFormats =
    std::to_array<MatrixFormat>({{"FULL_MATRIX", true, true, true},
                                 {"LOWER_ROW", true, false, false},
                                 {"LOWER_DIAG_ROW", true, true, false},
                                 {"UPPER_ROW", false, false, true},
                                 {"UPPER_DIAG_ROW", false, true, true}});

class Reader {
 public:
  explicit Reader(VrplibRecords records) : records_(std::move(records)) {}

  absl::StatusOr<ProblemSpec> Read() {
    ZR_RETURN_IF_ERROR(CheckSupport());
    ZR_ASSIGN_OR_RETURN(size_, Count("DIMENSION", 0, kMaxLocations));
    ProblemSpec spec{.kind = ProblemKind::kFleet, .ignore_waiting = true, .goal = Goal::kLeastTime};
    ZR_ASSIGN_OR_RETURN(spec.travel_times,
                        Word("EDGE_WEIGHT_TYPE") == "EXPLICIT" ? ReadMatrix() : MeasureDistances());
    ZR_ASSIGN_OR_RETURN(const Location depot, ReadDepot());
    ZR_ASSIGN_OR_RETURN(const double service, Number("SERVICE_TIME", 0));
    ZR_ASSIGN_OR_RETURN(const Rows services, ByNode("SERVICE_TIME_SECTION", {service}));
    ZR_ASSIGN_OR_RETURN(const Rows loads, ByNode("DEMAND_SECTION", {0}));
    ZR_ASSIGN_OR_RETURN(const Rows windows, ByNode("TIME_WINDOW_SECTION", {-kInfinity, kInfinity}));
    if (Has("CAPACITY") && !Has("DEMAND_SECTION"))
      return InvalidArgumentError("has a CAPACITY but no DEMAND_SECTION");
    if (Word("TYPE").ends_with("TW") && !Has("TIME_WINDOW_SECTION"))
      return InvalidArgumentError("has no TIME_WINDOW_SECTION, which its TYPE calls for");
    if (Word("TYPE").find("CVRP") != std::string::npos && !Has("CAPACITY"))
      return InvalidArgumentError("has no CAPACITY, which its TYPE calls for");
    for (const Location node : Sequence<Location>(size_)) {
      if (node == depot) continue;
      spec.stops.push_back({.id = StrCat(node + 1),
                            .location = node,
                            .service_seconds = services[node][0],
                            .window = {windows[node][0], windows[node][1]},
                            .load = loads[node][0],
                            .required = true});
    }
    ZR_ASSIGN_OR_RETURN(spec.vehicles, ReadVehicles(depot, windows[depot]));
    return spec;
  }

 private:
  bool Has(const std::string& name) const {
    return records_.specifications.contains(name) || records_.sections.contains(name);
  }

  // In upper case, and empty if it is absent.
  std::string Word(const std::string& name) const {
    const auto found = records_.specifications.find(name);
    return found == records_.specifications.end() ? "" : absl::AsciiStrToUpper(found->second);
  }

  absl::StatusOr<double> Number(const std::string& name, double absent) const {
    if (!Has(name)) return absent;
    double value = 0;
    if (absl::SimpleAtod(Word(name), &value) && std::isfinite(value) && value >= 0) return value;
    return InvalidArgumentError(
        StrCat(name, " is ", Quoted(Word(name)), ", but must be a number that is not negative"));
  }

  absl::StatusOr<int> Count(const std::string& name, int absent, int most) const {
    ZR_ASSIGN_OR_RETURN(const double value, Number(name, absent));
    if (value >= 1 && value <= most && value == std::floor(value)) return static_cast<int>(value);
    return InvalidArgumentError(StrCat(name, " must be a whole number from 1 to ", most));
  }

  absl::Status CheckSupport() const {
    std::vector<std::string> unknown;
    const auto check = [&](const auto& named) {
      for (const auto& [name, content] : named) {
        if (std::ranges::count(kKnownNames, name) == 0) unknown.push_back(Quoted(name));
      }
    };
    check(records_.specifications);
    check(records_.sections);
    if (std::ranges::count(kKnownTypes, Word("TYPE")) == 0)
      unknown.push_back(StrCat("the TYPE ", Quoted(Word("TYPE"))));
    if (unknown.empty()) return absl::OkStatus();
    constexpr size_t kMostNamed = 10;
    unknown.resize(std::min(unknown.size(), kMostNamed));
    return InvalidArgumentError(
        StrCat("has what is not supported: ", absl::StrJoin(unknown, ", ")));
  }

  // The cells that follow each node's number. Without the section, each node has `absent`.
  absl::StatusOr<Rows> ByNode(const std::string& name, const std::vector<double>& absent) const {
    if (!Has(name)) return Rows(size_, absent);
    Rows rows(size_);
    for (const auto& [line, cells] : SectionOf(name)) {
      const auto fault = [&](const auto&... words) {
        return InvalidArgumentError(StrCat("line ", line, ": ", words...));
      };
      if (cells.size() != absent.size() + 1) {
        return fault("has ", cells.size(), " cells, but a row of ", name, " has ",
                     absent.size() + 1);
      }
      if (!IsNode(cells[0])) return fault("the node must be a whole number from 1 to ", size_);
      std::vector<double>& row = rows[static_cast<int>(cells[0]) - 1];
      if (!row.empty()) return fault("node ", cells[0], " is given twice");
      row.assign(cells.begin() + 1, cells.end());
    }
    const auto missing = std::ranges::find_if(rows, &std::vector<double>::empty);
    if (missing == rows.end()) return rows;
    return InvalidArgumentError(StrCat(name, " has no row for node ", missing - rows.begin() + 1));
  }

  std::span<const VrplibRecords::Row> SectionOf(const std::string& name) const {
    const auto found = records_.sections.find(name);
    if (found == records_.sections.end()) return {};
    return found->second;
  }

  std::vector<double> CellsOf(const std::string& name) const {
    std::vector<double> all;
    for (const auto& row : SectionOf(name))
      all.insert(all.end(), row.cells.begin(), row.cells.end());
    return all;
  }

  bool IsNode(double number) const {
    return number >= 1 && number <= size_ && number == std::floor(number);
  }

  absl::StatusOr<Location> ReadDepot() const {
    std::vector<double> depots = CellsOf("DEPOT_SECTION");
    std::erase(depots, -1);
    if (depots.empty()) return Location{0};
    if (depots.size() == 1 && IsNode(depots[0])) return Location{static_cast<int>(depots[0]) - 1};
    return InvalidArgumentError(StrCat("DEPOT_SECTION must name one node, from 1 to ", size_));
  }

  // Rounds as the published best plans of each family of instances do.
  absl::StatusOr<TravelMatrix> MeasureDistances() const {
    const std::string type = Word("EDGE_WEIGHT_TYPE");
    if (type != "EUC_2D" && type != "CEIL_2D" && type != "EXACT_2D") {
      return InvalidArgumentError(StrCat("EDGE_WEIGHT_TYPE is ", Quoted(type),
                                         ", but must be EUC_2D, CEIL_2D, EXACT_2D or EXPLICIT"));
    }
    if (!Has("NODE_COORD_SECTION")) return InvalidArgumentError("has no NODE_COORD_SECTION");
    ZR_ASSIGN_OR_RETURN(const Rows rows, ByNode("NODE_COORD_SECTION", {0, 0}));
    std::vector<Point> points;
    bool are_whole = true;
    for (const std::vector<double>& row : rows) {
      points.push_back({row[0], row[1]});
      are_whole &= row[0] == std::floor(row[0]) && row[1] == std::floor(row[1]);
    }
    TravelMatrix matrix = EuclideanMatrix(points);
    const bool is_timed = Has("TIME_WINDOW_SECTION");
    const bool rounds_up = type == "CEIL_2D";
    if (type == "EXACT_2D" || (!rounds_up && !are_whole)) return matrix;
    for (double& cell : matrix.seconds) {
      if (rounds_up) {
        cell = std::ceil(cell);
      } else {
        cell = is_timed ? std::floor(10 * cell) / 10 : std::round(cell);
      }
    }
    return matrix;
  }

  absl::StatusOr<TravelMatrix> ReadMatrix() const {
    const std::string name = Word("EDGE_WEIGHT_FORMAT");
    const auto* const format = std::ranges::find(kMatrixFormats, name, &MatrixFormat::name);
    if (format == kMatrixFormats.end()) {
      return InvalidArgumentError(StrCat(
          "EDGE_WEIGHT_FORMAT is ", Quoted(name),
          ", but must be FULL_MATRIX, LOWER_ROW, LOWER_DIAG_ROW, UPPER_ROW or UPPER_DIAG_ROW"));
    }
    const std::vector<double> cells = CellsOf("EDGE_WEIGHT_SECTION");
    const bool is_full = format->below && format->above;
    const int wanted = size_ * (size_ - 1) / (is_full ? 1 : 2) + (format->diagonal ? size_ : 0);
    if (Size(cells) != wanted) {
      return InvalidArgumentError(StrCat("EDGE_WEIGHT_SECTION has ", cells.size(), " numbers, but ",
                                         name, " needs ", wanted, " for ", size_, " nodes"));
    }
    Grid<double> times(size_, size_);
    auto cell = cells.begin();
    for (int from = 0; from < size_; ++from) {
      for (int to = 0; to < size_; ++to) {
        const bool off_diagonal = to < from ? format->below : format->above;
        if (!(to == from ? format->diagonal : off_diagonal)) continue;
        times(from, to) = *cell++;
        if (!is_full) times(to, from) = times(from, to);
      }
    }
    return TravelMatrix{size_, {times.cells().begin(), times.cells().end()}};
  }

  absl::StatusOr<std::vector<Vehicle>> ReadVehicles(Location depot,
                                                    const std::vector<double>& hours) const {
    const int enough =
        Word("TYPE").find("TSP") != std::string::npos ? 1 : std::clamp(size_ - 1, 1, kMaxVehicles);
    // Some files allow a vehicle for each stop, to say that there is no limit.
    ZR_ASSIGN_OR_RETURN(const int count, Count("VEHICLES", enough, 1'000'000));
    Vehicle vehicle{.start_location = depot, .latest_end_seconds = hours[1]};
    if (hours[0] > -kInfinity) vehicle.departure_seconds = hours[0];
    ZR_ASSIGN_OR_RETURN(vehicle.capacity, Number("CAPACITY", kInfinity));
    ZR_ASSIGN_OR_RETURN(vehicle.shift_seconds, Number("DISTANCE", kMaxDurationSeconds));
    std::vector<Vehicle> vehicles(std::min(count, kMaxVehicles), vehicle);
    for (int index = 0; index < Size(vehicles); ++index) vehicles[index].id = StrCat(index + 1);
    return vehicles;
  }

  VrplibRecords records_;
  int size_ = 0;
};

}  // namespace

absl::StatusOr<ProblemSpec> ParseVrplibFile(std::string_view text) {
  ZR_ASSIGN_OR_RETURN(VrplibRecords records, ParseVrplibRecords(text));
  return Reader(std::move(records)).Read();
}

bool SeemsVrplibFile(std::string_view text) {
  static const LazyRE2 kDimension = {R"((?i)(^|[\r\n])[ \t;,"]*DIMENSION[ \t;,":]+\d)"};
  static const LazyRE2 kSection = {R"((?i)[\r\n][ \t;,"]*(NODE_COORD|EDGE_WEIGHT|DEMAND)_SECTION)"};
  return RE2::PartialMatch(text, *kDimension) && RE2::PartialMatch(text, *kSection);
}

}  // namespace zoneroute
