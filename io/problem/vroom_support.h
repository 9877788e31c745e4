#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "io/text/json_stream.h"

namespace zoneroute {

// The parts of VROOM's input that decide its answer, where the input offers several.
struct VroomSelection {
  const JsonValue* durations = nullptr;  // Of the vehicles' profile. Null if there is no matrix.
  std::string durations_path;
  int dimension = 0;  // The entry of each amount whose capacity can be reached.
  bool loads_are_pickups = false;
  std::vector<std::string> unknown_keys;  // Quoted. VROOM ignores them too.
};

// Fails if the input uses features that zoneroute lacks, and names them all. A key that cannot
// change the answer to this input is accepted, such as skills that every vehicle has. Values of the
// wrong type are left for the reader to refuse.
absl::StatusOr<VroomSelection> CheckVroomSupport(const JsonValue& input);

// "delivery", or the deprecated "amount", which VROOM reads only from a job with neither a delivery
// nor a pickup.
std::string_view DeliveryKeyOf(const JsonValue& job);

}  // namespace zoneroute
