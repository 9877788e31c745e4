#include "core/policy/networks/weights.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

#include "core/base/status.h"

namespace zoneroute {

StoredTensor Store(const Tensor& tensor) {
  const Tensor host = tensor.detach().cpu().contiguous();
  return {std::string(DtypeOf<float>()),
          host.sizes().vec(),
          {static_cast<const char*>(host.const_data_ptr()), host.nbytes()}};
}

absl::Status Restore(const StoredTensors& tensors, std::string_view name, const Tensor& target) {
  ZR_ASSIGN_OR_RETURN(const StoredTensor* stored, FindTensor(tensors, name, DtypeOf<float>()));
  if (stored->shape != target.sizes()) {
    return DamagedTensor(name, absl::StrCat("has the shape [", absl::StrJoin(stored->shape, ", "),
                                            "], not [", absl::StrJoin(target.sizes(), ", "), "]"));
  }
  const Tensor host = torch::empty(target.sizes());
  stored->bytes.copy(static_cast<char*>(host.data_ptr()), host.nbytes());
  if (!host.isfinite().all().item<bool>()) return DamagedTensor(name, "holds a NaN or an infinity");
  target.detach().copy_(host);
  return absl::OkStatus();
}

StoredTensors StoreWeights(const torch::nn::Module& module) {
  StoredTensors tensors;
  for (const auto& parameter : module.named_parameters()) {
    tensors[parameter.key()] = Store(parameter.value());
  }
  return tensors;
}

absl::Status LoadOnto(Device device, const StoredTensors& tensors, torch::nn::Module& module) {
  const auto parameters = module.named_parameters();
  for (const auto& parameter : parameters) {
    ZR_RETURN_IF_ERROR(Restore(tensors, parameter.key(), parameter.value()));
  }
  for (const auto& [name, tensor] : tensors) {
    if (!parameters.contains(name)) return DamagedTensor(name, "is not part of the network");
  }
  try {
    module.to(ToTorch(device));
  } catch (const c10::Error& error) {
    return absl::InternalError(error.what_without_backtrace());
  }
  return absl::OkStatus();
}

}  // namespace zoneroute
