"""An instance as a request for the least travel."""

from typing import Any

from bench.fleet.instance import FleetInstance
from tests.harness.api import pb, travel_times_of

ENDLESS_SECONDS = 1e9


def request_for(instance: FleetInstance) -> Any:
    """Each stop's id is its node."""
    opens, closes = instance.windows[0] if instance.windows else (0, ENDLESS_SECONDS)
    vehicle = pb.Vehicle(
        departure_seconds=opens, shift_seconds=closes - opens, capacity=instance.capacity
    )
    request = pb.PlanTeamRequest(
        travel_times=travel_times_of(instance.matrix),
        vehicles=[vehicle] * instance.vehicles,
        goal=pb.GOAL_LEAST_TIME,
        ignore_waiting=True,
    )
    for node in instance.stops:
        stop = request.stops.add(id=str(node), location=node, required=True)
        stop.load, stop.service_seconds = instance.loads[node], instance.services[node]
        if instance.windows:
            stop.window.earliest_seconds, stop.window.latest_seconds = instance.windows[node]
    return request
