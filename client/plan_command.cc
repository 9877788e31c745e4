#include "client/plan_command.h"

#include <iostream>

#include "client/proto_json.h"
#include "client/route_table.h"
#include "core/base/files.h"
#include "core/base/status_macros.h"

namespace zoneroute {

absl::Status RunPlan(const Connection& connection, const std::filesystem::path& file,
                     bool as_json) {
  v1::PlanRouteRequest request;
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadRequestFile(file));
  ZR_RETURN_IF_ERROR(InFile(file, ParseProtoJson(text, request)));
  ZR_ASSIGN_OR_RETURN(const v1::PlanRouteResponse response, connection.PlanRoute(request));
  if (as_json) return PrintProtoJson(response);
  if (request.validate_only()) {
    std::cout << "The request is valid.\n";
  } else {
    PrintRouteTable(request, response, std::cout);
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
