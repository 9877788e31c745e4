"""OBJECTIVE_SHORTEST on public instances, beside other solvers, at equal time on one thread.

Every tour is rechecked here. Gaps are to the best known lengths, over the feasible tours.
Times include handing the problem to the solver. The other solvers are installed on first use.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from bench.figures import report
from bench.rivals.process import timed, timed_in_child
from bench.rivals.tour import in_integers
from bench.servers import server_without_policies
from bench.tour_instances import TourInstance, load
from tests.harness.api import pb, stop_ids, travel_times_of
from tests.harness.server import Server

RIVALS = {"LKH": "tour_lkh", "PyVRP": "tour_pyvrp", "OR-Tools": "tour_ortools"}
# Every solver takes a little longer than its limit. Beyond this factor, the output says so.
OVERRUN = 1.5


def solve_with_server(server: Server, instance: TourInstance, seconds: float) -> list[int]:
    size = len(instance.matrix)
    request = pb.PlanRouteRequest(
        stops=[{"id": str(node), "location": node} for node in range(1, size)],
        travel_times=travel_times_of(instance.matrix),
        objective=pb.OBJECTIVE_SHORTEST,
        time_limit_seconds=seconds,
    )
    if instance.windows:
        request.ignore_waiting = True  # The best known tours are those with least travel.
        request.departure_seconds, request.latest_end_seconds = instance.windows[0]
        for stop, window in zip(request.stops, instance.windows[1:], strict=True):
            stop.window.earliest_seconds, stop.window.latest_seconds = window
    return [int(stop_id) for stop_id in stop_ids(server.stub.PlanRoute(request).route)]


def summarise(
    name: str,
    instances: list[TourInstance],
    results: Sequence[tuple[list[int] | None, float]],
    flags: argparse.Namespace,
) -> None:
    gaps = []
    for instance, (order, spent) in zip(instances, results, strict=True):
        length = instance.length(order)
        if length is None:
            outcome = "no tour" if order is None else "infeasible"
        else:
            gaps.append(length / instance.best_known - 1)
            outcome = f"{gaps[-1]:z.2%}"
        if flags.verbose:
            report(f"  {instance.name}", f"{outcome}, {spent:.2f} s")
    times = [spent for _, spent in results]
    gap = f"{fmean(gaps):z.3%}" if gaps else "none"
    line = f"{len(gaps)} of {len(instances)} feasible, mean gap {gap}, {fmean(times):.2f} s each"
    if overruns := sum(spent > OVERRUN * flags.seconds for spent in times):
        line += f"; {overruns} took over {OVERRUN} times the limit, up to {max(times):.2f} s"
    report(name, line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="of ATSP or TSPTW instances")
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--alone", action="store_true", help="leave the other solvers out")
    parser.add_argument("--verbose", action="store_true", help="print each instance's gap and time")
    flags = parser.parse_args()

    with server_without_policies() as server:
        for folder in flags.folders:
            instances = load(folder)
            ours = timed(partial(solve_with_server, server), instances, flags.seconds)
            summarise(f"{folder.name}, zoneroute", instances, ours, flags)
            if flags.alone:
                continue
            tours = [in_integers(instance) for instance in instances]
            for name, module in RIVALS.items():
                theirs = timed_in_child(module, tours, flags.seconds)
                summarise(f"{folder.name}, {name}", instances, theirs, flags)


if __name__ == "__main__":
    main()
