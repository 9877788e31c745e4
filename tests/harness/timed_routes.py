"""Routes whose windows make waiting or lateness hard to avoid, each with an order to match."""

import math
import random
from typing import Any

from tests.harness.api import evaluation_of, pb, stop_ids, travel_times_of
from tests.harness.server import Server


def open_three_stops_late(server: Server, request: Any, draws: random.Random) -> float:
    """Opens three stops of the plan's first quarter only at three quarters of its day.

    Returns when the route would end if it served those three last, in the plan's order.
    """
    route = server.stub.PlanRoute(request).route
    order = stop_ids(route)
    late = set(draws.sample(order[: len(order) // 4], 3))
    day = route.end_seconds - request.departure_seconds
    for stop in request.stops:
        if stop.id in late:
            stop.window.earliest_seconds = request.departure_seconds + 0.75 * day
    served_last = evaluation_of(request, stop_ids=sorted(order, key=late.__contains__))
    return float(server.stub.EvaluateRoute(served_last).route.end_seconds)


def shared_doors(stops: int, doors: int, laps: int, seed: int) -> Any:
    """Stops at a few doors, with 90-minute windows that are all met by the order of `stops`.

    That order goes round the doors `laps` times. With an even seed the round is a short one, which
    leaves a search no travel to save, and otherwise it is a random one.
    """
    draws = random.Random(seed)
    points = [(draws.uniform(0, 600), draws.uniform(0, 600)) for _ in range(doors + 1)]
    rows = [[round(math.dist(a, b)) for b in points] for a in points]
    tour, left = [0], draws.sample(range(1, doors + 1), doors)
    while left:
        tour.append(left[0] if seed % 2 else min(left, key=rows[tour[-1]].__getitem__))
        left.remove(tour[-1])
    request = pb.PlanRouteRequest(travel_times=travel_times_of(rows))
    now, here = 0, 0
    for place, name in enumerate(draws.sample(range(stops), stops)):
        door = tour[1 + place * laps * doors // stops % doors]
        now += rows[here][door]
        opens = now - draws.randrange(5400)
        window = {"earliest_seconds": opens, "latest_seconds": opens + 5400}
        request.stops.add(id=f"s{name}", location=door, service_seconds=30, window=window)
        now, here = now + 30, door
    return request
