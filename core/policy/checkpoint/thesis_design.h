#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace zoneroute {

enum class RecurrentCell : uint8_t { kLstm, kGru };

// As flags and manifests spell them.
inline constexpr std::array<std::pair<std::string_view, RecurrentCell>, 2> kRecurrentCells = {{
    {"lstm", RecurrentCell::kLstm},
    {"gru", RecurrentCell::kGru},
}};

// How the stops of one zone are ordered, alone and from a random order.
enum class SecondStage : uint8_t { kTwoOpt, kThreeOpt, kRandom, kExhaustive };

inline constexpr std::array<std::pair<std::string_view, SecondStage>, 4> kSecondStages = {{
    {"2-opt", SecondStage::kTwoOpt},
    {"3-opt", SecondStage::kThreeOpt},
    {"random", SecondStage::kRandom},
    {"exhaustive", SecondStage::kExhaustive},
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
