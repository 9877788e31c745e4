"""A tour instance in whole numbers, which are all that the other solvers take."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

from bench.rivals.scaling import scaled_down, scaled_up
from bench.tour_instances import TourInstance

# The public instances have four decimals, bar a few cells; more would strain LKH's 32-bit costs.
FRACTIONAL_SCALE = 10_000
# The challenge's matrices are in tenths of a second.
CHALLENGE_SCALE = 10


@dataclass(frozen=True)
class IntegerTour:
    matrix: list[list[int]]
    windows: list[tuple[int, int]] | None


def in_integers(instance: TourInstance) -> IntegerTour:
    """Rounds travel up and windows inwards, so a tour that is feasible here really is."""
    windows = instance.windows or []
    whole = all(time.is_integer() for time in chain(*instance.matrix, *windows))
    scale = 1 if whole else FRACTIONAL_SCALE
    return IntegerTour(
        [[scaled_up(cell, scale) for cell in row] for row in instance.matrix],
        [(scaled_up(early, scale), scaled_down(late, scale)) for early, late in windows] or None,
    )


def with_zone_toll(request: Any, toll_seconds: int) -> IntegerTour:
    """A PlanRouteRequest, with a toll on each change of zone.

    A stop with no zone takes its nearest neighbour's.
    """
    size, cells = request.travel_times.size, list(request.travel_times.seconds)
    rows = [cells[first : first + size] for first in range(0, len(cells), size)]
    zoned = {stop.location: stop.zone_id for stop in request.stops if stop.zone_id}
    zones = [zoned[min(zoned, key=row.__getitem__)] for row in rows]
    for location, zone in (zoned | {0: ""}).items():
        zones[location] = zone
    matrix = [
        [
            round(CHALLENGE_SCALE * (cell + toll_seconds * (own != other)))
            for cell, other in zip(row, zones, strict=True)
        ]
        for row, own in zip(rows, zones, strict=True)
    ]
    for location, line in enumerate(matrix):
        line[location] = 0
    return IntegerTour(matrix, None)
