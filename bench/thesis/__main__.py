"""Trains the thesis's six policies, and scores them with its second stages and its benchmarks.

Run it again with the same --out to resume.
"""

import argparse
import json
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.driven_routes import training_parser
from bench.figures import mean_with_error, report, standard_error
from bench.rivals.environment import interpreter
from bench.scoring import Scores, score_server
from bench.thesis.benchmarks import label_order, or_tools
from bench.thesis.policies import CELLS, NAMES, REWARDS, SECOND_STAGES, train, with_second_stage
from tests.harness.server import Server

# The thesis's best, and so the one that tries each second stage.
BEST = "gru+weighted-time"

type Table = dict[str, dict[str, Scores]]


def measure(arguments: argparse.Namespace) -> Table:
    policies, test = arguments.out / "policies", arguments.test
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda name: train(arguments.train, policies / name), NAMES))
    staged = {stage: with_second_stage(policies / BEST, stage) for stage in SECOND_STAGES}
    simplest = with_second_stage(policies / "lstm+time", "random")

    with Server("--policies", policies, "--device", "cpu") as server:

        def score(name: str) -> Scores:
            return score_server(server, test, "--policy", name)

        table = {
            "Cell and reward, with 3-opt": {name: score(name) for name in NAMES},
            f"Second stage, with {BEST}": {stage: score(name) for stage, name in staged.items()},
            "The thesis's benchmarks": {"LSTM, random stops": score(simplest)},
        }
    table["The thesis's benchmarks"] |= {
        "OR-Tools": or_tools(test, arguments.out),
        "label order": label_order(test, arguments.out),
    }
    with Server("--device", "cpu") as server:
        return table | {"zoneroute": {"default": score_server(server, test)}}


def report_findings(table: Table) -> None:
    """Each is a paired difference, which is negative where the first named is better."""
    rows = {name: scores for group in table.values() for name, scores in group.items()}
    best = min(NAMES, key=lambda name: statistics.fmean(rows[name].by_route.values()))
    pairs = [(f"gru+{reward}", f"lstm+{reward}") for reward in REWARDS]
    pairs += [
        (f"{cell}+weighted-time", f"{cell}+{to}") for cell in CELLS for to in ("time", "score")
    ]
    pairs += [
        (best, "OR-Tools"),
        ("label order", best),
        ("3-opt", "2-opt"),
        ("exhaustive", "3-opt"),
    ]
    print("\nPaired differences")
    for first, second in pairs:
        report(f"  {first} less {second}", mean_with_error(rows[first].less(rows[second])))


def plot(table: Table, file: Path) -> None:
    bars = [
        [group, name, statistics.fmean(values), standard_error(values)]
        for group, rows in table.items()
        for name, scores in rows.items()
        for values in [list(scores.by_route.values())]
    ]
    command: list[str | Path] = [interpreter(), "-I", Path(__file__).with_name("plot.py"), file]
    subprocess.run(command, input=json.dumps(bars), text=True, check=True)


def main() -> None:
    parser = training_parser(__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/thesis"), help="for all it writes")
    arguments = parser.parse_args()
    table = measure(arguments)
    for group, rows in table.items():
        print(f"\n{group}")
        for name, scores in rows.items():
            report(f"  {name}", str(scores))
    report_findings(table)
    plot(table, arguments.out / "thesis.png")
    print(f"\nWrote {arguments.out / 'thesis.png'}")


if __name__ == "__main__":
    main()
