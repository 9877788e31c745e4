#include "io/benchmarks/challenge_sequences.h"

#include <cmath>
#include <span>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "io/text/json_stream.h"

namespace zoneroute {
namespace {

StopSequence InOrderOfPlace(const JsonValue::ConstObject& places) {
  StopSequence sequence(places.MemberCount());
  for (const auto& [stop, value] : places) {
    const double place = value.IsNumber() ? value.GetDouble() : -1;
    if (place < 0 || place >= Size(sequence) || place != std::floor(place)) return {};
    std::string& slot = sequence[static_cast<int>(place)];
    if (!slot.empty()) return {};
    slot = TextOf(stop);
  }
  return sequence;
}

}  // namespace

absl::StatusOr<SequencesByRoute> ReadSequences(const std::filesystem::path& path,
                                               std::string_view kind) {
  SequencesByRoute sequences;
  ZR_RETURN_IF_ERROR(ForEachJsonMember(path, [&](std::string_view id, const JsonValue& route) {
    ZR_ASSIGN_OR_RETURN(const auto places, ObjectField(route, kind));
    const bool added = sequences.emplace(id, InOrderOfPlace(places)).second;
    return added ? absl::OkStatus() : absl::InvalidArgumentError("is listed twice");
  }));
  return sequences;
}

absl::Status WriteProposals(const std::filesystem::path& path, const SequencesByRoute& proposals) {
  nlohmann::json routes = nlohmann::json::object();
  for (const auto& [id, sequence] : proposals) {
    nlohmann::json& places = routes[id]["proposed"];
    for (int place = 0; place < Size(sequence); ++place) places[sequence[place]] = place;
  }
  return WriteFileAtomically(path, routes.dump() + "\n");
}

absl::StatusOr<StopOrder> ResolveSequence(const StopSequence& sequence, std::string_view station_id,
                                          const Problem& problem) {
  if (sequence.empty() || sequence.front() != station_id) {
    return absl::InvalidArgumentError(
        absl::StrCat("the sequence must number the station, ", Quoted(station_id),
                     ", 0, and give each stop a place of its own from 1 on"));
  }
  Violations violations;
  StopOrder order = problem.ResolveOrder(std::span(sequence).subspan(1), "sequence", violations);
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  return order;
}

}  // namespace zoneroute
