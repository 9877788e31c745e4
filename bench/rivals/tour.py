"""A tour instance in whole numbers, which are all that the other solvers take."""

from dataclasses import dataclass
from itertools import chain

from bench.rivals.scaling import scaled_down, scaled_up
from bench.tour_instances import TourInstance

# The public instances have four decimals, bar a few cells; more would strain LKH's 32-bit costs.
FRACTIONAL_SCALE = 10_000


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
