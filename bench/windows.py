"""Plans real routes with time windows that the driver is known to have met.

Each stop takes 90 s, and a random tenth get an hour's window around the driver's arrival.
"""

import random
import statistics
import time
from itertools import groupby
from typing import Any

from bench.driven_routes import argument_parser, load
from bench.figures import mean_with_error, report
from bench.servers import start_server
from tests.harness.api import evaluation_of, stop_ids
from tests.harness.server import Server

SERVICE_SECONDS = 90
WINDOW_SECONDS = 3600


def add_windows(server: Server, request: Any, order: list[str], draws: random.Random) -> None:
    """Gives a tenth of the stops a window around their arrival when visited in `order`."""
    stops = {stop.id: stop for stop in request.stops}
    visits = server.stub.EvaluateRoute(evaluation_of(request, stop_ids=order)).route.visits
    for visit in draws.sample(list(visits), round(len(visits) / 10)):
        window = stops[visit.stop_id].window
        window.earliest_seconds = visit.arrival_seconds - WINDOW_SECONDS / 2
        window.latest_seconds = visit.arrival_seconds + WINDOW_SECONDS / 2


def keeps_zones_whole(request: Any, route: Any) -> bool:
    zone_of = {stop.id: stop.zone_id for stop in request.stops}
    runs = [zone for zone, _ in groupby(filter(None, map(zone_of.get, stop_ids(route))))]
    return len(runs) == len(set(runs))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ignore-waiting", action="store_true")
    arguments = parser.parse_args()
    draws = random.Random(arguments.seed)

    on_time, whole, seconds, scores = [], [], [], []
    with start_server(arguments.policies) as server:
        for route in load(arguments.folder).values():
            for stop in route.request.stops:
                stop.service_seconds = SERVICE_SECONDS
            add_windows(server, route.request, route.driven, draws)
            route.request.ignore_waiting = arguments.ignore_waiting
            start = time.perf_counter()
            planned = server.stub.PlanRoute(route.request).route
            seconds.append(time.perf_counter() - start)
            on_time.append(planned.late_seconds == 0)
            whole.append(keeps_zones_whole(route.request, planned))
            scores.append(route.score(server, planned))
    report("routes with no lateness", f"{sum(on_time)} of {len(on_time)}")
    report("routes with every zone whole", f"{statistics.fmean(whole):.1%}")
    report("mean round trip", f"{1000 * statistics.fmean(seconds):.1f} ms")
    report("longest round trip", f"{1000 * max(seconds):.1f} ms")
    report("score", mean_with_error(scores))


if __name__ == "__main__":
    main()
