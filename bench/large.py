"""Time and memory for large generated routes by travel alone, each on a fresh server."""

import argparse
import random
import time
from collections.abc import Iterator
from typing import Any

from bench.figures import report
from bench.servers import start_server
from bench.windows import add_windows
from tests.harness.api import example_request, extended, pb, stop_ids


def generate(stops: int, zones: int) -> Any:
    """The example route with so many of its zones, or with a zone for each stop.

    The stops of the other zones have none, and so join their neighbours.
    """
    request = example_request(stops)
    ids = sorted({stop.zone_id for stop in request.stops})
    kept = {ids[index * len(ids) // zones] for index in range(zones)}
    for stop in request.stops:
        if zones == stops or stop.zone_id not in kept:
            stop.zone_id = stop.id if zones == stops else ""
    return request


def with_windows(request: Any) -> Any:
    """Gives a tenth of the stops an hour around their arrival on the reversed plan."""
    request.ignore_waiting = True
    with start_server() as server:
        backwards = stop_ids(server.stub.PlanRoute(request).route)[::-1]
        add_windows(server, request, backwards, random.Random(1))
    return request


def with_slots(request: Any) -> Any:
    """Gives every stop the two-hour slot of its arrival on the shortest route."""
    request.ignore_waiting = True
    shortest = extended(request, objective=pb.OBJECTIVE_SHORTEST)
    with start_server() as server:
        visits = server.stub.PlanRoute(shortest).route.visits
    stops = {stop.id: stop for stop in request.stops}
    for visit in visits:
        window = stops[visit.stop_id].window
        window.earliest_seconds = visit.arrival_seconds // 7200 * 7200
        window.latest_seconds = window.earliest_seconds + 7200
    return request


def cases() -> Iterator[tuple[str, Any]]:
    yield "1,500 stops, 200 zones", generate(1500, 200)
    yield "1,500 stops, a zone each", generate(1500, 1500)
    yield "1,500 stops, 200 zones, 150 windows", with_windows(generate(1500, 200))
    yield "400 stops, each in a tight slot", with_slots(generate(400, 57))
    yield "1,500 stops, each in a tight slot", with_slots(generate(1500, 200))
    yield "2,047 stops, 256 zones", (largest := generate(2047, 256))
    yield "2,047 stops, 256 zones, a 5 ms limit", extended(largest, time_limit_seconds=0.005)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, request in cases():
        with start_server() as server:
            start = time.perf_counter()
            response = server.stub.PlanRoute(request)
            seconds = time.perf_counter() - start
            basis = pb.ZoneBasis.Name(response.zone_basis)
            memory, late = server.peak_megabytes(), response.route.late_seconds
            report(name, f"{seconds:.2f} s, {memory:.0f} MB, {late:.0f} s late, {basis}")


if __name__ == "__main__":
    main()
