"""Requests of every shape get a right route. `plan` also sends each one to EvaluateRoute."""

import math
import random
import uuid
from itertools import pairwise, permutations

import pytest

from tests.harness.api import pb, stop_ids
from tests.harness.server import Server
from tests.system.support import (
    INF,
    on_a_line,
    plan,
    request_for,
    scattered,
    set_cell,
    zone_order,
    zone_runs,
)


def test_a_route_follows_the_zone_order_that_it_reports(server, example):
    response = plan(server, example)
    route = response.route
    assert zone_runs(example, route) == zone_order(route)
    assert (response.policy.name, response.policy.version) == ("generic", 1)
    likelihood = math.prod(choice.probability for choice in route.zone_order)
    assert likelihood == pytest.approx(math.exp(route.log_likelihood))
    assert route.travel_seconds < response.unrefined_travel_seconds
    assert response.termination == pb.TERMINATION_COMPLETED


def test_almrrc_snakes_through_zone_ids_as_its_drivers_do(server, example):
    example.policy = "almrrc"
    snake = ["B-1.1A", "B-1.2A", "B-1.3A", "B-1.3B", "B-1.2B", "B-1.1B", "B-1.1C", "B-1.2C"]
    assert zone_order(plan(server, example).route) in (snake, snake[::-1])


@pytest.mark.parametrize("count", [0, 1, 2, 3])
@pytest.mark.parametrize("zones", [None, "AAA", "ABC", ["A", "", "B"]])
def test_tiny_requests(server, count, zones):
    rows = scattered(count)
    route = plan(server, request_for(rows, zones)).route
    if zones in (None, "AAA"):
        tours = ([0, *order, 0] for order in permutations(range(1, count + 1)))
        assert route.travel_seconds == min(sum(rows[a][b] for a, b in pairwise(t)) for t in tours)


def test_a_stop_at_the_depot(server):
    request = request_for(on_a_line(3), "AAB")
    request.stops.add(id="home", location=0, zone_id="A")
    assert plan(server, request).route.travel_seconds == 600


def test_a_zone_for_each_stop(server):
    request = request_for(scattered(12), [f"Z{index}" for index in range(12)])
    route = plan(server, request).route
    assert zone_runs(request, route) == zone_order(route)


def test_stops_without_a_zone_stay_with_their_neighbours(server):
    route = plan(server, request_for(on_a_line(6), ["A", "", "A", "B", "B", ""])).route
    assert sorted(zone_order(route)) == ["A", "B"]
    assert {*stop_ids(route)[:3]} in ({"s1", "s2", "s3"}, {"s4", "s5", "s6"})


def test_no_zones_means_the_shortest_route(server, example):
    example.objective = pb.OBJECTIVE_SHORTEST
    shortest = plan(server, example)
    example.ClearField("objective")
    assert plan(server, example).route.travel_seconds > shortest.route.travel_seconds
    for stop in example.stops:
        stop.ClearField("zone_id")
    unzoned = plan(server, example)
    assert unzoned.route == shortest.route
    assert unzoned.zone_basis == shortest.zone_basis == pb.ZONE_BASIS_ZONES_IGNORED
    assert not unzoned.HasField("policy")


def test_letter_case_and_spaces_do_not_make_a_new_zone(server, example):
    clean = plan(server, example).route
    for stop in example.stops[::2]:
        stop.zone_id = f" {stop.zone_id.lower()}\t"
    messy = plan(server, example).route
    assert (messy.visits, messy.log_likelihood) == (clean.visits, clean.log_likelihood)


ID_SHAPES = {
    "postcodes": lambda index: f"0{1067 + 7 * index}",
    "words": lambda index: f"{['north', 'south'][index % 2]} {index}",
    "non-Latin": lambda index: "東西南北中上下外"[index] + "区",
    "UUIDs": lambda index: str(uuid.UUID(int=random.Random(index).getrandbits(128))),
    "punctuation": lambda index: "-" * (index + 1),
}


@pytest.mark.parametrize("shape", ID_SHAPES)
def test_zone_ids_of_any_shape_without_positions(server, example, shape):
    old_ids = sorted({stop.zone_id for stop in example.stops})
    for stop in example.stops:
        stop.zone_id = ID_SHAPES[shape](old_ids.index(stop.zone_id))
        stop.ClearField("position")
    example.compare_with_shortest = True
    response = plan(server, example)
    assert response.zone_basis == pb.ZONE_BASIS_POLICY_WITHOUT_HISTORY
    assert zone_runs(example, response.route) == zone_order(response.route)
    assert response.seconds_over_shortest < 0.15 * response.route.travel_seconds


def test_without_generic_an_unknown_depot_gets_whole_zones(example, tmp_path):
    with Server("--policies", tmp_path) as server:
        response = plan(server, example)
    assert response.zone_basis == pb.ZONE_BASIS_NO_POLICY
    assert zone_runs(example, response.route) == zone_order(response.route)
    assert not response.route.zone_order[0].HasField("probability")


def test_the_depot_chooses_the_policy_and_its_history(server, example):
    unknown = plan(server, example)
    assert unknown.zone_basis == pb.ZONE_BASIS_POLICY_WITHOUT_HISTORY
    assert unknown.policy.name == "generic"
    example.depot_id = " dla7"
    known = plan(server, example)
    assert (known.zone_basis, known.policy.name) == (pb.ZONE_BASIS_POLICY_WITH_HISTORY, "almrrc")


@pytest.mark.parametrize(
    ("count", "basis"),
    [(256, pb.ZONE_BASIS_POLICY_WITH_HISTORY), (257, pb.ZONE_BASIS_TOO_MANY_ZONES)],
)
def test_the_cap_on_zones(server, count, basis):
    request = request_for(scattered(count), [f"Z{index}" for index in range(count)])
    request.depot_id, request.policy = "DLA7", "almrrc"
    assert plan(server, request).zone_basis == basis


def test_missing_roads_are_avoided_even_between_zones_that_follow_each_other(server, example):
    route = plan(server, example).route
    first, second = zone_order(route)[:2]
    location = {stop.id: stop.location for stop in example.stops}
    for origin, to in pairwise(stop_ids(route)):
        set_cell(example, location[origin], location[to], INF)
    for origin, to in permutations(example.stops, 2):
        if (origin.zone_id, to.zone_id) == (first, second):
            set_cell(example, origin.location, to.location, INF)
    assert math.isfinite(plan(server, example).route.travel_seconds)


def test_the_only_way_round_is_taken_though_it_splits_every_zone(server):
    rows = [[1 if to == (origin + 1) % 9 else INF for to in range(9)] for origin in range(9)]
    route = plan(server, request_for(rows, "ABABABAB")).route
    assert stop_ids(route) == [f"s{location}" for location in range(1, 9)]


@pytest.mark.parametrize(
    ("near", "far", "diagonal"),
    [
        (0.1, 1e9, 0),
        (0.25, 0.35, 0),
        (1e-12, 2e-12, 0),
        (0, 5, 0),
        (0, 0, 0),
        (1, 2, 999),
        (1, 2, INF),
    ],
)
@pytest.mark.parametrize("zones", [None, "AAAAAAAAAAA"])
def test_odd_but_valid_cells(server, near, far, diagonal, zones):
    ring = [0, 5, 2, 9, 4, 11, 6, 1, 8, 3, 10, 7]
    rows = [[diagonal if a == b else far for b in range(12)] for a in range(12)]
    for origin, to in pairwise([*ring, 0]):
        rows[origin][to] = near
    route = plan(server, request_for(rows, zones)).route
    assert route.travel_seconds == pytest.approx(12 * near, rel=1e-9, abs=0)


def shortcut_through_a_shared_location():
    """Location 1 holds two stops, and is the only quick way to and from location 2."""
    request = request_for([[0, 10, 500], [10, 7, 10], [500, 10, 0]], "AB")
    request.stops.add(id="twin", location=1, zone_id="C", service_seconds=5)
    return request


@pytest.mark.parametrize("objective", [pb.OBJECTIVE_DRIVER_LIKE, pb.OBJECTIVE_SHORTEST])
def test_stops_at_one_location_stay_together(server, objective):
    request = shortcut_through_a_shared_location()
    request.objective = objective
    route = plan(server, request).route
    assert stop_ids(route)[1] != "s2"
    assert route.travel_seconds == 520


def test_windows_can_force_stops_at_one_location_apart(server):
    request = shortcut_through_a_shared_location()
    request.stops[0].window.latest_seconds = 15
    request.stops[1].window.latest_seconds = 50
    request.stops[2].window.earliest_seconds = 100
    assert stop_ids(plan(server, request).route) == ["s1", "s2", "twin"]


def test_the_same_problem_always_gets_the_same_plan(server, example):
    for index, stop in enumerate(example.stops[::9]):
        stop.window.latest_seconds = example.departure_seconds + 3000 + 500 * index
    example.stops[5].location = example.stops[40].location
    example.stops[7].ClearField("zone_id")
    expected = plan(server, example).route

    size, draws = example.travel_times.size, random.Random(1)
    moved = draws.sample(range(size), size)
    shuffled = pb.PlanRouteRequest()
    shuffled.CopyFrom(example)
    shuffled.start_location = moved[0]
    del shuffled.stops[:]
    for stop in draws.sample(list(example.stops), len(example.stops)):
        shuffled.stops.append(stop)
        shuffled.stops[-1].location = moved[stop.location]
    for cell, seconds in enumerate(example.travel_times.seconds):
        set_cell(shuffled, moved[cell // size], moved[cell % size], seconds)

    for workers in ("1", "8"):
        with Server("--device", "cpu", "--workers", workers) as other:
            calls = [other.stub.PlanRoute.future(each) for each in [example, shuffled] * 6]
            for route in (call.result().route for call in calls):
                assert (route.visits, route.zone_order) == (expected.visits, expected.zone_order)
                assert route.confidence == pytest.approx(expected.confidence)


def test_the_largest_request_with_almost_no_time(server):
    request = request_for(on_a_line(2047), [f"Z{index // 8}" for index in range(2047)])
    request.stops.add(id="last", location=0, zone_id="Z0")
    request.time_limit_seconds = 0.005
    response = plan(server, request)
    assert len(response.route.visits) == 2048
    assert response.termination == pb.TERMINATION_TIME_LIMIT
    assert response.zone_basis == pb.ZONE_BASIS_NO_TIME_FOR_POLICY
