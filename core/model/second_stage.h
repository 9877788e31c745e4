#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace zoneroute {

// How the thesis's method orders the stops of one zone, alone and from a random order.
enum class SecondStage : uint8_t { kTwoOpt, kThreeOpt, kRandom, kExhaustive };

// As flags and manifests spell them.
inline constexpr std::array<std::pair<std::string_view, SecondStage>, 4> kSecondStages = {{
    {"2-opt", SecondStage::kTwoOpt},
    {"3-opt", SecondStage::kThreeOpt},
    {"random", SecondStage::kRandom},
    {"exhaustive", SecondStage::kExhaustive},
}};

}  // namespace zoneroute
