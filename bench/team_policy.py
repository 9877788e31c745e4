"""The team policy alone, and what it adds to the search at equal time.

The instances have 50 stops in the unit square, a limit of 2, and two to four vehicles. They come
from another generator than the trainer's. Gaps are to a long run of the search.
"""

import argparse
import random
import statistics
from typing import Any

from bench.figures import mean_with_error, report
from bench.servers import add_policies_flag, start_server
from bench.team_instances import uniform
from bench.team_solvers import recheck, run_ours
from tests.harness.api import extended, pb
from tests.harness.server import Server
from tests.harness.team import orders_of


def measure_alone(server: Server, requests: list[Any], best: list[float], samples: int) -> None:
    before = server.cpu_seconds()
    answers = [
        server.stub.PlanTeam(extended(request, method=pb.TEAM_METHOD_POLICY, sample_count=samples))
        for request in requests
    ]
    cpu = 1000 * (server.cpu_seconds() - before) / len(requests)
    outcomes = recheck(
        requests, [(orders_of(each), each.stage_times.policy_seconds) for each in answers]
    )
    report(
        f"policy and split, {f'{samples} samples' if samples else 'greedy'}",
        f"gap {statistics.fmean(outcomes.gaps(best)):.2f}%, {1000 * outcomes.mean_seconds:.1f} ms, "
        f"{cpu:.1f} ms of server CPU in all, {outcomes.failures} infeasible",
    )


def measure_together(
    server: Server, requests: list[Any], best: list[float], seconds: float
) -> None:
    alone, seeded = (
        run_ours(server, requests, seconds, method=method).gaps(best)
        for method in (pb.TEAM_METHOD_SEARCH, pb.TEAM_METHOD_POLICY_THEN_SEARCH)
    )
    report(
        f"{1000 * seconds:g} ms",
        f"search {statistics.fmean(alone):.3f}%, "
        f"policy then search {statistics.fmean(seeded):.3f}%, "
        f"difference {mean_with_error([b - a for a, b in zip(alone, seeded, strict=True)])}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--instances", type=int, default=1000)
    parser.add_argument("--stops", type=int, default=50)
    parser.add_argument("--long-seconds", type=float, default=0.2, help="for the long run")
    parser.add_argument("--seconds", type=float, nargs="*", default=[0.002, 0.01, 0.03])
    add_policies_flag(parser)
    flags = parser.parse_args()

    draws = random.Random(1)
    requests = [uniform(flags.stops, 2 + index % 3, draws) for index in range(flags.instances)]
    with start_server(flags.policies) as server:
        best = run_ours(server, requests, flags.long_seconds).prizes
        for samples in (0, 32):
            measure_alone(server, requests, best, samples)
        for seconds in flags.seconds:
            measure_together(server, requests, best, seconds)


if __name__ == "__main__":
    main()
