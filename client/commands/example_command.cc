#include "client/commands/example_command.h"

#include <iostream>

#include "client/rpc/proto_json.h"
#include "client/rpc/request_builder.h"
#include "core/base/status.h"
#include "core/synthetic/route_generator.h"

namespace zoneroute {

absl::Status RunExample(int stop_count, int vehicle_count, uint64_t seed) {
  ZR_ASSIGN_OR_RETURN(
      const std::string json,
      vehicle_count > 0
          ? ToProtoJson(ToTeamRequest(GenerateBusyDay(stop_count, vehicle_count, seed)))
          : ToProtoJson(ToRouteRequest(GenerateRoute(stop_count, seed))));
  std::cout << json;
  return absl::OkStatus();
}

}  // namespace zoneroute
