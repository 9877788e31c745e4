"""Team orienteering by VROOM, at its deepest exploration. Its priorities run from 0 to 100."""

from datetime import timedelta

import numpy as np
import vroom

from bench.rivals.team import IntegerTeam

# VROOM refuses times whose sums could pass 32 bits.
COARSENESS = 100


def solve(team: IntegerTeam, seconds: float) -> list[list[str]] | None:
    """For a team that is not timed."""
    problem = vroom.Input()
    problem.set_durations_matrix("car", -(-np.array(team.matrix) // COARSENESS))
    limit = team.limit // COARSENESS
    for number in range(team.vehicles):
        problem.add_vehicle(vroom.Vehicle(number, start=0, end=team.end, max_travel_time=limit))
    scale = min(1, 100 / max(stop.prize for stop in team.stops))
    for place, stop in enumerate(team.stops):
        problem.add_job(vroom.Job(place, stop.location, priority=round(stop.prize * scale)))
    steps = problem.solve(5, nb_threads=1, timeout=timedelta(seconds=seconds)).routes
    jobs = steps[steps["type"] == "job"]
    return team.ids([list(map(int, route["id"])) for _, route in jobs.groupby("vehicle_id")])
