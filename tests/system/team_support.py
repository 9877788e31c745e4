"""Builds PlanTeam requests, and checks answers by working them out again."""

import pytest

from tests.harness.api import pb, travel_times_of
from tests.harness.team import TeamRules, orders_of

METHODS = [pb.TEAM_METHOD_UNSPECIFIED, pb.TEAM_METHOD_POLICY, pb.TEAM_METHOD_POLICY_THEN_SEARCH]


def team_for(rows, *shifts, prizes=(), **fields):
    """Stops s1, s2, ... at locations 1, 2, ...; each shift is a length or a whole vehicle."""
    request = pb.PlanTeamRequest(
        stops=[{"id": f"s{location}", "location": location} for location in range(1, len(rows))],
        travel_times=travel_times_of(rows),
        vehicles=[each if isinstance(each, dict) else {"shift_seconds": each} for each in shifts],
        **fields,
    )
    for stop, prize in zip(request.stops, prizes, strict=False):
        stop.prize = prize
    return request


def reasons(response):
    return {
        each.stop_id: pb.SkipReason.Name(each.reason).removeprefix("SKIP_REASON_")
        for each in response.skipped
    }


def plan_team(server, request):
    """Plans, and rechecks feasibility, times, totals, and that no skipped stop would fit."""
    response = server.stub.PlanTeam(request)
    rules, orders = TeamRules(request), orders_of(response)
    assert response.prize == pytest.approx(rules.prize(orders))
    served = {stop_id for order in orders for stop_id in order}
    assert [each.stop_id for each in response.skipped] == sorted(rules.stops.keys() - served)
    for vehicle, order, route in zip(request.vehicles, orders, response.routes, strict=True):
        moments = [*(visit.start_seconds for visit in route.visits), route.end_seconds]
        since = [moment - vehicle.departure_seconds for moment in moments]
        times = rules.times(vehicle, order)
        if route.departure_seconds == vehicle.departure_seconds:
            assert since == pytest.approx(times, abs=1e-5)
        assert since[-1] == pytest.approx(times[-1], abs=1e-5)
        spent = route.travel_seconds + route.service_seconds + route.wait_seconds
        assert spent == pytest.approx(route.end_seconds - route.departure_seconds, abs=1e-5)
        assert route.load == pytest.approx(sum(rules.stops[stop_id].load for stop_id in order))
        assert (route.vehicle_id, bool(route.unused_reason)) == (vehicle.id, not order)
    for total in ("prize", "travel_seconds"):
        assert getattr(response, total) == pytest.approx(
            sum(getattr(route, total) for route in response.routes)
        )
    if request.method != pb.TEAM_METHOD_POLICY:
        assert list(rules.insertable(orders)) == []
    return response
