#include "io/table/table_header.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "io/cells/cell_values.h"

namespace zoneroute {
namespace {

constexpr int kLinesSearched = 100;
// The comma comes last, and so loses a tie, since it may be the decimal mark.
constexpr std::array<char, 4> kSeparators = {'\t', ';', '|', ','};

// One way to split one line.
struct Candidate {
  TableHeader header;  // Without its cells.
  int width = 0;
  int filled = 0;
  int known = 0;
  int numbers = 0;
};

void Count(const Cells& cells, absl::FunctionRef<bool(std::string_view)> is_known,
           Candidate& candidate) {
  candidate.width = Size(cells);
  for (const std::string& cell : cells) {
    if (cell.empty()) continue;
    ++candidate.filled;
    if (ParseNumber(cell).ok()) {
      ++candidate.numbers;
    } else if (is_known(cell)) {
      ++candidate.known;
    }
  }
}

absl::StatusOr<std::vector<Candidate>> ListCandidates(
    std::string_view text, absl::FunctionRef<bool(std::string_view)> is_known) {
  std::vector<Candidate> candidates;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    if (++number > kLinesSearched) break;
    const size_t offset = line.data() - text.data();
    for (const char separator : kSeparators) {
      std::string_view rest = text.substr(offset);
      const absl::StatusOr<Cells> cells = TakeRecord(rest, separator);
      if (absl::IsOutOfRange(cells.status())) {
        return absl::InvalidArgumentError(
            absl::StrCat("line ", number, ": ", cells.status().message()));
      }
      if (!cells.ok() || IsBlank(*cells)) continue;
      candidates.push_back({{separator, {}, number, offset, text.size() - rest.size()}});
      Count(*cells, is_known, candidates.back());
    }
  }
  return candidates;
}

// The first line of what looks most like a table: the most lines of one width. Null unless two
// lines have several cells.
const Candidate* FirstOfBlock(const std::vector<Candidate>& candidates) {
  absl::btree_map<std::pair<char, int>, int> lines_by_shape;
  const auto lines_like = [&](const Candidate& candidate) -> int& {
    return lines_by_shape[{candidate.header.separator, candidate.width}];
  };
  for (const Candidate& candidate : candidates) {
    if (candidate.filled > 1) ++lines_like(candidate);
  }
  const Candidate& usual =
      *std::ranges::max_element(candidates, {}, [&](const Candidate& candidate) {
        return std::pair(lines_like(candidate), candidate.filled);
      });
  if (lines_like(usual) < 2) return nullptr;
  return &*std::ranges::find_if(candidates, [&](const Candidate& candidate) {
    return candidate.header.separator == usual.header.separator && candidate.width >= usual.width &&
           2 * candidate.filled > usual.filled;
  });
}

// A row such as "Depot,53.8,-1.5" has a known word too, but more numbers.
int ScoreAsHeader(const Candidate& candidate) {
  return candidate.known > std::min(candidate.numbers, 2) ? candidate.known : 0;
}

// The header, or the first row if there is none.
const Candidate& ChooseLine(const std::vector<Candidate>& candidates) {
  const Candidate& named = *std::ranges::max_element(candidates, {}, ScoreAsHeader);
  const Candidate* const first = FirstOfBlock(candidates);
  const int score = ScoreAsHeader(named);
  if (first == nullptr)
    return score > 0 ? named : *std::ranges::max_element(candidates, {}, &Candidate::filled);
  // One known word on a short line may be chance, as in the title "Depot,Leeds".
  return score > (2 * named.filled > first->filled ? 0 : 1) ? named : *first;
}

}  // namespace

absl::StatusOr<TableHeader> FindHeader(std::string_view text,
                                       absl::FunctionRef<bool(std::string_view)> is_known) {
  ZR_ASSIGN_OR_RETURN(const std::vector<Candidate> candidates, ListCandidates(text, is_known));
  if (candidates.empty()) return TableHeader{.body_offset = text.size()};
  const Candidate& chosen = ChooseLine(candidates);
  TableHeader header = chosen.header;
  if (chosen.width == 1)
    header.separator = ',';  // Every separator ties, and this is the usual one.
  if (chosen.numbers > 0 && ScoreAsHeader(chosen) == 0) {
    // A depot's row may be as short as a title.
    const size_t offset =
        std::ranges::find_if(candidates, [&](const Candidate& candidate) {
          return candidate.header.separator == chosen.header.separator && candidate.numbers > 0;
        })->header.offset;
    return TableHeader{header.separator, Cells(chosen.width), 0, offset, offset};
  }
  std::string_view line = text.substr(header.offset);
  ZR_ASSIGN_OR_RETURN(header.cells, TakeRecord(line, chosen.header.separator));
  return header;
}

}  // namespace zoneroute
