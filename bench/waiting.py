"""Real routes with three stops that open late, and generated ones with shared doors."""

import random
import time
from statistics import fmean

from bench.driven_routes import argument_parser, load
from bench.figures import mean_with_error, report
from bench.servers import start_server
from bench.windows import SERVICE_SECONDS
from tests.harness.server import Server
from tests.harness.timed_routes import open_three_stops_late, shared_doors

ROUTES_AT_SHARED_DOORS = 60


def report_shared_doors(server: Server, draws: random.Random) -> None:
    on_time, seconds = 0, []
    for _ in range(ROUTES_AT_SHARED_DOORS):
        sizes = draws.randint(240, 500), draws.randint(16, 30), draws.randint(1, 3)
        request = shared_doors(*sizes, seed=draws.randrange(10**6))
        start = time.perf_counter()
        on_time += server.stub.PlanRoute(request).route.late_seconds == 0
        seconds.append(time.perf_counter() - start)
    report("routes on time at shared doors", f"{on_time} of {ROUTES_AT_SHARED_DOORS}")
    report("round trip, mean and longest", f"{fmean(seconds):.2f} s, {max(seconds):.2f} s")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    draws = random.Random(arguments.seed)

    minutes_later, seconds, scores = [], [], []
    with start_server(arguments.policies) as server:
        for route in load(arguments.folder).values():
            for stop in route.request.stops:
                stop.service_seconds = SERVICE_SECONDS
            if_served_last = open_three_stops_late(server, route.request, draws)
            start = time.perf_counter()
            planned = server.stub.PlanRoute(route.request).route
            seconds.append(time.perf_counter() - start)
            minutes_later.append((planned.end_seconds - if_served_last) / 60)
            scores.append(route.score(server, planned))
        later = f"{fmean(minutes_later):+.1f} min, {max(minutes_later):+.1f} min"
        report("end against serving them last, mean and worst", later)
        report("mean round trip", f"{1000 * fmean(seconds):.1f} ms")
        report("score", mean_with_error(scores))
        report_shared_doors(server, draws)


if __name__ == "__main__":
    main()
