"""A VRPLIB instance in whole numbers, read and checked with none of the product's code."""

import lzma
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Any number may be used, so each solver gets more than a good plan needs: one for every few stops.
STOPS_FOR_A_VEHICLE = 3
MOST_VEHICLES = 256

type Routes = Sequence[Sequence[int]]


@dataclass(frozen=True)
class FleetInstance:
    """Node 0 is the depot. Times are the file's, times `scale`."""

    name: str
    scale: int
    matrix: list[list[int]]
    loads: list[int]
    services: list[int]
    windows: list[tuple[int, int]] | None
    vehicles: int
    capacity: int
    vehicle_cost: int = 0  # What a solver is to count for each that it uses.

    @property
    def stops(self) -> range:
        return range(1, len(self.matrix))

    def travel(self, routes: Routes) -> float | None:
        """In the file's units, or None unless the routes serve each stop once within the rules."""
        if sorted(stop for route in routes for stop in route) != list(self.stops):
            return None
        lengths = [self._length(route) for route in routes if route]
        if len(lengths) > self.vehicles or None in lengths:
            return None
        return sum(filter(None, lengths)) / self.scale

    def _length(self, route: Sequence[int]) -> int | None:
        length, here, now = 0, 0, self.windows[0][0] if self.windows else 0
        for node in (*route, 0):
            length += self.matrix[here][node]
            if self.windows:
                opens, closes = self.windows[node]
                now = max(now + self.services[here] + self.matrix[here][node], opens)
                if now > closes:
                    return None
            here = node
        return length if sum(self.loads[stop] for stop in route) <= self.capacity else None


def read(file: Path) -> FleetInstance:
    """A file that is compressed with xz. Distances are rounded as for its best known cost."""
    header: dict[str, str] = {}
    sections: dict[str, list[list[int]]] = {}
    rows: list[list[int]] = []
    for line in map(str.strip, lzma.decompress(file.read_bytes()).decode().splitlines()):
        name, colon, value = line.partition(":")
        if colon:
            header[name.strip()] = value.strip()
        elif line.endswith("_SECTION"):
            rows = sections[line.removesuffix("_SECTION")] = []
        elif line not in ("", "EOF"):
            rows.append(list(map(int, line.split())))

    size, scale, matrix = int(header["DIMENSION"]), 1, sections.get("EDGE_WEIGHT")
    if matrix is None:
        points = [row[1:] for row in sections["NODE_COORD"]]
        scale, whole = (10, math.floor) if "TIME_WINDOW" in sections else (1, round)
        matrix = [[whole(scale * math.dist(a, b)) for b in points] for a in points]
    services = [0] + [int(header.get("SERVICE_TIME", 0))] * (size - 1)
    if "SERVICE_TIME" in sections:
        services = [service for _, service in sections["SERVICE_TIME"]]
    windows = [(scale * a, scale * b) for _, a, b in sections.get("TIME_WINDOW", [])]
    return FleetInstance(
        name=file.name.removesuffix(".vrp.xz"),
        scale=scale,
        matrix=matrix,
        loads=[load for _, load in sections["DEMAND"]],
        services=[scale * service for service in services],
        windows=windows or None,
        vehicles=min(size // STOPS_FOR_A_VEHICLE, MOST_VEHICLES),
        capacity=int(header["CAPACITY"]),
    )
