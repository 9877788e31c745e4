#pragma once

// The part of LibTorch that the project uses, precompiled. Only files that run the network may
// include this; every other header stays free of Torch.

#include <span>

#include "ATen/Parallel.h"
#include "torch/nn/module.h"
#include "torch/nn/modules/linear.h"
#include "torch/nn/modules/normalization.h"
#include "torch/nn/modules/rnn.h"
#include "torch/types.h"
#include "torch/utils.h"

#include "core/base/grid.h"
#include "core/policy/networks/device.h"

namespace zoneroute {

using torch::Tensor;

inline torch::Device ToTorch(Device device) {
  return device == Device::kCuda ? torch::kCUDA : torch::kCPU;
}

// Shares the table's cells, and must not be written to.
inline Tensor ViewOf(const Grid<float>& table, torch::IntArrayRef shape) {
  return torch::from_blob(const_cast<float*>(table.cells().data()), shape);
}

// Of a contiguous tensor on the CPU.
inline std::span<const float> CellsOf(const Tensor& tensor) {
  return {tensor.const_data_ptr<float>(), static_cast<size_t>(tensor.numel())};
}

// Hold one around inference. Both settings belong to the thread, and work may move between threads.
class InferenceScope {
 public:
  InferenceScope() { at::internal::lazy_init_num_threads(); }

 private:
  c10::InferenceMode mode_;
};

}  // namespace zoneroute
