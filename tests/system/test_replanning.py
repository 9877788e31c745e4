"""A day that is under way changes as little as it can."""

import pytest

from tests.harness.api import example_day, extended, pb
from tests.harness.team import orders_of
from tests.system.day_support import add_orders, split_zones, under_way, used, vehicle_of
from tests.system.support import INF, Refusal, assert_invalid, on_a_line, set_cell
from tests.system.team_support import plan_team, reasons, team_for


@pytest.fixture(params=[pb.OBJECTIVE_DRIVER_LIKE, pb.OBJECTIVE_SHORTEST], ids=pb.Objective.Name)
def day(request):
    return extended(example_day(240, 6, hours=3), objective=request.param)


@pytest.fixture
def morning(server, day):
    return server.stub.PlanTeam(day)


def moved(before, after):
    now = vehicle_of(after)
    return {stop for stop, vehicle in vehicle_of(before).items() if now.get(stop) != vehicle}


@pytest.mark.parametrize("locked_share", [0, 0.5, 1])
@pytest.mark.parametrize("goal", [pb.GOAL_FEWEST_VEHICLES, pb.GOAL_EARLIEST_FINISH])
def test_with_no_news_nothing_changes(server, day, morning, locked_share, goal):
    request = extended(under_way(day, morning, locked_share), goal=goal)
    assert orders_of(plan_team(server, request)) == orders_of(morning)


@pytest.mark.parametrize("locked_share", [0, 0.4])
def test_a_van_that_is_replaced_moves_no_stop_between_the_others(
    server, day, morning, locked_share
):
    request = under_way(day, morning, locked_share)
    request.vehicles[1].CopyFrom(pb.Vehicle(id="spare", shift_seconds=3 * 3600))
    response = plan_team(server, request)
    assert response.prize == 240
    assert moved(morning, response) == set(orders_of(morning)[1])
    assert len(used(response)) <= len(used(morning)) + 1


def test_new_orders_leave_the_other_vans_alone(server, day, morning):
    request = add_orders(under_way(day, morning, 0.3), 3, required=True)
    response = plan_team(server, request)
    assert (response.prize, moved(morning, response)) == (243, set())
    for vehicle, order in zip(request.vehicles, orders_of(response), strict=True):
        assert order[: len(vehicle.locked_stop_ids)] == vehicle.locked_stop_ids
        assert order == vehicle.current_stop_ids or any("new" in stop_id for stop_id in order)


def test_new_orders_join_the_vans_that_serve_their_zones(server):
    day = example_day(240, 4, hours=3)
    request = add_orders(under_way(day, server.stub.PlanTeam(day)), 10)
    for vehicle in request.vehicles:
        vehicle.shift_seconds += 1800
    assert split_zones(request, plan_team(server, request)) == set()


def test_a_van_that_runs_late_hands_over_only_what_it_must(server, day, morning):
    request = under_way(day, morning)
    request.vehicles[0].shift_seconds -= 3600
    response = plan_team(server, request)
    assert response.prize == 240
    assert moved(morning, response) < set(orders_of(morning)[0])
    assert len(moved(morning, response)) <= 3600 / 120


def test_required_stops_that_nobody_can_take_stay_and_the_overtime_is_reported(
    server, day, morning
):
    request = under_way(day, morning, 0.2)
    for stop in request.stops:
        stop.required = True
    for vehicle, route in zip(request.vehicles, morning.routes, strict=True):
        vehicle.shift_seconds = route.end_seconds
    request.vehicles[0].shift_seconds -= 3600
    response = server.stub.PlanTeam(request)
    late, *others = response.routes
    assert (response.prize, [route.late_seconds for route in others]) == (240, [0] * 5)
    assert 1800 < late.end_late_seconds == late.late_seconds < 3600 + 600


def line(*vehicles, **fields):
    vans = [{"id": f"v{n}", "shift_seconds": 1000} | own for n, own in enumerate(vehicles)]
    return team_for(on_a_line(3), *vans, **fields)


def test_a_locked_stop_is_served_however_late(server):
    request = line({"locked_stop_ids": ["s3", "s1"], "shift_seconds": 500}, {})
    request.stops[0].window.latest_seconds = 150
    late, other = server.stub.PlanTeam(request).routes
    assert [(visit.stop_id, visit.late_seconds) for visit in late.visits] == [
        ("s3", 0),
        ("s1", 350),
    ]
    assert (late.end_late_seconds, late.late_seconds, other.visits[0].stop_id) == (100, 450, "s2")


@pytest.mark.parametrize("required", [False, True])
def test_a_current_stop_whose_window_has_passed(server, required):
    request = line({"current_stop_ids": ["s1", "s2", "s3"]}, {})
    request.stops[1].window.latest_seconds, request.stops[1].required = 50, required
    response = server.stub.PlanTeam(request)
    assert reasons(response) == ({} if required else {"s2": "CANNOT_FIT"})
    assert [route.late_seconds for route in response.routes] == [150 if required else 0, 0]


def test_a_van_with_locked_stops_counts_as_in_use(server):
    response = plan_team(server, line({}, {"locked_stop_ids": ["s1"]}))
    assert [len(order) for order in orders_of(response)] == [0, 3]


@pytest.mark.parametrize("required", [False, True])
def test_only_a_required_stop_makes_current_ones_move(server, required):
    request = line({"current_stop_ids": ["s1", "s2"], "capacity": 2}, {"capacity": 2})
    for stop in request.stops:
        stop.load = 1
    request.stops[2].MergeFrom(pb.Stop(prize=1e9, required=required, vehicle_ids=["v0"]))
    first, second = orders_of(plan_team(server, request))
    assert ("s3" in first, len(first), len(second)) == (required, 2, required)


def test_a_van_with_locked_stops_may_still_leave_later(server):
    vehicle = {"locked_stop_ids": ["s1"], "current_stop_ids": ["s2", "s3"]}
    request = line(vehicle | {"latest_departure_seconds": 9000})
    request.stops[2].window.earliest_seconds = 5000
    (route,) = plan_team(server, request).routes
    assert (len(route.visits), route.departure_seconds, route.late_seconds) == (3, 4700, 0)


@pytest.mark.parametrize(
    ("second", "field"),
    [
        ({"current_stop_ids": ["gone"]}, "current_stop_ids[0]"),
        ({"current_stop_ids": ["s2", "s2"]}, "current_stop_ids[1]"),
        ({"current_stop_ids": ["s1"]}, "current_stop_ids[0]"),
        ({"locked_stop_ids": ["s1"]}, "locked_stop_ids[0]"),
        ({"locked_stop_ids": ["s2"], "capacity": 1}, "locked_stop_ids"),
        ({"locked_stop_ids": ["s3"]}, "locked_stop_ids"),
    ],
)
def test_what_cannot_be_so_is_named(server, second, field):
    request = line({"current_stop_ids": ["s1"]}, second)
    request.stops[1].load = 2
    request.stops[2].vehicle_ids.append("v0")
    assert_invalid(Refusal(server.stub.PlanTeam, request), f"vehicles[1].{field}")


def test_the_way_home_from_a_locked_stop_may_lead_through_others(server):
    request = line({"locked_stop_ids": ["s3"], "current_stop_ids": ["s3", "s2", "s1"]})
    set_cell(request, 3, 0, INF)
    assert orders_of(plan_team(server, request)) == [["s3", "s2", "s1"]]


def test_locks_with_no_road_between_them_are_refused(server):
    request = line({"locked_stop_ids": ["s1", "s2"]})
    set_cell(request, 1, 2, INF)
    assert 'no road from stop "s1" to stop "s2"' in Refusal(server.stub.PlanTeam, request).message
