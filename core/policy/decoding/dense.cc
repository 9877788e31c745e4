#include "core/policy/decoding/dense.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "core/base/ranges.h"
#include "core/base/vectorised.h"

namespace zoneroute {
namespace {

// The sums of one tile fill half of AVX2's registers.
constexpr int kLanes = 8;
constexpr int kPanelWidth = 2 * kLanes;
constexpr int kTileRows = 4;

using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using Tile = std::array<std::array<float, kPanelWidth>, kTileRows>;

ZR_VECTORISED void MultiplyTile(const std::array<const float*, kTileRows>& rows, int inputs,
                                const float* panel, Tile& tile) {
  Lanes low;
  Lanes high;
  const auto read_next = [&] {
    std::memcpy(&low, panel, sizeof(low));
    std::memcpy(&high, panel + kLanes, sizeof(high));
    panel += kPanelWidth;
  };
  read_next();
  struct Sums {
    Lanes low, high;
  };
  std::array<Sums, kTileRows> sums;
  sums.fill({low, high});
  for (int input = 0; input < inputs; ++input) {
    read_next();
    for (int row = 0; row < kTileRows; ++row) {
      sums[row].low += rows[row][input] * low;
      sums[row].high += rows[row][input] * high;
    }
  }
  std::memcpy(tile.data(), sums.data(), sizeof(tile));
}

}  // namespace

Dense::Dense(std::span<const float> weights, std::span<const float> bias)
    : inputs_(Size(weights) / Size(bias)), outputs_(Size(bias)) {
  for (int first = 0; first < outputs_; first += kPanelWidth) {
    for (int input = -1; input < inputs_; ++input) {
      for (int output = first; output < first + kPanelWidth; ++output) {
        float& cell = panels_.emplace_back();
        if (output < outputs_) cell = input < 0 ? bias[output] : weights[output * inputs_ + input];
      }
    }
  }
}

void Dense::Apply(std::span<const float> in, std::vector<float>& out) const {
  const size_t row_count = in.size() / inputs_;
  out.resize(row_count * outputs_);
  for (size_t top = 0; top < row_count; top += kTileRows) {
    const size_t height = std::min<size_t>(kTileRows, row_count - top);
    std::array<const float*, kTileRows> rows;  // A short tile repeats its last row.
    for (size_t row = 0; row < kTileRows; ++row) {
      rows[row] = &in[(top + std::min(row, height - 1)) * inputs_];
    }
    for (int first = 0; first < outputs_; first += kPanelWidth) {
      Tile tile;
      MultiplyTile(rows, inputs_, &panels_[static_cast<size_t>(first) * (inputs_ + 1)], tile);
      for (size_t row = 0; row < height; ++row) {
        float* const target = &out[(top + row) * outputs_ + first];
        if (outputs_ - first >= kPanelWidth) {  // A fixed length is copied without a call.
          std::memcpy(target, tile[row].data(), sizeof(tile[row]));
        } else {
          std::copy_n(tile[row].begin(), outputs_ - first, target);
        }
      }
    }
  }
}

}  // namespace zoneroute
