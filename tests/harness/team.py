"""A PlanTeamRequest's rules, worked out again from its own numbers."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

TOLERANCE = 1e-9
EARTH_KM = 6371

type Orders = Sequence[Sequence[str]]


def orders_of(response: Any) -> list[list[str]]:
    """The ids that each vehicle of a PlanTeamResponse visits."""
    return [[visit.stop_id for visit in route.visits] for route in response.routes]


def optional(message: Any, field: str, default: float) -> Any:
    return getattr(message, field) if message.HasField(field) else default


def _in_space(position: Any) -> tuple[float, float, float]:
    north, east = math.radians(position.latitude), math.radians(position.longitude)
    from_axis = EARTH_KM * math.cos(north)
    return from_axis * math.cos(east), from_axis * math.sin(east), EARTH_KM * math.sin(north)


class TeamRules:
    def __init__(self, request: Any) -> None:
        self.stops = {stop.id: stop for stop in request.stops}
        self.vehicles = request.vehicles
        self._matrix = request.travel_times
        self._points = list(map(_in_space, self._matrix.positions))

    def leg(self, origin: int, to: int) -> float:
        if self._points:
            km = math.dist(self._points[origin], self._points[to])
            speed = self._matrix.km_per_hour
            return float(3600 * km / speed if speed else 240 * km**0.7)
        return 0 if origin == to else self._matrix.seconds[origin * self._matrix.size + to]

    def prize_of(self, stop_id: str) -> float:
        return float(optional(self.stops[stop_id], "prize", 1))

    def times(self, vehicle: Any, order: Sequence[str]) -> list[float] | None:
        """Each start of service and then the end, on leaving at once; None if a rule is broken."""
        now, here, times = 0.0, vehicle.start_location, []
        departure = vehicle.departure_seconds
        delay, waited = optional(vehicle, "latest_departure_seconds", departure) - departure, 0.0
        for stop in map(self.stops.__getitem__, order):
            if stop.vehicle_ids and vehicle.id not in stop.vehicle_ids:
                return None
            opens = optional(stop.window, "earliest_seconds", -math.inf) - departure
            closes = optional(stop.window, "latest_seconds", math.inf) - departure
            arrival = now + self.leg(here, stop.location)
            now = max(arrival, opens)
            waited += now - arrival
            delay = min(delay, waited + max(closes - now, 0))
            if now > closes + TOLERANCE * abs(closes):
                return None
            times.append(now)
            now, here = now + stop.service_seconds, stop.location
        if order and not vehicle.open_end:
            now += self.leg(here, optional(vehicle, "end_location", vehicle.start_location))
        load = sum(self.stops[stop_id].load for stop_id in order)
        latest_end = optional(vehicle, "latest_end_seconds", math.inf) - departure
        end = min(latest_end, min(delay, waited) + vehicle.shift_seconds)
        limits = (now, end), (load, optional(vehicle, "capacity", math.inf))
        if any(used > limit * (1 + TOLERANCE) for used, limit in limits):
            return None
        return [*times, now]

    def prize(self, orders: Orders) -> float | None:
        """None unless the plan is feasible, and serves each required stop."""
        served = [stop_id for order in orders for stop_id in order]
        required = {stop.id for stop in self.stops.values() if stop.required}
        if len(served) != len(set(served)) or not required <= set(served):
            return None
        if any(self.times(*pair) is None for pair in zip(self.vehicles, orders, strict=True)):
            return None
        return math.fsum(map(self.prize_of, served))

    def insertable(self, orders: Orders) -> Iterator[str]:
        """The skipped stops with a prize that would fit somewhere."""
        for stop_id in self.stops.keys() - {stop_id for order in orders for stop_id in order}:
            if self.prize_of(stop_id) > 0 and any(
                self.times(vehicle, [*order[:cut], stop_id, *order[cut:]]) is not None
                for vehicle, order in zip(self.vehicles, orders, strict=True)
                for cut in range(len(vehicle.locked_stop_ids), len(order) + 1)
            ):
                yield stop_id
