#include "server/device/device_choice.h"

#include "absl/log/absl_log.h"

#include "core/base/files.h"
#include "core/base/status.h"

namespace zoneroute {

absl::StatusOr<DeviceChoice> ChooseDevice(std::string_view name, bool expect_gpu) {
  if (name != "auto") {
    ZR_ASSIGN_OR_RETURN(const Device device, SelectDevice(name));
    return DeviceChoice{device};
  }
  const absl::Status cuda = SelectDevice("cuda").status();
  if (cuda.ok()) return DeviceChoice{Device::kCuda};
  // A container has this file only if it was given a GPU.
  const bool has_gpu = expect_gpu || Exists("/dev/nvidiactl");
  ABSL_LOG(LEVEL(has_gpu ? absl::LogSeverity::kError : absl::LogSeverity::kInfo))
      << "Policies run on the CPU; " << cuda.message();
  return DeviceChoice{Device::kCpu, has_gpu};
}

}  // namespace zoneroute
