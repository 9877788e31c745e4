"""OBJECTIVE_SHORTEST on public instances, beside other solvers, at equal time on one thread.

Every tour is rechecked here. Gaps are to the best known lengths, over the feasible tours.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean

from bench.figures import report
from bench.tour_instances import TourInstance, load
from harness.api import pb, stop_ids
from harness.server import Server

Solver = Callable[[TourInstance, float], list[int] | None]


def solve_with_server(server: Server, instance: TourInstance, seconds: float) -> list[int]:
    size = len(instance.matrix)
    request = pb.PlanRouteRequest(
        stops=[{"id": str(node), "location": node} for node in range(1, size)],
        travel_times={"size": size, "seconds": [cell for row in instance.matrix for cell in row]},
        objective=pb.OBJECTIVE_SHORTEST,
        time_limit_seconds=seconds,
    )
    if instance.windows:
        request.departure_seconds, request.latest_end_seconds = instance.windows[0]
        for stop, window in zip(request.stops, instance.windows[1:], strict=True):
            stop.window.earliest_seconds, stop.window.latest_seconds = window
    return [int(stop_id) for stop_id in stop_ids(server.stub.PlanRoute(request).route)]


def measure(
    name: str, solve: Solver, instances: list[TourInstance], flags: argparse.Namespace
) -> None:
    gaps = []
    start = time.perf_counter()
    for instance in instances:
        length = instance.length(solve(instance, flags.seconds))
        if length is not None:
            gaps.append(length / instance.best_known - 1)
        if flags.verbose:
            report(f"  {instance.name}", "infeasible" if length is None else f"{gaps[-1]:.2%}")
    spent = (time.perf_counter() - start) / len(instances)
    gap = f"{fmean(gaps):.3%}" if gaps else "none"
    report(name, f"{len(gaps)} of {len(instances)} feasible, mean gap {gap}, {spent:.2f} s each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="of ATSP or TSPTW instances")
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--verbose", action="store_true", help="print each instance's gap")
    flags = parser.parse_args()

    with Server("--device", "cpu", "--workers", "1") as server:
        solvers: dict[str, Solver] = {"zoneroute": partial(solve_with_server, server)}
        for folder in flags.folders:
            instances = load(folder)
            for name, solve in solvers.items():
                measure(f"{folder.name}, {name}", solve, instances, flags)


if __name__ == "__main__":
    main()
