"""What closed roads and bad zones do to real routes, at a depot that no policy knows."""

import random
from collections import Counter
from collections.abc import Callable
from statistics import fmean
from typing import Any

from bench.driven_routes import argument_parser, load
from bench.figures import report
from bench.servers import start_server
from tests.harness.api import extended, pb
from tests.harness.server import Server

# Spoils a copy of a request, with the given draws.
Fault = Callable[[Any, random.Random], None]


def clean(_request: Any, _draws: random.Random) -> None:
    pass


def shortest(request: Any, _draws: random.Random) -> None:
    request.objective = pb.OBJECTIVE_SHORTEST


def closed_roads(mark: float) -> Fault:
    def close(request: Any, draws: random.Random) -> None:
        cells = request.travel_times.seconds
        for cell in draws.sample(range(len(cells)), len(cells) // 50):
            cells[cell] = mark

    return close


def mistyped(request: Any, draws: random.Random) -> None:
    """Three stops each take the zone of a stop in the further half of the route."""
    times = request.travel_times
    zoned = [(stop.location, stop.zone_id) for stop in request.stops if stop.zone_id]
    for stop in draws.sample(list(request.stops), 3):
        row = times.seconds[stop.location * times.size : (stop.location + 1) * times.size]
        by_time = sorted((row[location], zone) for location, zone in zoned)
        stop.zone_id = draws.choice(by_time[len(by_time) // 2 :])[1]


def random_zones(count: int) -> Fault:
    def draw(request: Any, draws: random.Random) -> None:
        for stop in request.stops:
            stop.zone_id = f"R{draws.randrange(count)}"

    return draw


def door_codes(*, with_zone: bool) -> Fault:
    def draw(request: Any, draws: random.Random) -> None:
        for stop in request.stops:
            stop.zone_id = f"{stop.zone_id if with_zone else 'D'} {draws.randrange(10_000)}"

    return draw


INFINITY = closed_roads(float("inf"))
# Each fault, and what its travel is measured against.
CASES: dict[str, tuple[Fault, Fault]] = {
    "clean, over the shortest": (clean, shortest),
    **{
        f"2% closed as {mark:.0f}, over infinity": (closed_roads(mark), INFINITY)
        for mark in (9999, 999_999, 1e9)
    },
    "three mistyped zones, over clean": (mistyped, clean),
    **{
        f"{count} random zones, over the shortest": (random_zones(count), shortest)
        for count in (2, 20)
    },
    "door codes, over the shortest": (door_codes(with_zone=False), shortest),
    "zone and door codes, over the shortest": (door_codes(with_zone=True), shortest),
}


def plan_all(server: Server, requests: list[Any], fault: Fault) -> list[Any]:
    responses = []
    for seed, request in enumerate(requests):
        spoiled = extended(request, depot_id="UNKNOWN")
        fault(spoiled, random.Random(seed))
        responses.append(server.stub.PlanRoute(spoiled))
    return responses


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    requests = [route.request for route in load(arguments.folder).values()]
    with start_server(arguments.policies) as server:
        references = {
            fault: plan_all(server, requests, fault) for fault in (clean, shortest, INFINITY)
        }
        for name, (fault, reference) in CASES.items():
            responses = plan_all(server, requests, fault)
            ratios = [
                own.route.travel_seconds / other.route.travel_seconds
                for own, other in zip(responses, references[reference], strict=True)
            ]
            kinds = Counter(notice.kind for own in responses for notice in own.notices)
            notices = "".join(
                f", {pb.NoticeKind.Name(kind)} {count / len(ratios):.0%}"
                for kind, count in sorted(kinds.items())
            )
            report(name, f"mean {fmean(ratios):.4f}, most {max(ratios):.3f}{notices}")


if __name__ == "__main__":
    main()
