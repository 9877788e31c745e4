#include "client/commands/input.h"

#include <cstdint>
#include <system_error>
#include <type_traits>
#include <utility>

#include "absl/strings/ascii.h"

#include "client/rpc/proto_json.h"
#include "client/rpc/request_builder.h"
#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text_file.h"
#include "io/benchmarks/orienteering_file.h"
#include "io/benchmarks/vrplib_file.h"
#include "io/problem/plausibility.h"
#include "io/problem/vroom_file.h"
#include "io/stops/driven_order.h"
#include "io/text/json_stream.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;

fs::path NameOf(const fs::path& file) { return file == kStandardInput ? "standard input" : file; }

absl::StatusOr<std::string> ReadInput(const fs::path& file, const InputOptions& options) {
  constexpr std::uintmax_t kMostMib = 256;  // Room for the largest matrix as a list of pairs.
  std::error_code no_size;
  if (fs::file_size(file, no_size) > kMostMib << 20 && !no_size) {
    return InFile(
        file, absl::InvalidArgumentError(absl::StrCat("is past the limit of ", kMostMib, " MiB")));
  }
  return ReadText(file, options.table.encoding);
}

absl::StatusOr<ImportedProblem> ReadTable(std::string text, const InputOptions& options,
                                          bool for_team) {
  std::error_code absent;
  const TableUse use{.for_team = for_team,
                     .has_capacity = options.trip.capacity.has_value(),
                     .has_matrix = !options.matrix.empty(),
                     .is_driven_order = fs::equivalent(options.file, options.driven, absent)};
  StopTableOptions table_options{.date_order = options.table.date_order,
                                 .columns = options.table.columns,
                                 .service_unit = options.service_unit,
                                 .window_unit = options.window_unit,
                                 .use = use};
  if (!options.driven.empty() && !use.is_driven_order)
    std::erase_if(table_options.columns.mapped, IsForDrivenOrder);
  if (!options.departure.empty()) {
    const absl::StatusOr<Moment> departure =
        ParseMoment(options.departure, options.table.date_order);
    if (!departure.ok())
      return absl::InvalidArgumentError(
          absl::StrCat("--depart ", Quoted(options.departure), " ", departure.status().message()));
    table_options.departure = *departure;
  }
  const fs::path name = NameOf(options.file);
  ZR_ASSIGN_OR_RETURN(StopTable table,
                      InFile(name, ParseStopTable(std::move(text), table_options)));
  std::optional<MatrixFile> matrix;
  if (use.has_matrix) {
    ZR_ASSIGN_OR_RETURN(const std::string cells, ReadInput(options.matrix, options));
    ZR_ASSIGN_OR_RETURN(
        matrix, InFile(NameOf(options.matrix), ParseMatrixFile(cells, options.trip.matrix_unit)));
  }
  TripOptions trip = options.trip;
  trip.allow_far_stops = options.table.allow_far_stops;
  if (for_team) trip.vehicle_count = trip.vehicle_count.value_or(1);
  return InFile(name, ImportTable(std::move(table), std::move(matrix), trip));
}

template <typename Request>
constexpr bool kIsTeam = std::is_same_v<Request, v1::PlanTeamRequest>;

template <typename Request>
absl::StatusOr<Input<Request>> ToInput(ImportedProblem imported) {
  Input<Request> input{{}, std::move(imported.annotations), std::move(imported.origins)};
  if constexpr (kIsTeam<Request>) {
    input.request = ToTeamRequest(imported.spec);
  } else {
    ZR_ASSIGN_OR_RETURN(const ProblemSpec spec, AsOneRoute(std::move(imported.spec)));
    input.request = ToRouteRequest(spec);
  }
  return input;
}

// A file that holds the whole problem.
template <typename Request>
absl::StatusOr<Input<Request>> ParseWhole(std::string_view text, bool is_json,
                                          const InputOptions& options) {
  if (!options.table_flag.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("is a whole request, but ", options.table_flag, " is for a table of stops"));
  }
  if (!is_json) {
    ZR_ASSIGN_OR_RETURN(ProblemSpec spec, SeemsVrplibFile(text) ? ParseVrplibFile(text)
                                                                : ParseOrienteeringFile(text));
    return ToInput<Request>({std::move(spec)});
  }
  if (SeemsVroom(text)) {
    ZR_ASSIGN_OR_RETURN(ImportedProblem imported, ParseVroomFile(text, options.trip.km_per_hour));
    if (!options.table.allow_far_stops) ZR_RETURN_IF_ERROR(CheckPositions(imported));
    return ToInput<Request>(std::move(imported));
  }
  Input<Request> input;
  ZR_RETURN_IF_ERROR(ParseProtoJson(text, input.request));
  return input;
}

template <typename Request>
absl::StatusOr<Input<Request>> Read(const InputOptions& options) {
  const fs::path name = NameOf(options.file);
  const std::string ending = absl::AsciiStrToLower(options.file.extension().string());
  if (ending.starts_with(".xls") || ending == ".ods")
    return InFile(name, absl::InvalidArgumentError("is a workbook; save its sheet as CSV"));
  ZR_ASSIGN_OR_RETURN(std::string text, ReadInput(options.file, options));
  if (absl::StripAsciiWhitespace(text).empty())
    return InFile(name, absl::InvalidArgumentError("is empty"));
  const bool is_json = SeemsJson(text) || ending == ".json";
  const bool is_instance = !is_json && (SeemsVrplibFile(text) || SeemsOrienteeringFile(text));
  if (is_instance && !kIsTeam<Request>)
    return InFile(name, absl::InvalidArgumentError("is a fleet's problem; use `zoneroute team`"));
  if (is_json || is_instance) return InFile(name, ParseWhole<Request>(text, is_json, options));
  ZR_ASSIGN_OR_RETURN(ImportedProblem imported,
                      ReadTable(std::move(text), options, kIsTeam<Request>));
  return InFile(name, ToInput<Request>(std::move(imported)));
}

}  // namespace

absl::StatusOr<Input<v1::PlanRouteRequest>> ReadRouteInput(const InputOptions& options) {
  return Read<v1::PlanRouteRequest>(options);
}

absl::StatusOr<Input<v1::PlanTeamRequest>> ReadTeamInput(const InputOptions& options) {
  return Read<v1::PlanTeamRequest>(options);
}

absl::StatusOr<std::vector<std::string>> ReadDrivenOrder(const InputOptions& options,
                                                         const v1::PlanRouteRequest& request) {
  std::vector<std::string> ids;
  for (const v1::Stop& stop : request.stops()) ids.push_back(stop.id());
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadInput(options.driven, options));
  return InFile(NameOf(options.driven), ParseDrivenOrder(text, options.table, ids));
}

absl::Status PointInto(const fs::path& file, const Origins& origins, const absl::Status& status) {
  if (!absl::IsInvalidArgument(status) && !absl::IsFailedPrecondition(status)) return status;
  return InFile(NameOf(file), absl::Status(status.code(), origins.Translate(status.message())));
}

}  // namespace zoneroute
