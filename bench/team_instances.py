"""Team orienteering instances as requests: the public ones, and uniform random ones."""

import csv
import math
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tests.harness.api import pb, travel_times_of


def on_a_plane(
    points: Sequence[Sequence[float]],
    prizes: Sequence[float],
    vehicles: int,
    limit: float,
    end: int,
) -> Any:
    """Point 0 is the start, and the points that follow it have the prizes."""
    return pb.PlanTeamRequest(
        stops=[
            {"id": str(location), "location": location, "prize": prize}
            for location, prize in enumerate(prizes, start=1)
        ],
        travel_times=travel_times_of([[math.dist(a, b) for b in points] for a in points]),
        vehicles=[{"end_location": end, "shift_seconds": limit}] * vehicles,
    )


def uniform(stops: int, vehicles: int, draws: random.Random, limit: float = 2) -> Any:
    """The depot and the stops lie evenly in the unit square, with prizes from 1 to 100."""
    points = [(draws.random(), draws.random()) for _ in range(stops + 1)]
    return on_a_plane(points, [draws.randint(1, 100) for _ in range(stops)], vehicles, limit, end=0)


def read(file: Path) -> Any:
    """Apart from the client's reader, so that the two check each other."""
    _, (_, vehicles), (_, limit), *rows = (
        re.split(r"[\s;]+", line.strip()) for line in file.read_text().splitlines() if line.strip()
    )
    points = [(float(x), float(y)) for x, y, _ in rows]
    prizes = [float(prize) for *_, prize in rows[1:-1]]
    return on_a_plane(points, prizes, int(vehicles), float(limit), end=len(rows) - 1)


def public_set(folder: Path, name: str) -> list[tuple[Any, float]]:
    """Chao's hard 157 or Dang's 82, each with its best known prize."""
    with (folder / "best_known.csv").open(newline="") as table:
        best = {row["instance"]: float(row["best_known"]) for row in csv.DictReader(table)}
    files = sorted((folder / name).glob("*.txt"))
    if name == "chao":
        hard = set((folder / "chao_157.txt").read_text().split())
        files = [file for file in files if file.stem in hard]
    return [(read(file), best[file.stem]) for file in files]
