#include "client/example_command.h"

#include <iostream>

#include "client/proto_json.h"
#include "client/request_builder.h"
#include "core/base/status_macros.h"
#include "core/training/route_generator.h"

namespace zoneroute {

absl::Status RunExample(int stop_count, int vehicle_count, uint64_t seed) {
  ZR_ASSIGN_OR_RETURN(const std::string json,
                      vehicle_count > 0
                          ? ToProtoJson(ToRequest(GenerateBusyDay(stop_count, vehicle_count, seed)))
                          : ToProtoJson(ToRequest(GenerateRoute(stop_count, seed))));
  std::cout << json;
  return absl::OkStatus();
}

}  // namespace zoneroute
