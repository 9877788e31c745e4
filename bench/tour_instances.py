"""Public instances of the shortest-tour problem, with and without time windows."""

import csv
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path


@dataclass(frozen=True)
class TourInstance:
    """Node 0 is the depot. Service times are part of the matrix."""

    name: str
    matrix: list[list[float]]
    windows: list[tuple[float, float]] | None
    best_known: float

    def length(self, order: list[int] | None) -> float | None:
        """The travel time through the other nodes in `order`, or None if that is no valid tour."""
        if order is None or sorted(order) != list(range(1, len(self.matrix))):
            return None
        legs = [(to, self.matrix[origin][to]) for origin, to in pairwise([0, *order, 0])]
        if self.windows:
            now = self.windows[0][0]
            for node, seconds in legs:
                now = max(now + seconds, self.windows[node][0])
                if now > self.windows[node][1] + 1e-6:
                    return None
        return sum(seconds for _, seconds in legs)


def load(folder: Path) -> list[TourInstance]:
    """TSPLIB's .atsp files with optima.csv, or TSPTW files with best_known.csv."""
    if (folder / "optima.csv").exists():
        return [
            _read_atsp(folder / f"{name}.atsp", best)
            for name, best in _bests(folder / "optima.csv")
        ]
    return [_read_tsptw(folder / name, best) for name, best in _bests(folder / "best_known.csv")]


def _bests(path: Path) -> list[tuple[str, float]]:
    with path.open(newline="") as file:
        return [(name, float(best)) for name, best in list(csv.reader(file))[1:]]


def _square(numbers: list[float], size: int) -> list[list[float]]:
    return [
        [0 if row == column else numbers[row * size + column] for column in range(size)]
        for row in range(size)
    ]


def _read_atsp(path: Path, best: float) -> TourInstance:
    header, _, body = path.read_text().partition("EDGE_WEIGHT_SECTION")
    size = int(header.partition("DIMENSION")[2].replace(":", " ").split()[0])
    numbers = [float(word) for word in body.split()[: size * size]]
    return TourInstance(path.stem, _square(numbers, size), None, best)


def _read_tsptw(path: Path, best: float) -> TourInstance:
    lines = (line.partition("#")[0] for line in path.read_text().splitlines())
    count, *numbers = (float(word) for line in lines for word in line.split())
    size = int(count)
    ends = numbers[size * size : size * (size + 2)]
    windows = list(zip(ends[::2], ends[1::2], strict=True))
    return TourInstance(path.stem, _square(numbers, size), windows, best)
