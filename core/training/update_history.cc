#include "core/training/update_history.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/policy/checkpoint/pin.h"
#include "core/training/data/history_builder.h"
#include "core/training/data/remainder.h"
#include "core/training/runs/holdout.h"

namespace zoneroute {
namespace {

using absl::FailedPreconditionError;
using absl::StrCat;

// The beginning of `route`, if that is exactly what the history counted as `held`.
std::optional<RouteTrace> CountedBeginning(const DrivenRoute& route, const RouteRecord& held) {
  if (held.stop_count >= route.order.size()) return std::nullopt;
  const DrivenRoute beginning = BeginningOf(route, static_cast<int>(held.stop_count));
  if (!Teaches(beginning.problem)) return std::nullopt;
  RouteTrace trace = TraceOf(beginning);
  if (trace.record.zones_fingerprint != held.zones_fingerprint) return std::nullopt;
  return trace;
}

// Decides what becomes of each route, and keeps count.
class Update {
 public:
  // `others` are the user's other policies. The other arguments must outlive the update.
  Update(const ZoneIdScheme& scheme, std::vector<InstalledVersion> others, const TrainingRun& run,
         Checkpoint& checkpoint)
      : scheme_(scheme),
        others_(std::move(others)),
        run_(run),
        checkpoint_(checkpoint),
        builder_(scheme, run.options().memory.history_pairs, checkpoint) {}

  void Offer(const DrivenRoute& route, RouteTrace trace) {
    trace.record.added_by_update = true;
    if (const auto held = checkpoint_.routes.find(trace.key); held != checkpoint_.routes.end()) {
      Reconcile(route, trace, held->second);
    } else if (TakesDepotOf(route.problem)) {
      builder_.Add(trace);
      ++added_;
    }
  }

  // Tells the observer what was done, and returns whether the history has changed.
  absl::StatusOr<bool> Finish() const {
    if (changed_ > 0 && !run_.options().force) {
      return FailedPreconditionError(
          StrCat("nothing was added: ", DescribeChanged(),
                 ". A route can be counted anew only if it has the same first stops and then more. "
                 "Train again on all of your routes, or add --force to keep these as they were "
                 "counted and add the others"));
    }
    Say(StrCat(added_, " routes are new, and the history held ", known_, " already"));
    if (continued_ > 0) {
      Say(StrCat(continued_, " routes were unfinished in the history, and now count in full"));
    }
    if (unchecked_ > 0) {
      Say(StrCat("The policy has no record of the stops of ", unchecked_,
                 " of those; if they were unfinished when they were counted, train again"));
    }
    if (changed_ > 0) Say(StrCat(DescribeChanged(), ". They stay as they were counted"));
    if (const std::optional<std::string> notice = builder_.Notice()) Say(*notice);
    return added_ + continued_ > 0;
  }

 private:
  void Say(std::string_view line) const { run_.observer().OnNews(line); }

  std::string DescribeChanged() const {
    return StrCat(changed_, " routes differ from those with the same depot, date and id in the ",
                  "history, such as ", first_changed_);
  }

  // `held` is a copy, since the ledger may change.
  void Reconcile(const DrivenRoute& route, const RouteTrace& trace, RouteRecord held) {
    if (!held.has_details()) {
      ++known_;
      ++unchecked_;
    } else if (const std::optional<RouteTrace> beginning = CountedBeginning(route, held)) {
      Recount(*beginning, scheme_, -1, checkpoint_.history);
      builder_.Add(trace);
      ++continued_;
    } else if (held.stops_fingerprint == trace.record.stops_fingerprint ||
               held.zones_fingerprint == trace.record.zones_fingerprint) {
      // Either may differ alone: stops may be renamed, and with other travel times a stop that has
      // no zone may join another.
      ++known_;
    } else if (changed_++ == 0) {
      first_changed_ =
          StrCat(Quoted(route.id), " of ", absl::FormatCivilTime(route.day), ", which has ",
                 route.order.size(), " stops here and had ", held.stop_count, " there");
    }
  }

  // With a few routes, this policy could take a depot from one that knows it well.
  bool TakesDepotOf(const Problem& problem) {
    const std::string& depot = problem.depot_id();
    const auto knows = [&](const Manifest& manifest) {
      return std::ranges::binary_search(manifest.depots, depot);
    };
    if (knows(checkpoint_.manifest)) return true;
    const auto other = std::ranges::find_if(others_, knows, &InstalledVersion::manifest);
    const bool takes = other == others_.end();
    if (announced_depots_.insert(depot).second) {
      Say(StrCat("The depot ", Quoted(problem.spec().depot_id),
                 takes ? " is new to this policy" : " is left to " + Printable(other->Name())));
    }
    return takes;
  }

  const ZoneIdScheme& scheme_;
  std::vector<InstalledVersion> others_;
  const TrainingRun& run_;
  Checkpoint& checkpoint_;
  HistoryBuilder builder_;
  absl::flat_hash_set<std::string> announced_depots_;
  int added_ = 0;
  int known_ = 0;
  int unchecked_ = 0;  // Of those that are known.
  int continued_ = 0;
  int changed_ = 0;
  std::string first_changed_;
};

// The version to build on. If it is not the highest, the observer hears what that means.
absl::StatusOr<InstalledVersion> ChooseBase(const TrainingRun& run) {
  const std::filesystem::path& folder = run.options().policy_folder;
  const std::optional<InstalledVersion>& served = run.served();
  if (!served)
    return InFile(folder, FailedPreconditionError("holds no version that can be served"));
  ZR_ASSIGN_OR_RETURN(const std::optional<int> pinned, ReadPin(folder));
  if (pinned && *pinned != served->number) {
    return InFile(folder / kPinFile,
                  FailedPreconditionError(StrCat("pins version ", *pinned,
                                                 ", which cannot be served; change or delete it")));
  }
  ZR_ASSIGN_OR_RETURN(InstalledVersion base, FindLatestUpdate(*served, run.options().memory));
  ZR_ASSIGN_OR_RETURN(const int highest, LatestVersion(folder));
  if (served->number == highest) return base;
  std::string news = StrCat("Building on version ", served->number,
                            pinned ? ", which is pinned" : ", the highest that can be served");
  if (base.number != served->number) {
    absl::StrAppend(&news, ", with the updates since then in version ", base.number);
  }
  run.observer().OnNews(StrCat(
      news, ". Routes that only other versions hold are left out, until an update adds them"));
  return base;
}

}  // namespace

absl::StatusOr<std::optional<int>> UpdateHistory(std::unique_ptr<RouteArchive> archive,
                                                 const TrainingOptions& options,
                                                 TrainingObserver& observer) {
  const std::filesystem::path& folder = options.policy_folder;
  const MemoryBudget& memory = options.memory;
  ZR_RETURN_IF_ERROR(LatestVersionFolder(folder).status());  // Before the lock creates the folder.
  const std::string pin = IdentifyPin(folder);
  ZR_ASSIGN_OR_RETURN(const TrainingRun run,
                      TrainingRun::Open(PolicyKind::kZones, options, observer));
  ZR_ASSIGN_OR_RETURN(const InstalledVersion base, ChooseBase(run));
  const std::optional<ZoneIdScheme>& scheme = base.manifest.id_scheme;
  if (!scheme) {
    return InFile(
        base.folder,
        FailedPreconditionError("has no history to add to; train a policy on your routes first"));
  }
  ZR_ASSIGN_OR_RETURN(std::vector<InstalledVersion> others,
                      FindOtherPolicies(folder, PolicyKind::kZones, memory));
  ZR_ASSIGN_OR_RETURN(Checkpoint checkpoint, base.Read());
  // A history that was built with more memory is not cut down to fit this run's.
  ZR_RETURN_IF_ERROR(
      InFile(base.folder, memory.Check(checkpoint.history.counts().size(), memory.history_pairs,
                                       "pairs in its history")));

  Update update(*scheme, std::move(others), run, checkpoint);
  ZR_RETURN_IF_ERROR(
      ReadLessons(std::move(archive), observer, std::bind_front(&Update::Offer, &update)));
  ZR_ASSIGN_OR_RETURN(const bool has_changed, update.Finish());
  if (!has_changed) return std::nullopt;
  checkpoint.manifest.shipped = options.shipped;
  checkpoint.manifest.update_command = options.command;
  checkpoint.manifest.update_pin = pin;
  return run.Write(checkpoint);
}

}  // namespace zoneroute
