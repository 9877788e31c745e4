#include "core/policy/golden_outputs.h"

#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

#include "core/model/travel/plane.h"

namespace zoneroute {
namespace {

// Checkpoints hold the outputs for these very problems, so nothing here may change.
constexpr std::array<int, 3> kStopCounts = {12, 18, 24};

ProblemSpec SampleRoute(int stop_count) {
  ProblemSpec spec{.vehicles = {Vehicle()},
                   .depot_id = "\x01sample"};  // No history has it, so an update changes no output.
  std::vector<Point> points(1);
  for (int stop = 1; stop <= stop_count; ++stop) {
    points.push_back({3.0 * (stop * stop * 37 % 211), 3.0 * (stop * stop * stop * 11 % 197)});
    const int zone = stop / 2;
    spec.stops.push_back(
        {.id = absl::StrFormat("%02d", stop),
         .location = Location{stop},
         .zone_id = absl::StrFormat("A-%d.%d%c", 1 + zone / 6, 1 + zone % 3, 'A' + zone / 3),
         .prize = 1.0 + stop * 7 % 10});
  }
  spec.travel_times = EuclideanMatrix(points);
  return spec;
}

}  // namespace

// The log-likelihood of the zones in order.
std::vector<double> GoldenOutputs(const ZonePolicy& policy) {
  std::vector<double> outputs;
  for (const int stop_count : kStopCounts) {
    const ZoneGraph graph = BuildZoneGraph(Problem::Create(SampleRoute(stop_count)).value());
    const Features features = policy.Describe(graph);
    outputs.push_back(
        ScoreOrder(*policy.Encode(features), Sequence(graph.size() - 1, 1)).log_likelihood);
  }
  return outputs;
}

// A checksum of the greedy tour.
std::vector<double> GoldenOutputs(const TeamPolicy& policy) {
  std::vector<double> outputs;
  for (const int stop_count : kStopCounts) {
    ProblemSpec day = SampleRoute(stop_count);
    day.kind = ProblemKind::kFleet;
    day.vehicles.assign(2, {.shift_seconds = 1400});
    const Problem problem = Problem::Create(std::move(day)).value();
    const std::unique_ptr<TourDecoder> decoder = policy.Encode(problem, /*samples=*/0);
    while (decoder->Advance()) continue;
    const std::vector<StopOrder> tours = decoder->Tours();
    int checksum = 0;
    for (const int stop : tours.front()) checksum = (31 * checksum + stop) % 9973;
    outputs.push_back(checksum);
  }
  return outputs;
}

absl::Status CheckGoldenOutputs(std::span<const double> expected, std::span<const double> actual) {
  constexpr double kTolerance = 0.01;
  size_t close = 0;
  for (size_t sample = 0; sample < expected.size() && expected.size() == actual.size(); ++sample) {
    if (std::abs(expected[sample] - actual[sample]) <= kTolerance) ++close;
  }
  if (expected.empty() || 2 * close > expected.size()) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrFormat("gives %s on the samples, but gave %s when it was trained",
                      absl::StrJoin(actual, ", "), absl::StrJoin(expected, ", ")));
}

}  // namespace zoneroute
