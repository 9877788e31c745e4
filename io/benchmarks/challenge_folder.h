#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/btree_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "core/model/driven/route_archive.h"
#include "io/benchmarks/challenge_route.h"

namespace zoneroute {

// A folder of the challenge's files, under their plain, `new_` or `eval_` names. Everything but the
// travel times is held in memory; those are streamed, one route at a time.
class ChallengeFolder final : public RouteArchive {
 public:
  // Reads route_data.json, and actual_sequences.json if it is there.
  static absl::StatusOr<ChallengeFolder> Open(const std::filesystem::path& folder);

  // Whether `folder` holds a route_data.json under any of its names.
  static bool IsOne(const std::filesystem::path& folder);

  // Gives the stops their service times and windows, from package_data.json.
  absl::Status LoadPackages();

  int route_count() const { return Size(routes_); }
  bool has_actual_sequences() const { return has_actual_sequences_; }
  absl::btree_map<absl::CivilDay, int> CountByDay() const override;

  // The path of a file such as "route_data.json", under this folder's naming.
  std::filesystem::path PathOf(std::string_view name) const;

  // Calls `visit` on each route, in the order of travel_times.json, until it fails.
  absl::Status ForEachRoute(absl::FunctionRef<absl::Status(ChallengeRoute)> visit) const;

  // Likewise, but needs actual_sequences.json.
  absl::StatusOr<std::vector<std::string>> ForEachDrivenRoute(Visitor visit) const override;

  // What each route scores when its proposal is absent or invalid.
  absl::StatusOr<absl::btree_map<std::string, double>> ReadInvalidScores() const;

 private:
  ChallengeFolder(std::filesystem::path folder, std::string prefix)
      : folder_(std::move(folder)), prefix_(std::move(prefix)) {}

  absl::Status LoadRoutes();
  absl::Status LoadActualSequences();

  std::filesystem::path folder_;
  std::string prefix_;
  absl::btree_map<std::string, ChallengeRoute> routes_;  // Without their matrices.
  bool has_actual_sequences_ = false;
};

}  // namespace zoneroute
