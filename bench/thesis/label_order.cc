// The thesis's label-based benchmark: zones in the order of their ids, and 3-opt within each.

#include "core/policy/features/label_order.h"

#include <filesystem>
#include <utility>

#include "console/run_main.h"
#include "core/base/status.h"
#include "core/thesis/zone_by_zone.h"
#include "io/benchmarks/challenge_folder.h"

namespace zoneroute {
namespace {

absl::Status Propose(ChallengeRoute route, SequencesByRoute& proposals) {
  ZR_ASSIGN_OR_RETURN(const Problem problem, Problem::Create(std::move(route.spec)));
  if (CountFreeZones(problem) == 0) return absl::InvalidArgumentError("has no zones");
  const ZoneGraph graph = BuildZoneGraph(problem);
  ZoneByZone stops(problem, SecondStage::kThreeOpt);
  stops.Finish();
  StopSequence& sequence = proposals[route.id] = {route.station_id};
  for (const StopIndex stop :
       stops.RouteThrough(graph.ToZones(LabelOrder(graph, InferIdScheme(graph))))) {
    sequence.push_back(problem.stop(stop).id);
  }
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  CLI::App app("Proposes routes in the order of their zone ids.", "zoneroute-label-order");
  std::filesystem::path data;
  std::filesystem::path out;
  app.add_option("folder", data, "The challenge's files")->required();
  app.add_option("proposals", out, "The file to write")->required();
  return RunMain(app, argc, argv, [&] {
    ZR_ASSIGN_OR_RETURN(const ChallengeFolder folder, ChallengeFolder::Open(data));
    SequencesByRoute proposals;
    ZR_RETURN_IF_ERROR(folder.ForEachRoute(
        [&](ChallengeRoute route) { return Propose(std::move(route), proposals); }));
    return WriteProposals(out, proposals);
  });
}

}  // namespace
}  // namespace zoneroute

// NOLINTNEXTLINE(bugprone-exception-escape): only a misdeclared flag throws outside RunMain.
int main(int argc, char** argv) { return zoneroute::Main(argc, argv); }
