// The files that the client plans from.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/log/absl_check.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/model/problem.h"
#include "io/benchmarks/orienteering_file.h"
#include "io/benchmarks/vrplib_file.h"
#include "io/cells/amounts.h"
#include "io/fleet/saved_plan.h"
#include "io/matrix/matrix_file.h"
#include "io/problem/table_problem.h"
#include "io/problem/vroom_file.h"
#include "io/stops/driven_order.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace zoneroute::fuzz {
namespace {

std::optional<std::string> AsText(std::string_view bytes) {
  absl::StatusOr<std::string> text = ReadText(Save("file", bytes), "UTF-8");
  return Accepted(text) ? std::optional(*std::move(text)) : std::nullopt;
}

void CheckSquare(const TravelMatrix& matrix) {
  ABSL_CHECK_EQ(Size(matrix.seconds), matrix.estimate ? 0 : matrix.size * matrix.size);
}

// As the server will, and with its refusal put in the file's terms.
bool Validate(const ImportedProblem& imported) {
  CheckSquare(imported.spec.travel_times);
  for (const std::string& notice : imported.annotations.notices)
    ABSL_CHECK_EQ(notice, Printable(notice));
  if (auto route = AsOneRoute(imported.spec); Accepted(route))
    Accepted(Problem::Create(*std::move(route)));
  const absl::Status team = Problem::Create(imported.spec).status();
  return Accepted(team) ||
         Accepted(absl::Status(team.code(), imported.origins.Translate(team.message())));
}

}  // namespace

bool StopTable(std::string_view input) {
  const std::optional<std::string> text = AsText(input);
  if (!text) return false;
  const std::vector<std::string> parts = Parts(*text, 5);
  std::optional<MatrixFile> matrix;
  if (!parts[1].empty()) {
    absl::StatusOr<MatrixFile> parsed = ParseMatrixFile(parts[1], std::nullopt);
    if (!Accepted(parsed)) return false;
    matrix = *std::move(parsed);
  }
  StopTableOptions options{.use = {.has_matrix = matrix.has_value()}};
  if (const auto moment = ParseMoment(parts[4], DateOrder::kDayFirst); moment.ok())
    options.departure = *moment;

  const TripOptions route{.start = parts[2], .end = parts[3]};
  const TripOptions team{
      .start = parts[2], .open_end = true, .vehicle_count = 2, .shift_seconds = 900};
  bool accepted = false;
  for (TripOptions trip : {route, team}) {
    options.use.for_team = trip.vehicle_count.has_value();
    auto table = ParseStopTable(parts[0], options);
    if (!Accepted(table)) continue;
    if (std::ranges::any_of(table->rows, [](const StopRow& row) { return row.stop.load > 0; }))
      trip.capacity = 9;
    if (const auto imported = ImportTable(*std::move(table), matrix, trip); Accepted(imported))
      accepted |= Validate(*imported);
  }
  return accepted;
}

bool Fleet(std::string_view input) {
  const std::optional<std::string> text = AsText(input);
  if (!text) return false;
  const std::vector<std::string> parts = Parts(*text, 3);
  const absl::StatusOr<FleetTable> fleet = ParseFleetTable(parts[0], {});
  auto table = ParseStopTable(parts[1], {.use = {.for_team = true}});
  if (!Accepted(fleet) || !Accepted(table) || !Accepted(ParseSavedPlan(parts[2]))) return false;
  const auto imported =
      ImportTable(*std::move(table), std::nullopt, {.vehicle_count = 1, .fleet = *fleet});
  return Accepted(imported) && Validate(*imported);
}

bool Matrix(std::string_view input) {
  const std::optional<std::string> text = AsText(input);
  if (!text) return false;
  bool accepted = false;
  for (const std::optional<double> unit : {std::optional<double>(), std::optional(kMinute)}) {
    const absl::StatusOr<MatrixFile> matrix = ParseMatrixFile(*text, unit);
    if (!Accepted(matrix)) continue;
    CheckSquare(matrix->times);
    ABSL_CHECK(matrix->labels.empty() || Size(matrix->labels) == matrix->times.size);
    ABSL_CHECK(matrix->waypoints.empty() || Size(matrix->waypoints) == matrix->times.size);
    accepted = true;
  }
  return accepted;
}

bool Vroom(std::string_view input) {
  const std::optional<std::string> text = AsText(input);
  if (!text || !SeemsVroom(*text)) return false;
  const absl::StatusOr<ImportedProblem> imported = ParseVroomFile(*text, std::nullopt);
  return Accepted(imported) && Validate(*imported);
}

bool Orienteering(std::string_view input) {
  const std::optional<std::string> text = AsText(input);
  if (!text || !SeemsOrienteeringFile(*text)) return false;
  const absl::StatusOr<ProblemSpec> spec = ParseOrienteeringFile(*text);
  return Accepted(spec) && Validate({*spec});
}

bool Vrplib(std::string_view input) {
  const std::optional<std::string> text = AsText(input);
  if (!text || !SeemsVrplibFile(*text)) return false;
  const absl::StatusOr<ProblemSpec> spec = ParseVrplibFile(*text);
  return Accepted(spec) && Validate({*spec});
}

bool DrivenOrder(std::string_view input) {
  const std::optional<std::string> text = AsText(input);
  if (!text) return false;
  const std::vector<std::string> ids = {"a", "B", "3", "d e"};
  const auto order = ParseDrivenOrder(*text, TableOptions(), ids);
  if (Accepted(order)) ABSL_CHECK(std::ranges::is_permutation(*order, ids));
  return order.ok();
}

}  // namespace zoneroute::fuzz
