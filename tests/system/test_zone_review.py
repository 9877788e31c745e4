"""Closed roads and zones that are wrong, tiny or not areas still give a sensible route."""

import random
from statistics import fmean

import pytest

from tests.harness.api import evaluation_of, example_request, extended, pb, stop_ids
from tests.harness.server import Server
from tests.system.support import (
    INF,
    check_route,
    on_a_line,
    plan,
    request_for,
    scattered,
    set_cell,
    zone_order,
)

FAR, MERGED, SET_ASIDE = (
    pb.NOTICE_KIND_STOPS_FAR_FROM_ZONE,
    pb.NOTICE_KIND_ZONES_MERGED,
    pb.NOTICE_KIND_ZONES_SET_ASIDE,
)


@pytest.fixture(scope="module")
def usual_route():
    return example_request(150)


@pytest.fixture
def day(usual_route):
    """150 stops in 21 zones, which run from B-1.1A in one corner to B-2.3B in another."""
    return extended(usual_route)


def kinds(response):
    return [notice.kind for notice in response.notices]


def shortest(server, request):
    return plan(server, extended(request, objective=pb.OBJECTIVE_SHORTEST)).route.travel_seconds


def rezone(request, zone_of):
    for stop in request.stops:
        stop.zone_id = zone_of(stop)
    return request


def leg(request, origin, to):
    return request.travel_times.seconds[origin.location * request.travel_times.size + to.location]


def furthest_zone(request, stop):
    return max(request.stops, key=lambda other: leg(request, stop, other)).zone_id


def with_closed_roads(request, marks, share):
    closed, draws = extended(request), random.Random(1)
    cells = closed.travel_times.seconds
    for count, cell in enumerate(draws.sample(range(len(cells)), int(share * len(cells)))):
        cells[cell] = marks[count % len(marks)]
    return closed


@pytest.mark.parametrize("depot", ["", "DLA7"])
def test_clean_zones_are_taken_as_given(server, day, depot):
    day.depot_id = depot
    response = plan(server, day)
    assert not response.notices
    assert response.route.HasField("confidence")


@pytest.mark.parametrize("share", [0.02, 0.6])
@pytest.mark.parametrize("marks", [[9999], [86_400], [999_999], [1e9], [9999, 1e7, INF]])
def test_a_large_number_closes_a_road_as_infinity_does(server, day, marks, share):
    expected = plan(server, with_closed_roads(day, [INF], share))
    response = plan(server, with_closed_roads(day, marks, share))
    assert response.route.travel_seconds == pytest.approx(expected.route.travel_seconds, rel=0.02)
    assert zone_order(response.route) == zone_order(expected.route)
    assert response.route.log_likelihood == pytest.approx(expected.route.log_likelihood)


def test_a_closed_road_is_not_driven_to_keep_a_zone_whole(server):
    request = request_for(on_a_line(3), "ABA")
    set_cell(request, 1, 3, 999_999)
    set_cell(request, 3, 1, 999_999)
    assert plan(server, request).route.travel_seconds == 600


def test_a_closed_road_is_not_driven_to_be_less_late(server):
    request = request_for(on_a_line(2))
    request.stops[0].window.latest_seconds = 100
    set_cell(request, 2, 0, 999_999)
    assert stop_ids(plan(server, request).route) == ["s2", "s1"]


def test_a_closed_road_is_driven_where_the_only_other_way_is_missing(server):
    rows = [[0, 10, 10], [10, 0, INF], [10, 999_999, 0]]
    route = plan(server, request_for(rows, "AB")).route
    assert (stop_ids(route), route.travel_seconds) == (["s2", "s1"], 1_000_019)


def test_long_roads_to_a_far_depot_are_not_closed_ones(server, day):
    near = plan(server, day).route
    for location in range(1, day.travel_times.size):
        set_cell(day, 0, location, 7200 + location)
        set_cell(day, location, 0, 7200 + location)
    response = plan(server, day)
    assert not response.notices
    assert response.route.travel_seconds < near.travel_seconds + 2 * 7200


@pytest.mark.parametrize("depot", ["", "DLA7"])
@pytest.mark.parametrize("places", [[0], [7, 80, 149]])
def test_a_stop_far_from_its_zone_is_named_and_planned_as_if_it_had_none(
    server, day, places, depot
):
    day.depot_id = depot
    blank = extended(day)
    for place in places:
        day.stops[place].zone_id = furthest_zone(blank, day.stops[place])
    for place in places:
        blank.stops[place].zone_id = ""
    response = plan(server, day)
    [notice] = response.notices
    assert (notice.kind, notice.stop_ids) == (FAR, [day.stops[place].id for place in places])
    assert all(stop_id in notice.message for stop_id in notice.stop_ids)
    assert response.route == plan(server, blank).route

    judged = server.stub.EvaluateRoute(evaluation_of(day, stop_ids=stop_ids(response.route)))
    assert judged.notices == response.notices
    assert zone_order(judged.route) == zone_order(response.route)


def test_neighbours_with_the_same_wrong_zone_do_not_vouch_for_each_other(server, day):
    strays = [stop for stop in day.stops if stop.zone_id == "B-1.1A"][:2]
    wrong = furthest_zone(day, strays[0])
    for stop in strays:
        stop.zone_id = wrong
    assert plan(server, day).notices[0].stop_ids == [stop.id for stop in strays]


@pytest.mark.parametrize("count", [15, 25, 60])
def test_a_placeholder_zone_counts_as_none(server, day, count):
    unknown = {stop.id for stop in random.Random(count).sample(list(day.stops), count)}
    blank = rezone(extended(day), lambda stop: "" if stop.id in unknown else stop.zone_id)
    response = plan(server, rezone(day, lambda stop: "TBD" if stop.id in unknown else stop.zone_id))
    assert (kinds(response), set(response.notices[0].stop_ids)) == ([FAR], unknown)
    assert stop_ids(response.route) == stop_ids(plan(server, blank).route)


def test_a_stray_is_found_between_two_small_villages(server):
    places = [0, 600, 630, 660, 690, 3000, 3030, 3060]
    request = request_for([[abs(a - b) for b in places] for a in places], "WEWWEEE", open_end=True)
    response = plan(server, request)
    assert response.notices[0].stop_ids == ["s2"]
    assert response.route.travel_seconds == 3060


def test_a_stop_far_from_everything_is_no_stray(server, day):
    remote = day.stops[3]
    for other in day.stops:
        set_cell(day, remote.location, other.location, leg(day, remote, other) + 1500)
        set_cell(day, other.location, remote.location, leg(day, other, remote) + 1500)
    assert not plan(server, day).notices


@pytest.mark.parametrize("depot", ["", "DLA7"])
@pytest.mark.parametrize("count", [2, 5, 20, 45])
def test_zones_drawn_at_random_are_set_aside(server, day, count, depot):
    draws = random.Random(count)
    day.depot_id = depot
    response = plan(server, rezone(day, lambda _: f"R{draws.randrange(count)}"))
    assert (kinds(response), response.zone_basis) == ([SET_ASIDE], pb.ZONE_BASIS_ZONES_IGNORED)
    assert response.route.travel_seconds == shortest(server, day)
    assert not response.route.zone_order
    assert not response.route.HasField("confidence")
    assert not response.HasField("policy")


def test_random_zones_are_set_aside_with_no_policy_and_many_parcels_at_a_door(tmp_path):
    request = request_for(scattered(40), "ABCD" * 10, policy="")
    for stop in list(request.stops):
        for parcel in range(4):
            request.stops.add(
                id=f"{stop.id}/{parcel}", location=stop.location, zone_id=stop.zone_id
            )
    with Server("--policies", tmp_path) as bare:
        assert kinds(plan(bare, request)) == [SET_ASIDE]


@pytest.mark.parametrize("code", ["{zone} {door}", "{zone}/{door}XY", "{zone}-{door}-{door}"])
def test_door_codes_are_merged_into_the_areas_that_they_begin_with(server, day, code):
    clean = plan(server, day).route
    draws = random.Random(1)
    rezone(day, lambda stop: code.format(zone=stop.zone_id, door=draws.randrange(10_000)))
    response = plan(server, day)
    assert kinds(response) == [MERGED]
    assert (response.route.visits, zone_order(response.route)) == (clean.visits, zone_order(clean))
    assert not response.route.HasField("confidence")


@pytest.mark.parametrize("code", ["{}", "Z{}", "door {} west"])
def test_door_codes_that_name_no_areas_are_set_aside(server, day, code):
    response = plan(server, rezone(day, lambda stop: code.format(stop.location)))
    assert kinds(response) == [SET_ASIDE]
    assert "too small" in response.notices[0].message
    assert response.route.travel_seconds == shortest(server, day)


def test_a_known_depot_keeps_its_zones_however_small(server, day):
    day.depot_id = "DLA7"
    response = plan(server, rezone(day, lambda stop: f"{stop.zone_id} {stop.location}"))
    assert (response.zone_basis, kinds(response)) == (pb.ZONE_BASIS_POLICY_WITH_HISTORY, [])
    assert len(response.route.zone_order) == 150


def test_doubtful_zones_are_followed_only_while_that_is_cheap(server):
    """Streets of three doors each, whose numbers say nothing of where they are."""
    draws, outcomes = random.Random(3), set()
    for _ in range(4):
        streets = [(draws.uniform(0, 900), draws.uniform(0, 900)) for _ in range(45)]
        doors = [(x + 60 * door, y) for x, y in streets for door in range(3)]
        points = [(0, 0), *doors]
        rows = [[abs(a[0] - b[0]) + abs(a[1] - b[1]) for b in points] for a in points]
        names = [f"{int(x // 450)}{int(y // 450)}-{n}" for n, (x, y) in enumerate(streets)]
        request = request_for(rows, [name for name in names for _ in range(3)])
        request.alternative_count = 2
        response = plan(server, request)
        assert response.route.travel_seconds <= 1.3 * shortest(server, request)
        assert not response.route.HasField("confidence")
        for route in response.alternatives:
            check_route(request, route)
        outcomes.update(notice.message for notice in response.notices)
    assert any("minutes more driving" in message for message in outcomes)


@pytest.mark.parametrize("depot", ["", "DLA7"])
@pytest.mark.parametrize("length", [1, 3])
def test_there_is_no_confidence_in_one_or_two_large_zones(server, day, length, depot):
    day.depot_id = depot
    response = plan(server, rezone(day, lambda stop: stop.zone_id[:length]))
    assert response.HasField("policy")
    assert not response.route.HasField("confidence")
    judged = server.stub.EvaluateRoute(evaluation_of(day, stop_ids=stop_ids(response.route)))
    assert not judged.route.HasField("confidence")


def symmetric(request):
    size, cells = request.travel_times.size, list(request.travel_times.seconds)
    for origin in range(size):
        for to in range(origin):
            set_cell(request, origin, to, cells[to * size + origin])
    return request


def mean_arrival(route):
    return fmean(visit.arrival_seconds for visit in route.visits)


@pytest.mark.parametrize("objective", [pb.OBJECTIVE_DRIVER_LIKE, pb.OBJECTIVE_SHORTEST])
@pytest.mark.parametrize("stops", [5, 20, 33, 47, 60, 75])
def test_a_symmetric_round_trip_goes_the_way_that_reaches_its_stops_sooner(
    server, stops, objective
):
    request = symmetric(extended(example_request(stops), objective=objective))
    route = plan(server, request).route
    backwards = server.stub.EvaluateRoute(evaluation_of(request, stop_ids=stop_ids(route)[::-1]))
    assert mean_arrival(route) <= mean_arrival(backwards.route)


def test_a_window_outranks_the_sooner_direction(server):
    request = request_for(on_a_line(3))
    for stop in request.stops:
        stop.service_seconds = 60
    assert stop_ids(plan(server, request).route)[0] == "s1"
    request.stops[2].window.latest_seconds = 300
    route = plan(server, request).route
    assert (stop_ids(route)[0], route.late_seconds) == ("s3", 0)
