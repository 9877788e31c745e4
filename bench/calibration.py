"""Trains on small samples of a folder's first days, and checks confidence on its last days."""

import argparse
import json
import math
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean

from bench.confidence import CLOSE_SCORE, outcomes_of
from bench.driven_routes import FOLDER_HELP, DrivenRoute, load
from bench.figures import report
from bench.history import Routes, sample, where
from bench.programs import run
from bench.route_files import read_routes, write_table
from bench.servers import start_server

SIZES = (50, 100, 200, 400)
LATER_DAYS = 8


def check(past: Routes, later: list[DrivenRoute], source: Path) -> str:
    """The sampling error is that of a share among as many routes as were held back."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        table = write_table(scratch / "history.csv", past.items(), source)
        run("zoneroute-train", table, "--out", scratch / "mine", "--device=cpu", "--force")
        held_back = json.loads((scratch / "mine/1/manifest.json").read_bytes())["scores"]["routes"]
        with start_server(scratch) as server:
            confidences, scores = zip(*outcomes_of(server, later), strict=True)
    close = fmean(score <= CLOSE_SCORE for score in scores)
    error = math.sqrt(close * (1 - close) / held_back)
    return (
        f"said {fmean(confidences):.0%}, close {close:.0%} of {len(scores)}; "
        f"{held_back:.0f} held back, sampling error {error:.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help=FOLDER_HELP)
    parser.add_argument("--seed", type=int, default=10, help="of the samples")
    arguments = parser.parse_args()
    routes, driven = read_routes(arguments.folder), load(arguments.folder)
    days = sorted({route["date_YYYY_MM_DD"] for route in routes.values()})
    [(busiest, _)] = Counter(route["station_code"] for route in routes.values()).most_common(1)
    for name, own in ("all depots", routes), (busiest, where(routes, "station_code", {busiest})):
        past = where(own, "date_YYYY_MM_DD", set(days[:-LATER_DAYS]))
        later = [driven[key] for key in own if key not in past]
        for size in SIZES:
            outcome = check(sample(past, size, arguments.seed), later, arguments.folder)
            report(f"{name}, {size} routes", outcome)


if __name__ == "__main__":
    main()
