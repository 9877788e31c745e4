#pragma once

#include <string_view>

#include "core/base/grid.h"
#include "core/policy/features/history.h"
#include "core/policy/features/zone_graph.h"
#include "core/policy/features/zone_id_scheme.h"

namespace zoneroute {

// Names the columns below in checkpoints. Weights mean nothing under any other set.
inline constexpr std::string_view kFeatureSet = "zones-2";

// The columns that come from one source of knowledge. All zeros means that it has nothing to say,
// so training can blank a block to teach the network to do without.
struct FeatureBlock {
  int first = 0;
  int width = 0;

  constexpr int end() const { return first + width; }
};

struct FeatureLayout {
  constexpr FeatureLayout(int travel_width, int id_width, int id_history_width, int place_width)
      : travel{0, travel_width},
        ids{travel.end(), id_width},
        id_history{ids.end(), id_history_width},
        place_history{id_history.end(), place_width} {}

  constexpr int width() const { return place_history.end(); }

  FeatureBlock travel;
  FeatureBlock ids;
  FeatureBlock id_history;
  FeatureBlock place_history;
};

inline constexpr FeatureLayout kPairLayout(10, 4 + 4 * kMaxIdFields,
                                           (5 + kScopeCount) * kLevelCount, 4);
inline constexpr FeatureLayout kNodeLayout(13, 1 + 2 * kLevelCount, 3 * kLevelCount, 2);

// The pair columns that are 1 for two different nodes in one block, and in one district.
inline constexpr int kSameBlockColumn = kPairLayout.ids.first + kBlockLevel;
inline constexpr int kSameDistrictColumn = kPairLayout.ids.first + kDistrictLevel;

// The network's input for one graph. Every value is finite and of the order of 1.
struct Features {
  int size() const { return nodes.rows(); }

  Grid<float> nodes;
  Grid<float> pairs;  // Row from * size() + to.
};

// The one feature extractor, for training and serving alike. O(nodes^3), with a tiny constant on
// the last factor.
Features ComputeFeatures(const ZoneGraph& graph, const ZoneIdScheme& scheme,
                         const History& history);

}  // namespace zoneroute
