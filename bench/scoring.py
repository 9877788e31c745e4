"""Scores against the drivers, by `zoneroute challenge` and `zoneroute score`."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench.figures import mean_with_error
from bench.programs import run
from tests.harness.programs import ServerProcess


@dataclass(frozen=True)
class Scores:
    by_route: dict[str, float]
    first_zone_accuracy: float
    travel_ratio: float

    def __str__(self) -> str:
        return (
            f"{mean_with_error(list(self.by_route.values()))}, "
            f"first zone {self.first_zone_accuracy:.0%}, travel {self.travel_ratio:.3f}"
        )

    def less(self, other: "Scores") -> list[float]:
        """Route by route."""
        return [score - other.by_route[key] for key, score in self.by_route.items()]


def score_server(server: ServerProcess, folder: Path, *flags: str) -> Scores:
    with tempfile.TemporaryDirectory() as out:
        proposals = f"{out}/proposals.json"
        return _scored("challenge", folder, "--server", server.address, "--out", proposals, *flags)


def score_proposals(folder: Path, proposals: Path) -> Scores:
    return _scored("score", folder, proposals)


def _scored(*arguments: str | Path) -> Scores:
    with tempfile.TemporaryDirectory() as out:
        file = Path(out, "scores.json")
        lines = run("zoneroute", *arguments, "--scores", file).splitlines()
        by_route = json.loads(file.read_bytes())["route_scores"]
    totals = {name: float(value) for name, value in (line.rsplit(maxsplit=1) for line in lines)}
    return Scores(by_route, totals["first-zone accuracy"], totals["travel over drivers'"])
