#include "io/benchmarks/challenge_folder.h"

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;
using absl::InvalidArgumentError;
using absl::StrCat;

absl::StatusOr<std::string> FindPrefix(const fs::path& folder) {
  std::vector<std::string> found;
  for (const char* prefix : {"", "new_", "eval_"}) {
    if (Exists(folder / StrCat(prefix, "route_data.json"))) found.emplace_back(prefix);
  }
  if (found.empty()) {
    return absl::NotFoundError(
        "found no route_data.json, new_route_data.json or eval_route_data.json");
  }
  if (found.size() > 1) {
    return InvalidArgumentError(StrCat("holds both ", found[0], "route_data.json and ", found[1],
                                       "route_data.json; keep one set of files in a folder"));
  }
  return found.front();
}

}  // namespace

absl::StatusOr<ChallengeFolder> ChallengeFolder::Open(const fs::path& folder) {
  const absl::StatusOr<std::string> prefix = FindPrefix(folder);
  if (!prefix.ok()) return InFile(folder, prefix.status());
  ChallengeFolder opened(folder, *prefix);
  ZR_RETURN_IF_ERROR(opened.LoadRoutes());
  ZR_RETURN_IF_ERROR(opened.LoadActualSequences());
  return opened;
}

bool ChallengeFolder::IsOne(const fs::path& folder) {
  return !absl::IsNotFound(FindPrefix(folder).status());
}

fs::path ChallengeFolder::PathOf(std::string_view name) const {
  return folder_ / StrCat(prefix_, name);
}

absl::Status ChallengeFolder::LoadRoutes() {
  const fs::path path = PathOf("route_data.json");
  ZR_RETURN_IF_ERROR(ForEachJsonMember(path, [&](std::string_view id, const JsonValue& value) {
    ZR_ASSIGN_OR_RETURN(ChallengeRoute route, ParseRouteData(value));
    route.id = id;
    const bool added = routes_.emplace(id, std::move(route)).second;
    return added ? absl::OkStatus() : InvalidArgumentError("is listed twice");
  }));
  return routes_.empty() ? InFile(path, InvalidArgumentError("holds no routes")) : absl::OkStatus();
}

absl::Status ChallengeFolder::LoadActualSequences() {
  const fs::path path = PathOf("actual_sequences.json");
  has_actual_sequences_ = Exists(path);
  if (!has_actual_sequences_) return absl::OkStatus();
  ZR_ASSIGN_OR_RETURN(SequencesByRoute sequences, ReadSequences(path, "actual"));
  for (auto& [id, route] : routes_) {
    const auto sequence = sequences.find(id);
    if (sequence == sequences.end()) {
      return InFile(path, InvalidArgumentError(StrCat("lacks the route ", Quoted(id))));
    }
    route.actual = std::move(sequence->second);
  }
  return absl::OkStatus();
}

absl::Status ChallengeFolder::LoadPackages() {
  return ForEachJsonMember(
      PathOf("package_data.json"), [&](std::string_view id, const JsonValue& value) {
        const auto route = routes_.find(id);
        return route == routes_.end() ? absl::OkStatus() : AddPackageData(value, route->second);
      });
}

absl::btree_map<absl::CivilDay, int> ChallengeFolder::CountByDay() const {
  absl::btree_map<absl::CivilDay, int> counts;
  for (const auto& [id, route] : routes_) ++counts[route.day];
  return counts;
}

absl::StatusOr<std::vector<std::string>> ChallengeFolder::ForEachDrivenRoute(Visitor visit) const {
  if (!has_actual_sequences_) {
    return absl::NotFoundError(StrCat("training needs ", PathOf("actual_sequences.json").string()));
  }
  ZR_RETURN_IF_ERROR(ForEachRoute([&](ChallengeRoute route) {
    ZR_ASSIGN_OR_RETURN(DrivenRoute driven, ToDrivenRoute(std::move(route)));
    visit(std::move(driven));
    return absl::OkStatus();
  }));
  return std::vector<std::string>();
}

absl::Status ChallengeFolder::ForEachRoute(
    absl::FunctionRef<absl::Status(ChallengeRoute)> visit) const {
  const fs::path path = PathOf("travel_times.json");
  absl::flat_hash_set<std::string> seen;
  absl::Status visited;  // Kept apart, because the visitor's errors are not about this file.
  const absl::Status read =
      ForEachJsonMember(path, [&](std::string_view id, const JsonValue& value) {
        const auto known = routes_.find(id);
        if (known == routes_.end()) return absl::OkStatus();
        if (!seen.emplace(id).second) return InvalidArgumentError("is listed twice");
        ChallengeRoute route = known->second;
        ZR_RETURN_IF_ERROR(AddTravelTimes(value, route));
        visited = InRoute(id, visit(std::move(route)));
        return visited;
      });
  ZR_RETURN_IF_ERROR(visited);
  ZR_RETURN_IF_ERROR(read);
  for (const auto& [id, route] : routes_) {
    if (!seen.contains(id)) {
      return InFile(path, InvalidArgumentError(StrCat("lacks the route ", Quoted(id))));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<absl::btree_map<std::string, double>> ChallengeFolder::ReadInvalidScores() const {
  absl::btree_map<std::string, double> scores;
  const fs::path path = PathOf("invalid_sequence_scores.json");
  ZR_RETURN_IF_ERROR(ForEachJsonMember(path, [&](std::string_view id, const JsonValue& value) {
    if (!value.IsNumber()) return InvalidArgumentError("must be a number");
    scores[id] = value.GetDouble();
    return absl::OkStatus();
  }));
  return scores;
}

}  // namespace zoneroute
