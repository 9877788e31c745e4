"""PlanTeam gives right answers to the inputs that break other solvers."""

import random
from itertools import pairwise

import pytest

from tests.harness.api import pb, stop_ids
from tests.harness.server import Server
from tests.harness.team import orders_of
from tests.system.support import INF, on_a_line, scattered, set_cell
from tests.system.team_support import METHODS, plan_team, reasons, team_for

every_method = pytest.mark.parametrize("method", METHODS, ids=pb.TeamMethod.Name)


def with_variety(request):
    """Windows, loads and a required stop, for vans that differ in every way."""
    draws = random.Random(1)
    for stop in request.stops:
        stop.load = draws.randint(1, 9) / 10
        if draws.random() < 0.5:
            stop.window.earliest_seconds = 8 * 3600 + draws.randint(900, 3000)
            stop.window.latest_seconds = stop.window.earliest_seconds + 900
    request.stops.add(id="must", location=7, prize=0, required=True)
    first, second, third = request.vehicles
    first.capacity = 4.5
    second.start_location, second.end_location = 5, 9
    second.shift_seconds = 1500
    third.open_end = True
    third.departure_seconds += 1200
    return request


@every_method
@pytest.mark.parametrize("count", range(4))
@pytest.mark.parametrize("zones", ["", "A", "AAA", "ABC", ["north 3 ", "東区", "10115"]])
def test_a_few_stops_with_any_zones(server, method, count, zones):
    request = team_for(on_a_line(count), 600, 600, method=method)
    for stop, zone in zip(request.stops, zones, strict=False):
        stop.zone_id = zone
    response = plan_team(server, request)
    assert response.prize == count
    if method != pb.TEAM_METHOD_POLICY:
        assert response.travel_seconds == 200 * count


@every_method
def test_a_stop_at_the_depot_fits_in_no_time_at_all(server, method):
    request = team_for(on_a_line(2), 0, method=method)
    request.stops[0].location = 0
    response = plan_team(server, request)
    assert (orders_of(response), reasons(response)) == ([["s1"]], {"s2": "CANNOT_FIT"})


@every_method
def test_a_fleet_of_every_kind(server, busy_day, method):
    busy_day.method = method
    response = plan_team(server, with_variety(busy_day))
    assert all(route.visits for route in response.routes)
    assert response.skipped
    assert response.termination == pb.TERMINATION_COMPLETED
    assert response.policy.name == ("orienteering" if method else "")


def test_each_method_adds_to_the_one_before(server, busy_day):
    busy_day.method = pb.TEAM_METHOD_POLICY
    greedy = plan_team(server, busy_day)
    busy_day.sample_count = 64
    sampled = plan_team(server, busy_day)
    busy_day.ClearField("method")
    searched = plan_team(server, busy_day)
    assert 0.9 * searched.prize < greedy.prize <= sampled.prize <= searched.prize
    assert (greedy.stage_times.search_seconds, searched.policy.name) == (0, "orienteering")


@every_method
def test_missing_roads_are_avoided(server, method):
    request = team_for(scattered(30), 1200, 1200, method=method)
    draws = random.Random(1)
    for _ in range(600):
        set_cell(request, draws.randrange(31), draws.randrange(31), INF)
    assert plan_team(server, request).prize > 5


@every_method
@pytest.mark.parametrize(
    ("origins", "destinations", "cut_off"),
    [
        (range(5), [2], ["s2"]),
        ([2], range(5), ["s2"]),
        ([0], range(5), ["s1", "s2", "s3"]),
        (range(5), [4], ["s1", "s2", "s3"]),
    ],
    ids=["into a stop", "out of a stop", "the start", "the end"],
)
def test_a_place_that_is_cut_off(server, method, origins, destinations, cut_off):
    request = team_for(on_a_line(4), {"shift_seconds": 999, "end_location": 4}, method=method)
    del request.stops[3]
    for origin in origins:
        for to in destinations:
            set_cell(request, origin, to, INF)
    response = plan_team(server, request)
    assert reasons(response) == dict.fromkeys(cut_off, "UNREACHABLE")
    assert response.routes[0].unused_reason == (
        pb.UNUSED_REASON_NO_ROAD if len(cut_off) == 3 else 0
    )


def test_each_reason_for_a_skipped_stop(server):
    request = team_for(on_a_line(6), {"shift_seconds": 1000, "capacity": 5}, prizes=[9])
    request.stops[0].load = request.stops[1].load = 3
    request.stops[2].load = 6
    request.stops[3].window.latest_seconds = 399
    request.stops[4].service_seconds = 1
    assert reasons(plan_team(server, request)) == {"s2": "NOT_SELECTED"} | dict.fromkeys(
        ["s3", "s4", "s5", "s6"], "CANNOT_FIT"
    )


def test_a_stop_must_fit_one_vehicle_in_every_way(server):
    request = team_for(on_a_line(1), {"shift_seconds": 999, "capacity": 1}, 199)
    request.stops[0].load = 2
    assert reasons(plan_team(server, request)) == {"s1": "CANNOT_FIT"}


@every_method
@pytest.mark.parametrize(
    ("rows", "shift", "served"),
    [
        ([[0] * 4] * 4, 0, 3),
        ([[50] * 4] * 4, 150, 2),
        ([[0.1] * 4] * 4, 0.3, 2),
        ([[0.1] * 4] * 4, 0.3 * (1 - 1e-8), 1),
        ([[0, 0.1, 1e9], [0.1, 0, 1e9], [0.1, 0.1, 0]], 0.2, 1),
        ([[0, 0, 1e-7], [0, 0, 1e-7], [1e-7, 1e-7, 0]], 1e-7, 1),
    ],
    ids=["zeros", "a diagonal", "an exact fit", "a near miss", "huge beside small", "tiny"],
)
def test_awkward_numbers(server, method, rows, shift, served):
    prize = plan_team(server, team_for(rows, shift, method=method)).prize
    assert prize == served or (method == pb.TEAM_METHOD_POLICY and prize < served)


def test_stops_at_one_location_are_served_together(server):
    request = team_for(scattered(8), 9000)
    request.stops.add(id="twin", location=4)
    (order,) = orders_of(plan_team(server, request))
    assert abs(order.index("twin") - order.index("s4")) == 1


def test_stops_at_one_location_on_the_way_to_and_from_a_third(server):
    request = team_for(on_a_line(12), 9000)
    request.stops.extend(pb.Stop(id=f"twin{location}", location=location) for location in (2, 5, 9))
    (order,) = orders_of(plan_team(server, request))
    assert [abs(order.index(f"twin{at}") - order.index(f"s{at}")) for at in (2, 5, 9)] == [1, 1, 1]

    request.stops[1].window.latest_seconds = 200
    request.stops[12].window.earliest_seconds = 2000
    assert plan_team(server, request).prize == 15


@pytest.mark.parametrize("prize_on_the_way", [0, 1])
def test_a_stop_is_reached_through_another(server, prize_on_the_way):
    rows = [[0, 100, 10_000], [10_000, 0, 100], [100, 10_000, 0]]
    response = plan_team(server, team_for(rows, 300, prizes=[prize_on_the_way, 5]))
    assert orders_of(response) == [["s1", "s2"]]


def test_a_long_one_way_chain_is_found(server):
    rows = [[1 if to == (origin + 1) % 31 else INF for to in range(31)] for origin in range(31)]
    assert plan_team(server, team_for(rows, 31)).prize == 30
    assert set(reasons(plan_team(server, team_for(rows, 30))).values()) == {"CANNOT_FIT"}


@pytest.mark.parametrize("required", [False, True])
def test_each_vehicle_takes_a_loop_of_its_own(server, required):
    rows = [[INF] * 19 for _ in range(19)]
    for first in range(1, 19, 3):
        for origin, to in pairwise([0, first, first + 1, first + 2, 0]):
            rows[origin][to] = 10
    request = team_for(rows, *[40] * 6)
    for stop in request.stops:
        stop.required = required
    assert plan_team(server, request).prize == 18


def test_an_idle_vehicle_takes_two_stops_that_it_cannot_serve_singly(server):
    rows = [[0, 10, 10, INF], [10, 0, 10, INF], [10, 10, 0, 10], [INF, 10, INF, 0]]
    request = team_for(rows, 20, {"start_location": 3, "shift_seconds": 30})
    del request.stops[2]
    assert orders_of(plan_team(server, request)) == [[], ["s1", "s2"]]


@every_method
@pytest.mark.parametrize(
    "spare",
    [{"shift_seconds": 1e9, "capacity": 0}, {"shift_seconds": 0, "departure_seconds": -1.7e9}],
    ids=["an endless shift", "another clock"],
)
def test_a_useless_vehicle_costs_no_prize(server, busy_day, method, spare):
    busy_day.method = method
    request = with_variety(busy_day)
    del request.stops[-1]
    without = plan_team(server, request).prize
    request.vehicles.add(**spare)
    assert (
        plan_team(server, request).prize
        > (0.8 if method == pb.TEAM_METHOD_POLICY else 0.98) * without
    )


def test_exact_fits_survive_beside_huge_numbers(server):
    far = {"shift_seconds": 100, "departure_seconds": 1.7e9}
    request = team_for(on_a_line(4), {"shift_seconds": 1e9, "capacity": 1}, far)
    for stop, load in zip(request.stops, [1 / 3, 1 / 3, 1 / 3, 1e12], strict=True):
        stop.load = load
    request.stops[0].window.earliest_seconds = request.stops[0].window.latest_seconds = 1000 / 3
    assert reasons(plan_team(server, request)) == {"s4": "CANNOT_FIT"}


def test_a_vehicle_whose_end_is_too_far_is_unused_and_says_why(server):
    too_short = {"id": "short", "end_location": 3, "shift_seconds": 299}
    response = plan_team(server, team_for(on_a_line(3), too_short, 600, 600))
    assert response.routes[0].unused_reason == pb.UNUSED_REASON_SHIFT_TOO_SHORT
    assert {route.unused_reason for route in response.routes[1:]} == {
        0,
        pb.UNUSED_REASON_NOT_NEEDED,
    }


def test_a_vehicle_that_reaches_its_end_only_through_a_stop_is_used(server):
    rows = [[0, 100, 10_000], [100, 0, 100], [100, 100, 0]]
    assert plan_team(server, team_for(rows, {"end_location": 2, "shift_seconds": 200})).prize == 2


def test_prize_comes_first_and_time_second(server):
    rows = [[0, 100, 400, 450], [100, 0, 999, 999], [400, 999, 0, 999], [450, 999, 999, 0]]
    for prizes, chosen in ([5, 6, 6], "s2"), ([5, 5, 5], "s1"), ([1e-9, 0, 1e12], "s3"):
        assert orders_of(plan_team(server, team_for(rows, 900, prizes=prizes))) == [[chosen]]
    assert plan_team(server, team_for(rows, 900, prizes=[0, 0, 0])).travel_seconds == 0


def test_a_required_stop_beats_any_prize(server):
    request = team_for(on_a_line(2), {"shift_seconds": 400, "capacity": 1}, prizes=[1e12, 0])
    request.stops[0].load = request.stops[1].load = 1
    request.stops[1].required = True
    assert orders_of(plan_team(server, request)) == [["s2"]]


def test_a_tight_plan_is_found_again_when_all_its_stops_are_required(server, busy_day):
    request = with_variety(busy_day)
    served = {stop_id for order in orders_of(plan_team(server, request)) for stop_id in order}
    for stop in request.stops:
        stop.required, stop.prize = stop.id in served, 0 if stop.id in served else 9
    assert served.isdisjoint(reasons(plan_team(server, request)))


@every_method
def test_times_from_the_epoch_give_the_same_plan(server, busy_day, method):
    busy_day.method = method
    request = with_variety(busy_day)
    from_midnight = orders_of(plan_team(server, request))
    for vehicle in request.vehicles:
        vehicle.departure_seconds += 1.8e9
    for stop in request.stops:
        if stop.HasField("window"):
            stop.window.earliest_seconds += 1.8e9
            stop.window.latest_seconds += 1.8e9
    assert orders_of(plan_team(server, request)) == from_midnight


@every_method
def test_the_plan_does_not_depend_on_workers_or_on_the_order_of_the_input(server, busy_day, method):
    busy_day.method = method
    request = with_variety(busy_day)
    expected = server.stub.PlanTeam(request).routes
    assert server.stub.PlanTeam(request).routes == expected

    size, cells = request.travel_times.size, list(request.travel_times.seconds)
    request.travel_times.seconds[:] = reversed(cells)
    request.stops.reverse()
    for stop in request.stops:
        stop.location = size - 1 - stop.location
    for vehicle in request.vehicles:
        vehicle.start_location = size - 1 - vehicle.start_location
        if vehicle.HasField("end_location"):
            vehicle.end_location = size - 1 - vehicle.end_location
    for workers in ("1", "8"):
        with Server("--device", "cpu", "--workers", workers) as other:
            calls = [other.stub.PlanTeam.future(request) for _ in range(3)]
            assert all(call.result().routes == expected for call in calls)


def test_evaluate_route_gives_identical_times(server, busy_day):
    request = with_variety(busy_day)
    for vehicle, route in zip(request.vehicles, plan_team(server, request).routes, strict=True):
        ends = {
            field.name: value
            for field, value in vehicle.ListFields()
            if field.name not in ("id", "shift_seconds", "capacity")
        }
        stops = [stop for stop in request.stops if stop.id in stop_ids(route)]
        evaluation = pb.EvaluateRouteRequest(
            stops=stops, travel_times=request.travel_times, stop_ids=stop_ids(route), **ends
        )
        for stop in evaluation.stops:
            stop.ClearField("prize")
            stop.ClearField("load")
        again = server.stub.EvaluateRoute(evaluation).route
        for field in ("visits", "travel_seconds", "wait_seconds", "end_seconds"):
            assert getattr(again, field) == getattr(route, field)


@every_method
def test_a_time_limit_ends_the_work_with_a_valid_plan(server, busy_day, method):
    busy_day.method, busy_day.time_limit_seconds = method, 0
    response = plan_team(server, busy_day)
    assert response.termination == pb.TERMINATION_TIME_LIMIT
    assert response.prize > 0


def test_the_stage_times_cover_a_time_limit_with_the_time_to_receive_the_matrix(server):
    response = server.stub.PlanTeam(team_for(on_a_line(400), 9000, time_limit_seconds=0.1))
    assert sum(seconds for _, seconds in response.stage_times.ListFields()) >= 0.1


def test_the_largest_request_with_a_short_limit(server):
    request = team_for([[7]], *[30] * 256, time_limit_seconds=0.005)
    request.travel_times.size = 2048
    request.travel_times.seconds[:] = [7] * 2048**2
    request.stops.extend(pb.Stop(id=str(location), location=location) for location in range(2048))
    response = server.stub.PlanTeam(request)
    assert (response.prize, response.termination) == (3 * 256 + 1, pb.TERMINATION_TIME_LIMIT)
    assert all(route.end_seconds <= 30 for route in response.routes)
