"""Time and memory of PlanTeam from small to the largest problems, each on a fresh server."""

import argparse
import random
import time
from collections.abc import Iterator
from typing import Any

from bench.figures import report
from bench.servers import start_server
from bench.team_instances import uniform
from tests.harness.api import example_day, example_request, extended, pb
from tests.harness.team import TeamRules, orders_of


def on_streets(stops: int, vehicles: int) -> Any:
    return extended(example_request(stops, vehicles=vehicles), objective=pb.OBJECTIVE_SHORTEST)


def with_variety(request: Any) -> Any:
    """Windows and loads for the stops, and for each vehicle its own start and departure."""
    draws = random.Random(1)
    request.ignore_waiting = True
    first = request.vehicles[0]
    dawn, shift = first.departure_seconds, first.shift_seconds
    for stop in request.stops:
        stop.load = draws.randint(1, 9)
        stop.window.earliest_seconds = dawn + draws.uniform(0, 2 * shift)
        stop.window.latest_seconds = stop.window.earliest_seconds + shift / 4
    for vehicle in request.vehicles:
        vehicle.start_location = draws.randrange(request.travel_times.size)
        vehicle.departure_seconds += draws.uniform(0, shift)
        vehicle.capacity = 4 * len(request.stops) / len(request.vehicles)
    return request


def day(stops: int, stops_a_van: int = 130, **fields: Any) -> Any:
    """A van has time for about 180."""
    return extended(example_day(stops, stops // stops_a_van), **fields)


def cases() -> Iterator[tuple[str, Any, float | None]]:
    for stops in (2000, 5000, 10_000, 20_000):
        yield f"a day of {stops:,} stops", day(stops), None
    yield "a day of 2,000 stops, with too few vans", day(2000, 250), None
    for stops in (2000, 20_000):
        yield (
            f"a day of {stops:,} stops, the shortest",
            day(stops, objective="OBJECTIVE_SHORTEST"),
            None,
        )
    yield "100 stops, 3 vehicles, plane", uniform(100, 3, random.Random(1)), None
    yield "100 stops, 3 vehicles, streets", on_streets(100, 3), None
    yield "100 stops, 3 vehicles, varied", with_variety(on_streets(100, 3)), None
    yield "2,000 stops, 50 vehicles, plane", uniform(2000, 50, random.Random(1), limit=1), 1
    yield "2,000 stops, 50 vehicles, streets", (large := on_streets(2000, 50)), 1
    yield "2,000 stops, 50 vehicles, streets", large, None
    yield "2,000 stops, 50 vehicles, varied", with_variety(large), 1
    yield "2,047 stops, 256 vehicles, varied", with_variety(on_streets(2047, 256)), 0.005


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, request, limit in cases():
        with start_server() as server:
            limited = extended(request, time_limit_seconds=limit)
            idle = server.megabytes()
            start = time.perf_counter()
            response = server.stub.PlanTeam(limited)
            seconds = time.perf_counter() - start
            memory = server.peak_megabytes()
        prize = TeamRules(request).prize(orders_of(response))
        effort = "default effort" if limit is None else f"{limit:g} s limit"
        report(name, f"{effort}: {seconds:.3f} s, {memory - idle:.0f} MB over idle, prize {prize}")


if __name__ == "__main__":
    main()
