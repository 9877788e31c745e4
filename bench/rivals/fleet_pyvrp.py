"""The least travel that serves every stop, by PyVRP's default search."""

import numpy as np
import pyvrp
from pyvrp.stop import MaxRuntime

from bench.fleet.instance import FleetInstance


def solve(fleet: FleetInstance, seconds: float) -> list[list[int]]:
    matrix = np.array(fleet.matrix)
    windows: list[dict[str, int]] = [{} for _ in fleet.matrix]
    if fleet.windows:
        windows = [{"tw_early": early, "tw_late": late} for early, late in fleet.windows]
    clients = [
        pyvrp.Client(
            node,
            delivery=[fleet.loads[node]],
            service_duration=fleet.services[node],
            **windows[node],
        )
        for node in fleet.stops
    ]
    data = pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0) for _ in fleet.matrix],
        clients=clients,
        depots=[pyvrp.Depot(0, **windows[0])],
        vehicle_types=[
            pyvrp.VehicleType(
                fleet.vehicles, [fleet.capacity], fixed_cost=fleet.vehicle_cost, **windows[0]
            )
        ],
        distance_matrices=[matrix],
        duration_matrices=[matrix if fleet.windows else np.zeros_like(matrix)],
    )
    best = pyvrp.solve(data, MaxRuntime(seconds), collect_stats=False).best
    return [
        [data.client(visit.idx).location for visit in route if visit.is_client()]
        for route in best.routes()
    ]
