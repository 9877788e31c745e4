"""PlanTeam on real, asymmetric travel times with generated prizes and windows, beside PyVRP.

Each stop takes 60 s and has a prize from 1 to 100. Half have a window of a tenth to a third of the
shift. Two to four vehicles have, beyond the usual trip from the depot and back, 80 s for each stop
between them, which is enough for half or so.
"""

import random
import statistics
from typing import Any

from bench.driven_routes import argument_parser, load
from bench.figures import mean_with_error, report
from bench.servers import start_server
from bench.team_solvers import run_ours, run_rival
from tests.harness.api import pb
from tests.harness.team import TeamRules

SERVICE_SECONDS = 60
SECONDS_PER_STOP = 80


def team_request(route: Any, draws: random.Random) -> Any:
    request = pb.PlanTeamRequest(
        objective=pb.OBJECTIVE_SHORTEST,
        stops=route.stops,
        travel_times=route.travel_times,
        ignore_waiting=True,
    )
    leg = TeamRules(request).leg
    out = statistics.median(leg(0, stop.location) for stop in request.stops)
    back = statistics.median(leg(stop.location, 0) for stop in request.stops)
    vehicles = draws.randint(2, 4)
    work = SECONDS_PER_STOP * len(request.stops) / vehicles
    shift = round(out + work + back)
    request.vehicles.extend([pb.Vehicle(shift_seconds=shift)] * vehicles)
    for stop in request.stops:
        stop.prize, stop.service_seconds = draws.randint(1, 100), SERVICE_SECONDS
        if draws.random() < 0.5:
            middle, width = out + draws.uniform(0, work), shift * draws.uniform(1 / 10, 1 / 3)
            stop.window.earliest_seconds = max(0, round(middle - width / 2))
            stop.window.latest_seconds = round(middle + width / 2)
    return request


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--routes", type=int, default=100, help="how many to draw")
    parser.add_argument("--max-penalty", type=float, default=3_000, help="for PyVRP")
    flags = parser.parse_args()
    draws = random.Random(1)
    routes = draws.sample(list(load(flags.folder).values()), flags.routes)
    requests = [team_request(route.request, draws) for route in routes]

    with start_server(flags.policies) as server:
        ours = run_ours(server, requests, 0.1)
        seeded = run_ours(server, requests, 0.1, method=pb.TEAM_METHOD_POLICY_THEN_SEARCH)
        alone = run_ours(server, requests, 1, method=pb.TEAM_METHOD_POLICY)
    theirs = run_rival("PyVRP", requests, 1, flags.max_penalty)
    rows = {
        "zoneroute, 0.1 s": ours,
        "  from the policy's plan": seeded,
        "  policy and split alone": alone,
        "PyVRP, 1 s": theirs,
    }
    for name, outcomes in rows.items():
        gap = mean_with_error(outcomes.gaps(ours.prizes))
        report(
            name,
            f"prize {statistics.fmean(outcomes.prizes):.1f}, gap to the first {gap}%, {outcomes}",
        )
    behind = sum(a < b for a, b in zip(ours.prizes, theirs.prizes, strict=True))
    report("plans with less prize than PyVRP's", f"{behind} of {len(requests)}")
    plans = zip(requests, ours.plans, strict=True)
    missed = sum(len(list(TeamRules(request).insertable(plan))) for request, plan in plans)
    report("skipped stops that could be inserted", str(missed))


if __name__ == "__main__":
    main()
