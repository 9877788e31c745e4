#pragma once

#include "core/policy/features/zone_graph.h"
#include "core/policy/features/zone_id_scheme.h"

namespace zoneroute {

// The quickest order that obeys the ids: every block and district is finished before the next, and
// the ids within each, and the districts themselves, either rise or fall.
NodeOrder LabelOrder(const ZoneGraph& graph, const ZoneIdScheme& scheme);

// A scheme from one route that nobody has driven: that whose label order is quickest. Opaque if
// even that is little quicker than a shuffle.
ZoneIdScheme InferIdScheme(const ZoneGraph& graph);

}  // namespace zoneroute
