"""PlanTeam on the public benchmarks, beside other solvers, at equal time on one thread.

Every plan is rechecked here. Gaps are to the best known prizes. Times include handing the problem
to the solver. The other solvers are installed on first use.
"""

import argparse
from pathlib import Path
from statistics import fmean

from bench.figures import report
from bench.servers import start_server
from bench.team_instances import public_set
from bench.team_solvers import RIVALS, run_ours, run_rival

# For each set, the cap on PyVRP's penalties with which it does best.
MAX_PENALTY = {"chao": 3_000, "dang": 10_000}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="with chao/, dang/, chao_157.txt and best_known.csv"
    )
    parser.add_argument("set", choices=MAX_PENALTY)
    parser.add_argument("--seconds", type=float, nargs="+", default=[1])
    solvers = ["zoneroute", *RIVALS]
    parser.add_argument("--solvers", choices=solvers, nargs="+", default=solvers)
    flags = parser.parse_args()

    requests, best = zip(*public_set(flags.folder, flags.set), strict=True)
    with start_server() as server:
        for seconds in flags.seconds:
            for name in flags.solvers:
                if name in RIVALS:
                    outcomes = run_rival(name, requests, seconds, MAX_PENALTY[flags.set])
                else:
                    outcomes = run_ours(server, requests, seconds)
                gaps = outcomes.gaps(best)
                reached = f"{sum(gap <= 0 for gap in gaps)} of {len(gaps)} at the best known"
                report(
                    f"{flags.set}, {seconds:g} s, {name}",
                    f"gap {fmean(gaps):z.3f}%, {reached}, {outcomes}",
                )


if __name__ == "__main__":
    main()
