#pragma once

#include <vector>

#include "core/policy/networks/torch_support.h"

namespace zoneroute {

// From [B, N, 3 * D] to the queries, keys and values, each [B, heads, N, D / heads].
inline std::vector<Tensor> SplitHeads(const Tensor& projected, int heads) {
  return projected.unflatten(2, {3, heads, -1}).permute({2, 0, 3, 1, 4}).unbind();
}

}  // namespace zoneroute
