#include "io/matrix/matrix_labels.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"

#include "core/base/ranges.h"
#include "io/cells/id_index.h"

namespace zoneroute {
namespace {

// Labels that count up from 0 or 1, each after the same prefix.
struct Numbering {
  std::string prefix;
  int first = 0;
};

std::optional<Numbering> NumberingOf(std::span<const std::string> labels) {
  static const LazyRE2 kFirst = {R"((?i)(|v|x|var|col(?:umn)?[ _]?|row[ _]?|unnamed: )([01]))"};
  Numbering numbering;
  if (labels.empty() || !RE2::FullMatch(labels[0], *kFirst, &numbering.prefix, &numbering.first))
    return std::nullopt;
  for (int place = 1; place < Size(labels); ++place) {
    if (labels[place] != absl::StrCat(numbering.prefix, numbering.first + place))
      return std::nullopt;
  }
  return numbering;
}

}  // namespace

std::string RColumnName(std::string_view label) {
  std::string name(label);
  for (char& letter : name) {
    if (absl::ascii_isascii(letter) && !absl::ascii_isalnum(letter) && letter != '_') letter = '.';
  }
  const bool needs_letter =
      !label.empty() && absl::ascii_isascii(label[0]) && !absl::ascii_isalpha(label[0]);
  return needs_letter ? "X" + name : name;
}

std::optional<std::vector<std::string>> ChooseLabels(std::vector<std::string> above,
                                                     std::vector<std::string> beside) {
  const std::optional<Numbering> columns = NumberingOf(above);
  const std::optional<Numbering> rows = NumberingOf(beside);
  if (!columns && !rows) return std::nullopt;
  if (!columns) return above;
  if (!rows) return beside;
  if (!columns->prefix.empty() || !rows->prefix.empty()) return std::vector<std::string>();
  // pandas counts from 0, so the side that counts from 1 holds ids.
  return columns->first > rows->first ? std::move(above) : std::move(beside);
}

void DropUnusedNumbering(std::span<const StopRow> rows, bool has_ids, MatrixFile& matrix) {
  if (!NumberingOf(matrix.labels)) return;
  const IdIndex labels(matrix.labels);
  if (absl::c_any_of(rows, [&](const StopRow& row) { return labels.Find(row.location); })) return;
  if (has_ids) {
    // Order must not overrule ids that are labels, unless a stop's id shows that they are not.
    bool stops_are_labels = true;
    bool order_agrees = Size(rows) == matrix.times.size;
    bool all_are_labels = true;
    for (int place = 0; place < Size(rows); ++place) {
      const std::optional<int> found = labels.Find(rows[place].stop.id);
      all_are_labels = all_are_labels && found;
      stops_are_labels = stops_are_labels && (found || rows[place].is_depot);
      order_agrees = order_agrees && found.value_or(place) == place;
    }
    if (all_are_labels || (stops_are_labels && !order_agrees)) return;
  }
  matrix.labels.clear();
  matrix.notices.emplace_back(
      "The matrix's labels only number its rows, so they are taken in the table's order.");
}

}  // namespace zoneroute
