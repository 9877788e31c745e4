"""The shortest tour by PyVRP: one vehicle and the default search, which minimises distance."""

import numpy as np
import pyvrp
from pyvrp.stop import MaxRuntime

from bench.rivals.tour import IntegerTour


def solve(tour: IntegerTour, seconds: float) -> list[int] | None:
    nodes = range(len(tour.matrix))
    matrix = np.array(tour.matrix)
    windows: list[dict[str, int]] = [{} for _ in nodes]
    if tour.windows:
        windows = [{"tw_early": early, "tw_late": late} for early, late in tour.windows]
    # ProblemData takes whole matrices, where Model would need a Python call for each edge.
    data = pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0) for _ in nodes],
        clients=[pyvrp.Client(node, **windows[node]) for node in nodes[1:]],
        depots=[pyvrp.Depot(0, **windows[0])],
        vehicle_types=[pyvrp.VehicleType(1, **windows[0])],
        distance_matrices=[matrix],
        duration_matrices=[matrix if tour.windows else np.zeros_like(matrix)],
    )
    best = pyvrp.solve(data, MaxRuntime(seconds), collect_stats=False).best
    if not best.is_feasible():
        return None
    return [data.client(visit.idx).location for visit in best.routes()[0] if visit.is_client()]
