"""The least travel that serves every stop, by VROOM."""

from datetime import timedelta

import numpy as np
import vroom

from bench.fleet.instance import FleetInstance

# A deeper level shares the time among more starts, which does worse until each can finish.
SECONDS_FOR_A_LEVEL = 2
DEEPEST_LEVEL = 5


def solve(fleet: FleetInstance, seconds: float) -> list[list[int]]:
    problem = vroom.Input()
    problem.set_durations_matrix("car", np.array(fleet.matrix))
    windows = [vroom.TimeWindow(*window) for window in fleet.windows or []]
    hours = {"time_window": windows[0]} if windows else {}
    costs = vroom.VehicleCosts(fixed=fleet.vehicle_cost)
    for number in range(fleet.vehicles):
        problem.add_vehicle(
            vroom.Vehicle(number, 0, 0, capacity=[fleet.capacity], costs=costs, **hours)
        )
    for node in fleet.stops:
        problem.add_job(
            vroom.Job(
                node,
                node,
                default_service=fleet.services[node],
                delivery=[fleet.loads[node]],
                time_windows=windows[node : node + 1],
            )
        )
    level = min(int(seconds / SECONDS_FOR_A_LEVEL), DEEPEST_LEVEL)
    steps = problem.solve(level, nb_threads=1, timeout=timedelta(seconds=seconds)).routes
    jobs = steps[steps["type"] == "job"]
    return [list(map(int, route["id"])) for _, route in jobs.groupby("vehicle_id")]
