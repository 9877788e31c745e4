#pragma once

#include <cstdint>
#include <vector>

#include "core/model/problem.h"

namespace zoneroute {

// What is proven to keep a stop out of every plan, the firmest first.
enum class Obstacle : uint8_t {
  kUnreachable,  // No roads lead from a vehicle's start to it and on to the end.
  kCannotFit,    // Roads do, but not within the window, the shift and the capacity.
  kNone,         // Which does not prove that it can be served.
};

struct Servability {
  Obstacle obstacle = Obstacle::kNone;
  // For a stop that no vehicle can serve alone, but one might by way of others: the quickest such
  // route. It may be infeasible, and may pass a stop twice.
  StopOrder way;
  VehicleIndex vehicle{};
};

// Whether a vehicle that is allowed to could serve `stop` and nothing else. The stop need not be
// one of the problem's.
bool FitsSomeVehicle(const Problem& problem, const Stop& stop, const Affinity& affinity);

// By stop. O(stops * vehicles) if each stop fits alone into some shift, and otherwise a few passes
// over the matrix. Where that would take many, it pools the vehicles, and so proves less.
// Beyond kMaxStops, it takes a stop that fits no vehicle alone for one that cannot fit.
std::vector<Servability> AssessServability(const Problem& problem);

}  // namespace zoneroute
