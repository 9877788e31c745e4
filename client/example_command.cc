#include "client/example_command.h"

#include "client/proto_json.h"
#include "client/request_builder.h"
#include "core/training/route_generator.h"

namespace zoneroute {

absl::Status RunExample(int stop_count, int vehicle_count, uint64_t seed) {
  if (vehicle_count > 0)
    return PrintProtoJson(ToRequest(GenerateBusyDay(stop_count, vehicle_count, seed)));
  return PrintProtoJson(ToRequest(GenerateRoute(stop_count, seed)));
}

}  // namespace zoneroute
