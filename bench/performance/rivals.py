"""Score against time, on every sixth route: score, travel over the drivers', and time taken."""

import argparse
import statistics
from collections.abc import Sequence
from typing import Any

from bench.driven_routes import DrivenRoute, load
from bench.figures import mean_with_error, report
from bench.rivals.process import timed, timed_in_child
from bench.rivals.tour import with_zone_toll
from bench.servers import start_server
from tests.harness.api import evaluation_of, extended, pb, stop_ids
from tests.harness.server import Server

SOLVERS = {"OR-Tools": "tour_ortools", "PyVRP": "tour_pyvrp", "VROOM": "tour_vroom"}
SECONDS = (0.01, 0.1, 1)
# No detour within a route comes near this toll.
ZONE_TOLL_SECONDS = 1000


def report_orders(
    name: str, server: Server, routes: Sequence[DrivenRoute], answers: Sequence[tuple[Any, float]]
) -> None:
    """Each answer is a route's stop ids, or None, and the time that it took."""
    scores, ours, theirs = [], 0.0, 0.0
    for route, (ids, _) in zip(routes, answers, strict=True):
        if ids is None:
            continue
        request = evaluation_of(route.request, stop_ids=ids, reference_stop_ids=route.driven)
        planned = server.stub.EvaluateRoute(request)
        driven = server.stub.EvaluateRoute(evaluation_of(route.request, stop_ids=route.driven))
        scores.append(planned.similarity_score)
        ours += planned.route.travel_seconds
        theirs += driven.route.travel_seconds
    taken = 1000 * statistics.fmean(seconds for _, seconds in answers)
    figures = f"{mean_with_error(scores)}, {ours / theirs:.3f}, " if len(scores) > 1 else ""
    report(name, f"{figures}{taken:.1f} ms, {len(scores)} of {len(routes)} solved")


def measure_ours(server: Server, routes: Sequence[DrivenRoute], name: str, **fields: Any) -> None:
    requests = [extended(route.request, **fields) for route in routes]
    answers = timed(lambda request, _: server.stub.PlanRoute(request), requests, 0)
    report_orders(name, server, routes, [(stop_ids(plan.route), took) for plan, took in answers])


def measure_solver(
    server: Server, routes: Sequence[DrivenRoute], solver: str, seconds: float, toll_seconds: int
) -> None:
    tours = [with_zone_toll(route.request, toll_seconds) for route in routes]
    answers = [
        (nodes and [route.request.stops[node - 1].id for node in nodes], took)
        for route, (nodes, took) in zip(
            routes, timed_in_child(SOLVERS[solver], tours, seconds), strict=True
        )
    ]
    zones = "whole" if toll_seconds else "ignored"
    report_orders(f"{solver}, {seconds} s, zones {zones}", server, routes, answers)


def measure(arguments: argparse.Namespace) -> None:
    routes = list(load(arguments.folder).values())[::6]
    with start_server(arguments.policies) as server:
        measure_ours(server, routes, "zoneroute, default")
        for seconds in SECONDS[:2]:
            measure_ours(server, routes, f"zoneroute, {seconds} s", time_limit_seconds=seconds)
        measure_ours(server, routes, "zoneroute, generic", depot_id="unknown")
        measure_ours(server, routes, "zoneroute, shortest", objective=pb.OBJECTIVE_SHORTEST)
        for solver in SOLVERS:
            for seconds in SECONDS:
                measure_solver(server, routes, solver, seconds, ZONE_TOLL_SECONDS)
            measure_solver(server, routes, solver, SECONDS[1], 0)
