#include "core/training/update_history.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status_macros.h"
#include "core/training/habits.h"
#include "core/training/holdout.h"
#include "core/training/rivals.h"

namespace zoneroute {

absl::StatusOr<std::optional<int>> UpdateHistory(const RouteArchive& archive,
                                                 const TrainingOptions& options,
                                                 TrainingObserver& observer) {
  const std::filesystem::path& folder = options.policy_folder;
  ZR_RETURN_IF_ERROR(LatestVersionFolder(folder).status());  // Before the lock creates the folder.
  ZR_ASSIGN_OR_RETURN(const TrainingRun lock,
                      TrainingRun::Open(PolicyKind::kZones, options, observer));
  ZR_ASSIGN_OR_RETURN(const std::filesystem::path latest, LatestVersionFolder(folder));
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, ReadCheckpoint(latest));
  Manifest& manifest = checkpoint.manifest;
  if (!manifest.id_scheme) {
    return InFile(latest, absl::FailedPreconditionError(
                              "has no history to add to; train a policy on your routes first"));
  }
  const ZoneIdScheme& scheme = *manifest.id_scheme;
  ZR_ASSIGN_OR_RETURN(const Rivals rivals, Rivals::Find(folder));
  absl::flat_hash_set<std::string> left_to_others;
  int added = 0;
  int known = 0;
  ZR_RETURN_IF_ERROR(ReadLessons(archive, observer, [&](const DrivenRoute& driven) {
    const ZonedRoute route = ReduceToZones(driven);
    if (checkpoint.history.Holds(route.whole.graph, route.key)) {
      ++known;
      return;
    }
    const std::string& depot = driven.problem.depot_id();
    if (!std::ranges::binary_search(manifest.depots, depot)) {
      // With a few routes, this policy could take the depot from one that knows it well.
      if (const std::optional<std::string> other = rivals.OtherThatKnows(depot)) {
        if (left_to_others.insert(depot).second) {
          observer.OnNews(absl::StrCat("The depot ", Quoted(driven.problem.spec().depot_id),
                                       " is left to ", Printable(*other)));
        }
        return;
      }
      observer.OnNews(absl::StrCat("The depot ", Quoted(driven.problem.spec().depot_id),
                                   " is new to this policy"));
    }
    Remember({&route, 1}, scheme, checkpoint);
    ++added;
  }));
  observer.OnNews(absl::StrCat(added, " routes are new, and the history held ", known, " already"));
  if (added == 0) return std::nullopt;
  manifest.shipped = options.shipped;
  manifest.update_command = options.command;
  return WriteCheckpoint(folder, checkpoint);
}

}  // namespace zoneroute
