#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/stops/cell_kinds.h"
#include "io/stops/stop_columns.h"

namespace zoneroute {

// What a column of a table of stops may be, when its heading is none of the known names.
struct ColumnGuess {
  enum class Verdict : uint8_t {
    kHarmless,  // It cannot change the plan.
    kPlain,     // It is `field`, and may be read as that unless another column is too.
    kDoubtful,  // It may change the plan, so the user must say what it is.
    kPossible,  // Likewise, unless another column is `field`.
    // These cannot be read, but the user should hear so.
    kVehicles,
    kNotesWithTimes,
  };

  Verdict verdict = Verdict::kHarmless;
  // The likeliest, whatever the verdict. Times of no known role are kDeliveryTime, and numbers that
  // could be one end of a window are a harmless kWindow.
  std::optional<stop_column::Column> field;
  std::string_view holds;  // For messages, as in "ranges of time".

  bool MayChangePlan() const {
    return verdict == Verdict::kPlain || verdict == Verdict::kDoubtful ||
           verdict == Verdict::kPossible;
  }
};

// The cells decide wherever they can, so that times, durations and positions are noticed in any
// language. The heading's words tell which field those are, and what plain numbers mean.
ColumnGuess GuessColumn(std::string_view heading, const Table::Sample& sample, CellKind kind);

}  // namespace zoneroute
