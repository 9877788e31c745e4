"""Team orienteering by PyVRP: optional clients, and penalties that adapt far faster than usual."""

import numpy as np
import pyvrp
from pyvrp.stop import MaxRuntime

from bench.rivals.team import IntegerTeam


def solve(team: IntegerTeam, seconds: float) -> list[list[str]] | None:
    matrix = np.array(team.matrix)
    timed = team.is_timed
    clients = [
        pyvrp.Client(
            stop.location,
            prize=prize,
            required=False,
            service_duration=stop.service,
            **({"tw_early": stop.window[0], "tw_late": stop.window[1]} if timed else {}),
        )
        for stop, prize in zip(team.stops, team.whole_prizes(), strict=True)
    ]
    depots = [pyvrp.Depot(location) for location in sorted({0, team.end})]
    limit = {"tw_late" if timed else "max_distance": team.limit}
    data = pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0) for _ in team.matrix],
        clients=clients,
        depots=depots,
        vehicle_types=[pyvrp.VehicleType(team.vehicles, end_depot=len(depots) - 1, **limit)],
        distance_matrices=[matrix],
        duration_matrices=[matrix if timed else np.zeros_like(matrix)],
    )
    penalty = pyvrp.PenaltyParams(solutions_between_updates=10, max_penalty=team.max_penalty)
    params = pyvrp.SolveParams(penalty=penalty)
    best = pyvrp.solve(data, MaxRuntime(seconds), collect_stats=False, params=params).best
    if not best.is_feasible():
        return None
    return team.ids(
        [[visit.idx for visit in route if visit.is_client()] for route in best.routes()]
    )
