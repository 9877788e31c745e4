#include "core/policy/zone_policy.h"

#include <algorithm>

#include "core/base/deadline.h"
#include "core/policy/networks/batch_decoding.h"

namespace zoneroute {

bool ZonePolicy::KnowsDepot(std::string_view folded_depot_id) const {
  return std::ranges::binary_search(manifest_.depots, folded_depot_id);
}

int ZonePolicy::CountUnseenZones(const Problem& problem) const {
  const ZoneGraph depot{.depot_id = problem.depot_id()};
  return static_cast<int>(std::ranges::count_if(problem.zoning().zones, [&](const auto& zone) {
    return !manifest_.id_scheme || !history_.HasSeen(depot, manifest_.id_scheme->Parse(zone.id));
  }));
}

void ZonePolicy::Answer(ZoneQuery& query) const {
  const std::unique_ptr<ZoneDecoder> decoder = Encode(query.features);
  query.opinion = {BeamSearch(*decoder, query.effort.beam_width),
                   SampleOrders(*decoder, query.effort.sample_count)};
}

void ZonePolicy::AnswerBatch(std::span<ZoneQuery* const> queries) const {
  const InferenceScope inference;
  const Clock::time_point start = Clock::now();
  std::vector<const Features*> graphs;
  for (const ZoneQuery* query : queries) graphs.push_back(&query->features);
  std::vector<ZoneOpinion> opinions =
      DecodeBatch(method_->network_on_device(), device_, graphs, queries.front()->effort);
  const double seconds = SecondsSince(start);
  for (int index = 0; index < Size(queries); ++index) {
    queries[index]->opinion = std::move(opinions[index]);
    queries[index]->batch_seconds = seconds;
  }
}

}  // namespace zoneroute
