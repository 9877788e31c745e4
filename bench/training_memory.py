"""The trainer's peak memory under its default bound, on the largest data that it takes."""

import argparse
import shutil
import tempfile
from pathlib import Path

from bench.figures import report
from tests.harness.deliveries import train_measuring, write_deliveries
from tests.harness.programs import ROOT

MOST_LINES = 3_000_000
ONE_EPOCH = "--device=cpu", "--epochs=1", "--force"

# The stops and zones of each route, and the flags.
CASES: dict[str, tuple[int, int, tuple[str, ...]]] = {
    "zones": (150, 120, ONE_EPOCH),
    "tiny-routes": (2, 2, ONE_EPOCH),
    "thesis": (150, 120, ("--kind=thesis", "--reward=score", *ONE_EPOCH)),
    "update": (256, 256, ("--update",)),
}


def peak_of(case: str, scratch: Path) -> float:
    out = scratch / "mine"
    if case == "generic":
        return train_measuring("--kind=generic", "--routes=12000", "--out", out, *ONE_EPOCH)[1]
    stops, zones, flags = CASES[case]
    routes = (MOST_LINES - 1) // (stops + 1)
    table = write_deliveries(scratch / "history.csv", routes, stops, zones, a_day=routes // 100)
    if case == "update":
        shutil.copytree(ROOT / "policies" / "almrrc", out)
    return train_measuring(table, "--out", out, *flags)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", choices=[*CASES, "generic"])
    for case in parser.parse_args().cases:
        with tempfile.TemporaryDirectory() as scratch:
            report(case, f"{peak_of(case, Path(scratch)):.2f} GB")


if __name__ == "__main__":
    main()
