"""Trains on plain tables of deliveries with no matrices, and scores later routes with theirs."""

import argparse
import random
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from bench.driven_routes import training_parser
from bench.figures import report
from bench.programs import run
from bench.route_files import read_routes, write_folder, write_table
from bench.scoring import score_server
from tests.harness.programs import BIN, ROOT
from tests.harness.server import Server

CURVE = (50, 200, 1000)

type Routes = dict[str, Any]


class Trial:
    """A folder of policies that begins with `generic` alone."""

    def __init__(self, scratch: Path, arguments: argparse.Namespace) -> None:
        self._folder = Path(tempfile.mkdtemp(dir=scratch))
        self._arguments = arguments
        self._policies = self._folder / "policies"
        shutil.copytree(ROOT / "policies" / "generic", self._policies / "generic")

    def _flags(self, routes: Routes) -> list[str | Path]:
        table = write_table(self._folder / "history.csv", routes.items(), self._arguments.train)
        return [table, "--out", self._policies / "mine"]

    def train(self, routes: Routes) -> str:
        command = [BIN / "zoneroute-train", *self._flags(routes), "--device", "cpu"]
        start = time.perf_counter()
        result = subprocess.run(command, capture_output=True, text=True)
        if "was not installed" in result.stderr:
            return "refused as worse than generic"
        if result.returncode != 0:
            raise SystemExit(result.stderr)
        return f"trained in {time.perf_counter() - start:.0f} s"

    def update(self, routes: Routes) -> str:
        flags = self._flags(routes)
        start = time.perf_counter()
        run("zoneroute-train", *flags, "--update")
        return f"{len(routes)} routes added in {time.perf_counter() - start:.1f} s"

    def score(self, routes: Routes) -> str:
        folder = Path(tempfile.mkdtemp(dir=self._folder), "test")
        write_folder(folder, routes, self._arguments.test)
        with Server("--policies", self._policies, "--device", "cpu") as server:
            return str(score_server(server, folder))


def sample(routes: Routes, count: int, seed: int = 1) -> Routes:
    """Each sample holds the smaller ones."""
    keys = sorted(routes)
    random.Random(seed).shuffle(keys)
    return {key: routes[key] for key in keys[:count]}


def where(routes: Routes, field: str, values: set[str]) -> Routes:
    return {key: route for key, route in routes.items() if route[field] in values}


def report_curve(
    name: str, past: Routes, later: Routes, scratch: Path, arguments: argparse.Namespace
) -> None:
    report(f"{name}, no history", Trial(scratch, arguments).score(later))
    for count in [*(count for count in CURVE if count < len(past)), len(past)]:
        trial = Trial(scratch, arguments)
        outcome = trial.train(sample(past, count))
        report(f"{name}, {count} routes", f"{trial.score(later)}; {outcome}")


def report_updates(past: Routes, later: Routes, trial: Trial) -> None:
    days = sorted({route["date_YYYY_MM_DD"] for route in past.values()})
    outcome = trial.train(where(past, "date_YYYY_MM_DD", set(days[:7])))
    report("the first 7 days", f"{trial.score(later)}; {outcome}")
    for day in days[7:]:
        outcome = trial.update(where(past, "date_YYYY_MM_DD", {day}))
    report("then an update each day", f"{trial.score(later)}; the last day's {outcome}")


def main() -> None:
    arguments = training_parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for ids in ("random", "real"):
            past = read_routes(arguments.train, random_ids=ids == "random")
            later = read_routes(arguments.test, random_ids=ids == "random")
            report_curve(f"{ids} ids", past, later, scratch, arguments)
        report_updates(past, later, Trial(scratch, arguments))
        [(busiest, _)] = Counter(route["station_code"] for route in past.values()).most_common(1)
        past, later = (where(routes, "station_code", {busiest}) for routes in (past, later))
        report_curve(f"real ids, {busiest} alone", past, later, scratch, arguments)


if __name__ == "__main__":
    main()
