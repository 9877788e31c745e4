"""Small depot days, and what a dispatcher would look at in their plans."""

import random
from collections import Counter

from tests.harness.api import extended
from tests.harness.team import TeamRules, orders_of


def used(response):
    return [route for route in response.routes if route.visits]


def split_zones(request, response):
    zones = {stop.id: stop.zone_id for stop in request.stops}
    vans = Counter(zone for order in orders_of(response) for zone in {zones[id] for id in order})
    return {zone for zone, count in vans.items() if count > 1}


def vehicle_of(response):
    return {visit.stop_id: route.vehicle_id for route in response.routes for visit in route.visits}


def under_way(request, response, locked_share=0):
    """The request with the plan as its current one, of which a share has been driven."""
    request = extended(request)
    for vehicle, order in zip(request.vehicles, orders_of(response), strict=True):
        vehicle.current_stop_ids[:] = order
        vehicle.locked_stop_ids[:] = order[: int(locked_share * len(order))]
    return request


def add_orders(request, count, seed=1, **fields):
    """New stops, each next door to an old one and in its zone."""
    positions = request.travel_times.positions
    for number, old in enumerate(random.Random(seed).sample(list(request.stops), count)):
        place = positions[old.location]
        request.stops.add(
            id=f"new{number}", location=len(positions), zone_id=old.zone_id, service_seconds=100
        ).MergeFrom(type(old)(**fields))
        positions.add(latitude=place.latitude + 1e-4, longitude=place.longitude)
    return request


def with_windows(request, response, share, seconds):
    """Windows around the times of a plan, so that all can be met."""
    draws, request = random.Random(1), extended(request)
    stops = TeamRules(request).stops
    for visit in (visit for route in response.routes for visit in route.visits):
        if draws.random() < share:
            window = stops[visit.stop_id].window
            window.earliest_seconds = visit.start_seconds - draws.uniform(0, seconds)
            window.latest_seconds = window.earliest_seconds + seconds
    return request
