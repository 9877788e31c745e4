#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "utf8proc.h"

#include "client/output/formats.h"
#include "core/formats/time_text.h"

namespace zoneroute {
namespace {

using absl::StrAppend;
using absl::StrCat;
using Row = std::vector<std::string>;

enum Column : uint8_t {
  kNumber,
  kStop,
  kName,
  kZone,
  kArrival,
  kWindow,
  kWait,
  kLate,
  kDriven,
  kColumnCount
};

// In a terminal's cells. `text` is valid UTF-8.
int WidthOf(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    utf8proc_int32_t code_point = 0;
    text.remove_prefix(utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                        std::ssize(text), &code_point));
    width += utf8proc_charwidth(code_point);
  }
  return width;
}

// Leaves out the columns that have nothing under their heading.
std::string Align(std::span<const Row> rows) {
  std::vector<int> widths(kColumnCount);
  for (int column = 0; column < kColumnCount; ++column) {
    const auto is_blank = [&](const Row& row) { return row[column].empty() || row[column] == "-"; };
    if (std::ranges::all_of(rows.subspan(1), is_blank)) continue;
    for (const Row& row : rows) widths[column] = std::max(widths[column], WidthOf(row[column]));
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (int column = 0; column < kColumnCount; ++column) {
      if (widths[column] == 0) continue;
      const std::string padding(widths[column] - WidthOf(row[column]), ' ');
      const bool is_words =
          column == kStop || column == kName || column == kZone || column == kWindow;
      StrAppend(&line, is_words ? row[column] + padding : padding + row[column], "  ");
    }
    StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return text;
}

std::string ListVisits(const VehicleReport& tour, const Report& report) {
  absl::flat_hash_map<std::string, std::string> driven_places;
  if (report.driven) {
    int place = 0;
    for (const v1::Visit& visit : report.driven->route.visits())
      driven_places[visit.stop_id()] = StrCat(++place);
  }
  std::vector<Row> rows = {
      {"#", "stop", "name", "zone", "arrival", "window", "wait", "late", "driven"}};
  for (const v1::Visit& visit : tour.route.visits()) {
    const v1::Stop& stop = report.StopOf(visit);
    rows.push_back({StrCat(rows.size()), Printable(stop.id()), Printable(report.NameOf(stop)),
                    Printable(stop.zone_id()), MomentText(visit.arrival_seconds()),
                    WindowText(stop.window()), DelayText(visit.wait_seconds()),
                    DelayText(visit.late_seconds()), driven_places[stop.id()]});
  }
  Row& end = rows.emplace_back(kColumnCount);
  end[kNumber] = "end";
  end[kArrival] = MomentText(tour.route.end_seconds());
  end[kLate] = DelayText(tour.route.end_late_seconds());
  return Align(rows);
}

std::string ListZones(const v1::Route& route) {
  constexpr int kZonesPerLine = 6;
  std::string text;
  int listed = 0;
  for (const v1::ZoneChoice& choice : route.zone_order()) {
    StrAppend(&text, listed++ % kZonesPerLine == 0 ? "\n  " : "  ", Printable(choice.zone_id()));
    if (choice.has_probability())
      absl::StrAppendFormat(&text, " (%.0f%%)", 100 * choice.probability());
  }
  return text;
}

std::string ListSkipped(const Report& report) {
  constexpr int kIdsPerLine = 12;
  std::string text;
  std::string_view heading;
  int listed = 0;
  for (const auto& [stop, reason] : report.skipped) {
    if (reason != heading) {
      StrAppend(&text, heading.empty() ? "" : "\n\n", reason, ":");
      heading = reason;
      listed = 0;
    }
    StrAppend(&text, listed++ % kIdsPerLine == 0 ? "\n  " : "  ", Printable(stop->id()));
  }
  return text.empty() ? text : text + "\n\n";
}

}  // namespace

std::string AsText(const Report& report) {
  std::string text;
  for (const VehicleReport& tour : report.tours) {
    if (report.is_team) {
      StrAppend(&text, Printable(tour.summary), "\n",
                tour.route.visits().empty() ? "" : ListVisits(tour, report), "\n");
    } else {
      StrAppend(&text, ListVisits(tour, report), "\n", Printable(report.zone_basis),
                ListZones(tour.route), "\n\n");
    }
  }
  text += ListSkipped(report);
  for (const std::string& line : report.totals) StrAppend(&text, line, "\n");
  return text;
}

}  // namespace zoneroute
