"""PlanTeam on fleets that must serve every stop, beside other solvers, on one thread each.

Every plan is rechecked here. Gaps are to the best known travel. Times include handing the problem
to the solver. The other solvers are installed on first use.
"""

import argparse
import csv
import json
import math
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import grpc

from bench.figures import report, report_each
from bench.fleet.instance import FleetInstance, Routes, read
from bench.fleet.request import request_for
from bench.rivals.environment import interpreter
from bench.rivals.process import timed, timed_in_child
from bench.servers import start_server
from tests.harness.server import Server
from tests.harness.team import orders_of

RIVALS = {"PyVRP": "fleet_pyvrp", "VROOM": "fleet_vroom", "OR-Tools": "fleet_ortools"}


@dataclass(frozen=True)
class Outcome:
    family: str
    gap: float | None  # In percent. There is none without a feasible plan.
    seconds: float


def family_of(instance: FleetInstance) -> str:
    prefix = instance.name.partition("-")[0]
    return prefix if prefix in ("ORTEC", "X") else f"GH {len(instance.stops)}"


def run_ours(
    server: Server, instances: Sequence[FleetInstance], seconds: float
) -> list[tuple[Routes | None, float]]:
    def solve(request: Any, limit: float) -> Routes | None:
        request.time_limit_seconds = limit
        try:
            return [list(map(int, order)) for order in orders_of(server.stub.PlanTeam(request))]
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.FAILED_PRECONDITION:
                raise
            return None

    return timed(solve, list(map(request_for, instances)), seconds)


def recheck(instance: FleetInstance, best: float, routes: Routes | None, seconds: float) -> Outcome:
    travel = instance.travel(routes or [])
    gap = None if travel is None else 100 * (travel / best - 1)
    return Outcome(family_of(instance), gap, seconds)


def mean_gap(outcomes: Sequence[Outcome]) -> float:
    """Of the feasible plans."""
    return fmean([each.gap for each in outcomes if each.gap is not None] or [math.nan])


def report_row(name: str, outcomes: Sequence[Outcome], families: Sequence[str]) -> None:
    columns = [[each for each in outcomes if each.family == family] for family in families]
    report_each(name, map(mean_gap, [*columns, outcomes]), "{:z.2f}%")
    times = [each.seconds for each in outcomes]
    failures = sum(each.gap is None for each in outcomes)
    report("", f"{fmean(times):.3f} s each, {max(times):.3f} s at most, {failures} with no plan")


def plot(points: list[tuple[str, float, float, int]], file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    command: list[str | Path] = [interpreter(), "-I", Path(__file__).with_name("plot.py"), file]
    subprocess.run(command, input=json.dumps(points), text=True, check=True)
    print(f"\nWrote {file}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with *.vrp.xz and best_known.csv")
    parser.add_argument("--seconds", type=float, nargs="+", default=[0.1, 1, 10])
    solvers = ["zoneroute", *RIVALS]
    parser.add_argument("--solvers", choices=solvers, nargs="+", default=solvers)
    parser.add_argument("--plot", type=Path, default=Path("build/fleet.png"))
    flags = parser.parse_args()

    with (flags.folder / "best_known.csv").open(newline="") as table:
        best = {row["instance"]: float(row["best_known"]) for row in csv.DictReader(table)}
    instances = [read(flags.folder / f"{name}.vrp.xz") for name in best]
    families = sorted(set(map(family_of, instances)))
    report("", "".join(f"{family:<14}" for family in families) + "all")
    points = []
    with start_server() as server:
        for seconds in flags.seconds:
            for name in flags.solvers:
                if name in RIVALS:
                    results = timed_in_child(RIVALS[name], instances, seconds)
                else:
                    results = run_ours(server, instances, seconds)
                outcomes = [
                    recheck(instance, best[instance.name], *result)
                    for instance, result in zip(instances, results, strict=True)
                ]
                report_row(f"{seconds:g} s, {name}", outcomes, families)
                taken = fmean(each.seconds for each in outcomes)
                failures = sum(each.gap is None for each in outcomes)
                points.append((name, taken, mean_gap(outcomes), failures))
    plot(points, flags.plot)


if __name__ == "__main__":
    main()
