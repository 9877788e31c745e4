#include "client/team_command.h"

#include <iostream>
#include <string>

#include "absl/strings/ascii.h"

#include "client/proto_json.h"
#include "client/request_builder.h"
#include "client/team_table.h"
#include "core/base/files.h"
#include "core/base/status_macros.h"
#include "core/formats/orienteering_file.h"

namespace zoneroute {
namespace {

absl::StatusOr<v1::PlanTeamRequest> ParseRequest(std::string_view text, bool named_json) {
  if (named_json || absl::StripLeadingAsciiWhitespace(text).starts_with('{')) {
    v1::PlanTeamRequest request;
    ZR_RETURN_IF_ERROR(ParseProtoJson(text, request));
    return request;
  }
  ZR_ASSIGN_OR_RETURN(const TeamSpec spec, ParseOrienteeringFile(text));
  return ToRequest(spec);
}

void Apply(const TeamOverrides& overrides, v1::PlanTeamRequest& request) {
  if (overrides.method == v1::TEAM_METHOD_SEARCH) {
    request.clear_policy();
    request.clear_sample_count();
  }
  if (overrides.time_limit_seconds) request.set_time_limit_seconds(*overrides.time_limit_seconds);
  if (overrides.method) request.set_method(*overrides.method);
  if (overrides.policy) request.set_policy(*overrides.policy);
  if (overrides.sample_count) request.set_sample_count(*overrides.sample_count);
}

}  // namespace

absl::Status RunTeam(const Connection& connection, const std::filesystem::path& file,
                     const TeamOverrides& overrides, bool as_json) {
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadRequestFile(file));
  ZR_ASSIGN_OR_RETURN(v1::PlanTeamRequest request,
                      InFile(file, ParseRequest(text, file.extension() == ".json")));
  Apply(overrides, request);
  ZR_ASSIGN_OR_RETURN(const v1::PlanTeamResponse response, connection.PlanTeam(request));
  if (as_json) return PrintProtoJson(response);
  if (request.validate_only()) {
    std::cout << "The request is valid.\n";
  } else {
    PrintTeamTable(response, std::cout);
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
