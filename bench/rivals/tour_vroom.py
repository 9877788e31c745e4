"""The shortest tour by VROOM, at its deepest exploration."""

from datetime import timedelta

import numpy as np
import vroom

from bench.rivals.tour import IntegerTour


def solve(tour: IntegerTour, seconds: float) -> list[int] | None:
    """For a tour with no windows."""
    problem = vroom.Input()
    problem.set_durations_matrix("car", np.array(tour.matrix))
    problem.add_vehicle(vroom.Vehicle(0, start=0, end=0))
    for node in range(1, len(tour.matrix)):
        problem.add_job(vroom.Job(node, node))
    steps = problem.solve(5, nb_threads=1, timeout=timedelta(seconds=seconds)).routes
    return list(map(int, steps[steps["type"] == "job"]["id"]))
