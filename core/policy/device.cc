#include "core/policy/device.h"

#include "absl/strings/str_cat.h"
#include "torch/cuda.h"

#include "core/base/text.h"
#include "core/policy/torch_support.h"

namespace zoneroute {
namespace {

absl::Status ProbeCuda() {
  if (!at::hasCUDA() && !at::detail::getCUDAHooks().hasCUDART()) {
    return absl::FailedPreconditionError("this program was built against a CPU-only LibTorch");
  }
  if (!torch::cuda::is_available()) {
    return absl::FailedPreconditionError("there is no NVIDIA GPU with a working driver");
  }
  try {
    torch::ones({1}, torch::kCUDA).add(1).cpu();
    return absl::OkStatus();
  } catch (const c10::Error& error) {
    return absl::FailedPreconditionError(
        absl::StrCat("the GPU cannot run LibTorch's kernels: ", error.what_without_backtrace()));
  }
}

}  // namespace

absl::StatusOr<Device> SelectDevice(std::string_view name) {
  at::set_num_threads(1);
  if (name == "cpu") return Device::kCpu;
  if (name != "auto" && name != "cuda") {
    return absl::InvalidArgumentError(
        absl::StrCat("the device is ", Quoted(name), ", but must be auto, cpu or cuda"));
  }
  const absl::Status cuda = ProbeCuda();
  if (cuda.ok()) return Device::kCuda;
  if (name == "auto") return Device::kCpu;
  return absl::FailedPreconditionError(absl::StrCat("cannot use CUDA: ", cuda.message()));
}

}  // namespace zoneroute
