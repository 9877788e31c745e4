#pragma once

namespace zoneroute {

// A place that a search orders: a stop, or an end of a route. Nodes never leave this folder.
using Node = int;

}  // namespace zoneroute
