#pragma once

#include <string_view>

#include "absl/status/statusor.h"

#include "core/policy/networks/device.h"

namespace zoneroute {

struct DeviceChoice {
  Device device = Device::kCpu;
  bool has_unusable_gpu = false;  // The host has a GPU, or should have, and it goes unused.
};

// As SelectDevice, but logs why "auto" falls back to the CPU. That is an error if the process can
// see NVIDIA's driver, or if `expect_gpu` is set.
absl::StatusOr<DeviceChoice> ChooseDevice(std::string_view name, bool expect_gpu);

}  // namespace zoneroute
