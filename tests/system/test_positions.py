"""Every call takes positions in place of a matrix."""

import pytest

from tests.harness.api import evaluation_of, example_day, extended, pb, stop_ids, travel_times_of
from tests.harness.team import TeamRules
from tests.system.support import Refusal, assert_invalid, refusals
from tests.system.team_support import plan_team


@pytest.fixture
def day():
    return example_day(40, 2)


def route_of(day, **times):
    return pb.PlanRouteRequest(stops=day.stops, travel_times=extended(day.travel_times, **times))


@pytest.mark.parametrize("times", [{}, {"source": "TRAVEL_SOURCE_ESTIMATE"}, {"km_per_hour": 12}])
def test_positions_give_the_times_of_the_documented_estimate(server, day, times):
    day.travel_times.MergeFrom(pb.TravelTimes(**times))
    plan_team(server, day)
    rules, places = TeamRules(day), range(41)
    matrix = travel_times_of([[rules.leg(origin, to) for to in places] for origin in places])
    route = server.stub.PlanRoute(route_of(day)).route
    for own in (day.travel_times, matrix):
        request = pb.PlanRouteRequest(stops=day.stops, travel_times=own)
        again = server.stub.EvaluateRoute(evaluation_of(request, stop_ids=stop_ids(route))).route
        assert again.travel_seconds == pytest.approx(route.travel_seconds, rel=1e-9)


@pytest.mark.parametrize(
    ("times", "field"),
    [
        ({"positions": [{"latitude": 91, "longitude": 0}]}, "positions[41].latitude"),
        ({"positions": [{"latitude": 1, "longitude": float("nan")}]}, "positions[41].longitude"),
        ({"positions": [{"latitude": 1}]}, "positions[41].longitude"),
        ({"positions": [{"latitude": 1, "longitude": 1}] * 21_000}, "positions"),
        ({"positions": [{}] * 200_000}, "positions"),
        ({"seconds": [0]}, "seconds"),
        ({"size": 40}, "size"),
        ({"source": 9}, "source"),
        ({"km_per_hour": 0}, "km_per_hour"),
    ],
)
def test_bad_positions_are_named(server, day, times, field):
    team = Refusal(server.stub.PlanTeam, extended(day, travel_times=times))
    for refusal in (team, *refusals(server, route_of(day, **times))):
        assert_invalid(refusal, f"travel_times.{field}")


def test_a_route_has_fewer_positions_than_a_fleet_may(server, day):
    more = {"positions": [{"latitude": 1, "longitude": 1}] * 2008}
    assert server.stub.PlanTeam(extended(day, travel_times=more)).prize == 40
    assert_invalid(Refusal(server.stub.PlanRoute, route_of(day, **more)), "travel_times.positions")


def test_a_speed_is_not_for_a_matrix(server):
    request = pb.PlanRouteRequest(travel_times={"size": 1, "seconds": [0], "km_per_hour": 30})
    assert_invalid(Refusal(server.stub.PlanRoute, request), "travel_times.km_per_hour")
