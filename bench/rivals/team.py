"""A team instance in whole numbers, which are all that the other solvers take."""

import math
from dataclasses import dataclass
from typing import Any

from bench.rivals.scaling import scaled_down, scaled_up
from tests.harness.team import optional

# Roughly what the limit becomes. The factor is a power of ten, so that few decimals stay exact.
LIMIT = 1e7


@dataclass(frozen=True)
class IntegerStop:
    id: str
    location: int
    prize: float
    service: int
    window: tuple[int, int]


@dataclass(frozen=True)
class IntegerTeam:
    """Alike vehicles, which leave location 0 at time 0."""

    matrix: list[list[int]]
    stops: list[IntegerStop]
    vehicles: int
    end: int
    limit: int
    max_penalty: float  # For PyVRP.

    @property
    def is_timed(self) -> bool:
        """If not, the limit bounds the travel and nothing else matters."""
        return any(stop.service > 0 or stop.window != (0, self.limit) for stop in self.stops)

    def whole_prizes(self) -> list[int]:
        """With a mean of ten limits, so that prize comes before travel."""
        mean = sum(stop.prize for stop in self.stops) / len(self.stops)
        return [round(stop.prize / mean * 10 * self.limit) for stop in self.stops]

    def ids(self, routes: list[list[int]]) -> list[list[str]]:
        """A whole plan, from the places in `stops` of the routes that are used."""
        unused: list[list[int]] = [[]] * (self.vehicles - len(routes))
        return [[self.stops[place].id for place in route] for route in routes + unused]


def in_integers(request: Any, max_penalty: float) -> IntegerTeam:
    """Rounds durations up and limits inwards, so a plan that is feasible here really is."""
    first, size = request.vehicles[0], request.travel_times.size
    scale = 10 ** round(math.log10(LIMIT / first.shift_seconds))
    limit = scaled_down(first.shift_seconds, scale)
    cells = [scaled_up(cell, scale) for cell in request.travel_times.seconds]
    matrix = [cells[row * size : (row + 1) * size] for row in range(size)]
    for row in range(size):
        matrix[row][row] = 0

    def convert(stop: Any) -> IntegerStop:
        opens = scaled_up(stop.window.earliest_seconds, scale)
        closes = scaled_down(optional(stop.window, "latest_seconds", first.shift_seconds), scale)
        service = scaled_up(stop.service_seconds, scale)
        return IntegerStop(stop.id, stop.location, stop.prize, service, (opens, min(closes, limit)))

    stops = list(map(convert, request.stops))
    return IntegerTeam(matrix, stops, len(request.vehicles), first.end_location, limit, max_penalty)
