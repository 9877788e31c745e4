#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/model/second_stage.h"

namespace zoneroute {

enum class RecurrentCell : uint8_t { kLstm, kGru };

// As flags and manifests spell them.
inline constexpr std::array<std::pair<std::string_view, RecurrentCell>, 2> kRecurrentCells = {{
    {"lstm", RecurrentCell::kLstm},
    {"gru", RecurrentCell::kGru},
}};

// A policy by the method of Lin's thesis (2023). The defaults are those that it recommends.
struct ThesisDesign {
  static constexpr int kMostWidth = 1024;
  static constexpr int kMostLayers = 8;

  int width = 256;
  int layers = 2;
  RecurrentCell cell = RecurrentCell::kGru;
  SecondStage second_stage = SecondStage::kThreeOpt;
};

}  // namespace zoneroute
