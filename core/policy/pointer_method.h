#pragma once

#include <memory>

#include "absl/status/statusor.h"

#include "core/policy/checkpoint/checkpoint.h"
#include "core/policy/networks/device.h"
#include "core/policy/zone_method.h"

namespace zoneroute {

absl::StatusOr<std::shared_ptr<const ZoneMethod>> LoadPointerMethod(const Checkpoint& checkpoint,
                                                                    Device device);

}  // namespace zoneroute
