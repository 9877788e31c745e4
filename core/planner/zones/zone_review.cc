#include "core/planner/zones/zone_review.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

#include "core/planner/zones/merging.h"
#include "core/planner/zones/stop_tree.h"
#include "core/planner/zones/strays.h"

namespace zoneroute {
namespace {

using absl::StrCat;

std::string CountZones(const Problem& problem) {
  return StrCat(problem.stop_count(), " stops have ", problem.zoning().zones.size(), " zones");
}

Notice NoticeOfMerging(const Problem& problem, const Zoning& merged) {
  return {Notice::Kind::kZonesMerged,
          StrCat("The ", CountZones(problem), ", which were merged into ", merged.zones.size(),
                 " by the start of their ids, such as ", Quoted(merged.zones.front().label), ".")};
}

Notice NoticeOfStrays(const Problem& problem, StopOrder strays, const Zoning& zoning) {
  constexpr size_t kMostNamed = 5;
  std::vector<std::string> moves;
  for (const StopIndex stop : std::span(strays).first(std::min(strays.size(), kMostNamed))) {
    moves.push_back(StrCat(Quoted(problem.stop(stop).id), " in ",
                           Quoted(zoning.zones[zoning.zone_of_stop[stop]].label), " rather than ",
                           Quoted(problem.stop(stop).zone_id)));
  }
  if (strays.size() > kMostNamed) moves.push_back(StrCat(strays.size() - kMostNamed, " more"));
  std::string message = StrCat(
      strays.size() == 1
          ? "A stop lies far from the rest of its zone, and counts where it is: "
          : StrCat(strays.size(),
                   " stops lie far from the rest of their zones, and count where they are: "),
      absl::StrJoin(moves, "; "), ".");
  return {Notice::Kind::kStopsFarFromZone, std::move(message), std::move(strays)};
}

}  // namespace

ZoneReview SetAside(std::string_view why) {
  return {.notices = {{Notice::Kind::kZonesSetAside,
                       StrCat("The zones were set aside, because ", why,
                              ". Give neighbouring stops the same zone id to have them used.")}}};
}

void RehomeStrays(const Problem& problem, StopOrder strays, bool has_history, ZoneReview& review) {
  const Zoning& zoning = review.zoning;
  if (strays.empty()) return;
  std::vector<std::string_view> ids(problem.stop_count());
  for (const StopIndex stop : problem.AllStops()) {
    if (zoning.is_given[stop]) ids[stop] = zoning.zones[zoning.zone_of_stop[stop]].label;
  }
  for (const StopIndex stop : strays) ids[stop] = {};
  // Where so many wrong ids were found, more have escaped.
  constexpr int kManyStrays = 6;
  if (!has_history && Size(strays) >= kManyStrays) review.is_doubtful = true;
  review.zoning = AssignZones(problem.stops(), ids, problem.travel_times());
  review.notices.push_back(NoticeOfStrays(problem, std::move(strays), review.zoning));
}

ZoneReview ReviewZones(const Problem& problem, const ZonePolicy* policy) {
  ZoneReview review{.zoning = problem.zoning()};
  if (review.zoning.zones.size() < 2) return review;

  const StopTree tree(problem);
  const bool has_history = policy != nullptr && policy->KnowsDepot(problem.depot_id());
  // With no policy, or too many zones for one, the search orders the zones, and small ones do no
  // harm.
  const bool policy_guesses = policy != nullptr && !has_history;
  if (policy_guesses && AreTooSmall(review.zoning, tree)) {
    if (std::optional<Zoning> merged = MergeByPrefix(problem, tree)) {
      review.notices.push_back(NoticeOfMerging(problem, *merged));
      review.zoning = *std::move(merged);
      review.is_doubtful = true;
    } else if (CountFreeZones(problem) <= kMaxPolicyZones) {
      return SetAside(StrCat("they are too small: ", CountZones(problem)));
    }
  } else if (policy_guesses) {
    review.is_doubtful = AreManyAndSmall(review.zoning, tree);
  }
  if (StopOrder strewn = tree.StopsInCatchAllZones(review.zoning); !strewn.empty()) {
    ZoneReview without = review;
    RehomeStrays(problem, std::move(strewn), has_history, without);
    // Otherwise the other zones are no better.
    if (tree.ShapeOf(without.zoning) == StopTree::Shape::kAreas) review = std::move(without);
  }
  const StopTree::Shape shape = tree.ShapeOf(review.zoning);
  if (shape == StopTree::Shape::kScrambled) {
    return SetAside(kZonesAreNotAreas);
  }
  if (shape == StopTree::Shape::kRagged && !has_history) review.is_doubtful = true;
  RehomeStrays(problem, FindStrays(problem, review.zoning, tree.usual_link_seconds(), has_history),
               has_history, review);
  return review;
}

std::optional<ZoneReview> ReviewCost(double travel_seconds, double shortest_seconds) {
  // Real zones cost about a tenth, and hardly ever more than this.
  constexpr double kMostOverShortest = 1.3;
  if (travel_seconds <= kMostOverShortest * shortest_seconds) return std::nullopt;
  return SetAside(absl::StrFormat(
      "they are small or overlap, and following them would take %.0f minutes more driving",
      (travel_seconds - shortest_seconds) / 60));
}

}  // namespace zoneroute
