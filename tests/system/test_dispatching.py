"""Windows, replanning, and the scores that a dispatcher acts on."""

import random

import pytest

from tests.harness.api import evaluation_of, example_request, pb, stop_ids
from tests.system.support import (
    check_route,
    on_a_line,
    plan,
    request_for,
    set_cell,
    zone_order,
    zone_runs,
)


def promise(request, visits, width=1200):
    """Gives each visit's stop a window around its arrival."""
    stops = {stop.id: stop for stop in request.stops}
    for visit in visits:
        stops[visit.stop_id].window.earliest_seconds = visit.arrival_seconds - width / 2
        stops[visit.stop_id].window.latest_seconds = visit.arrival_seconds + width / 2


def evaluate(server, request, order, **fields):
    return server.stub.EvaluateRoute(evaluation_of(request, stop_ids=order, **fields))


def test_windows_that_the_usual_route_meets_leave_its_zones_alone(server, example):
    usual = plan(server, example).route
    promise(example, usual.visits[::6])
    route = plan(server, example).route
    assert route.late_seconds == 0
    assert zone_runs(example, route) == zone_order(usual)


def test_windows_that_need_the_other_direction_keep_the_zones_whole(server, example):
    usual = plan(server, example).route
    promise(example, evaluate(server, example, stop_ids(usual)[::-1]).route.visits[::6])
    route = plan(server, example).route
    assert route.late_seconds == 0
    assert zone_runs(example, route) == zone_order(route) == zone_order(usual)[::-1]


def test_a_zone_is_split_only_as_far_as_the_windows_require(server):
    request = request_for(on_a_line(6), "AAABBB")
    request.stops[0].window.latest_seconds = 100
    request.stops[5].window.latest_seconds = 600
    request.stops[1].window.earliest_seconds = 2000
    route = plan(server, request).route
    assert route.late_seconds == 0
    assert zone_runs(request, route) == ["A", "B", "A"]


def test_lateness_that_cannot_be_avoided_is_least_and_reported(server):
    request = request_for(on_a_line(4), "AABB", departure_seconds=1000)
    for stop in request.stops:
        stop.service_seconds = 60
    request.stops[3].window.latest_seconds = 1250
    route = plan(server, request).route
    assert (route.visits[0].stop_id, route.visits[0].late_seconds) == ("s4", 150)
    assert route.late_seconds == 150


def test_a_detour_is_taken_when_it_is_quicker_than_the_direct_road(server):
    far = 10_000
    rows = [[0, 100, far, 1], [1, 0, 100, 1], [far, far, 0, 1], [1, far, far, 0]]
    request = request_for(rows, "ABA")
    request.stops[1].window.latest_seconds = 200
    route = plan(server, request).route
    assert (stop_ids(route), route.late_seconds) == (["s1", "s2", "s3"], 0)
    del request.stops[0]
    assert plan(server, request).route.late_seconds == far - 200


def test_a_large_route_with_a_slot_for_every_stop(server):
    request = example_request(400)
    request.objective = pb.OBJECTIVE_SHORTEST
    stops = {stop.id: stop for stop in request.stops}
    for visit in plan(server, request).route.visits:
        window = stops[visit.stop_id].window
        window.earliest_seconds = visit.arrival_seconds // 7200 * 7200
        window.latest_seconds = window.earliest_seconds + 7200 + 600
    request.ClearField("objective")
    assert plan(server, request).route.late_seconds == 0


def test_the_clock_does_not_change_the_plan(server, example):
    order = random.Random(1).sample([stop.id for stop in example.stops], 60)
    promise(example, evaluate(server, example, order).route.visits[::6], width=600.3)
    from_midnight = plan(server, example).route
    example.departure_seconds += 1_798_675_200
    for stop in example.stops:
        if stop.HasField("window"):
            stop.window.earliest_seconds += 1_798_675_200
            stop.window.latest_seconds += 1_798_675_200
    assert stop_ids(plan(server, example).route) == stop_ids(from_midnight)


def test_locked_stops_stay_as_given_when_a_new_stop_comes(server, example):
    del example.stops[30:]
    example.locked_stop_ids.extend(random.Random(1).sample([stop.id for stop in example.stops], 10))
    example.stops.add(id="new", location=55, zone_id="B-1.1A", window={"latest_seconds": 0})
    assert stop_ids(plan(server, example).route)[:11] == [*example.locked_stop_ids, "new"]


def test_every_stop_may_be_locked(server, example):
    example.locked_stop_ids.extend(stop.id for stop in example.stops)
    assert stop_ids(plan(server, example).route) == example.locked_stop_ids


@pytest.mark.parametrize("locks", [True, False])
def test_replanning_halfway_carries_on_in_the_same_direction(server, example, locks):
    example.policy = "almrrc"
    whole = plan(server, example).route
    done, left = stop_ids(whole)[:27], stop_ids(whole)[27:]
    stops = {stop.id: stop for stop in example.stops}
    expected = zone_runs(example, pb.Route(visits=whole.visits[27:]))
    if locks:
        example.locked_stop_ids.extend(done)
    else:
        example = pb.PlanRouteRequest(
            stops=[stops[stop_id] for stop_id in left],
            travel_times=example.travel_times,
            start_location=stops[done[-1]].location,
            end_location=0,
            departure_seconds=whole.visits[26].departure_seconds,
            policy="almrrc",
        )
    assert zone_order(plan(server, example).route) == expected


@pytest.mark.parametrize("policy", ["almrrc", ""])
def test_a_stop_at_the_door_where_the_vehicle_stands_comes_first(server, example, policy):
    example.policy, example.end_location = policy, 0
    for stop in example.stops[::12]:
        example.start_location = stop.location
        assert stop_ids(plan(server, example).route)[0] == stop.id


def test_each_kind_of_end(server):
    def ids_and_travel(**fields):
        request = request_for(on_a_line(4), start_location=2, **fields)
        del request.stops[1]
        route = plan(server, request).route
        return stop_ids(route), route.travel_seconds

    assert ids_and_travel()[1] == 600
    assert ids_and_travel(open_end=True) == (["s1", "s3", "s4"], 400)
    assert ids_and_travel(end_location=0)[0][-1] == "s1"


def test_a_latest_end_ranks_above_the_zones(server):
    request = request_for(on_a_line(6), "ABABAB", open_end=True)
    assert plan(server, request).route.end_seconds > 600
    request.latest_end_seconds = 550
    route = plan(server, request).route
    assert (route.end_seconds, route.end_late_seconds, route.late_seconds) == (600, 50, 50)


def test_alternatives_are_distinct_ranked_and_leave_the_plan_alone(server, example):
    alone = plan(server, example).route
    example.alternative_count = 4
    response = plan(server, example)
    routes = [response.route, *response.alternatives]
    assert response.route == alone
    assert len({tuple(zone_order(route)) for route in routes}) == 5
    likelihoods = [route.log_likelihood for route in routes]
    assert likelihoods == sorted(likelihoods, reverse=True)
    for route in routes:
        check_route(example, route)
        assert 0 < route.confidence < 1


@pytest.mark.parametrize(("stops", "expected"), [(1, 0), (2, 1), (3, 5), (12, 10)])
@pytest.mark.parametrize("zones", [None, "A" * 12])
def test_alternatives_without_a_choice_of_zones(server, stops, expected, zones):
    response = plan(server, request_for(on_a_line(stops), zones, alternative_count=10))
    routes = [response.route, *response.alternatives]
    assert len({tuple(stop_ids(route)) for route in routes}) == len(routes) == 1 + expected
    travel = [route.travel_seconds for route in routes]
    assert travel == sorted(travel)


def test_alternatives_report_the_zone_order_that_they_drive(server, example):
    promise(example, plan(server, example).route.visits[::6])
    example.alternative_count = 5
    alternatives = plan(server, example).alternatives
    assert alternatives
    for route in alternatives:
        judged = evaluate(server, example, stop_ids(route)).route
        assert zone_order(route) == zone_order(judged)
        assert route.log_likelihood == pytest.approx(judged.log_likelihood, abs=1e-3)


def test_the_diagonal_does_not_move_the_confidence(server, example):
    confidence = plan(server, example).route.confidence
    for location in range(example.travel_times.size):
        set_cell(example, location, location, 99_999)
    assert plan(server, example).route.confidence == confidence > 0


def test_what_driver_likeness_costs(server):
    request = request_for(on_a_line(6), "ABABAB", open_end=True)
    assert not plan(server, request).HasField("seconds_over_shortest")
    request.compare_with_shortest = True
    response = plan(server, request)
    assert response.seconds_over_shortest == response.route.travel_seconds - 600 > 0


def test_a_time_limit_is_used_and_accounted_for(server, example):
    example.time_limit_seconds = 0.2
    response = plan(server, example)
    assert response.termination == pb.TERMINATION_TIME_LIMIT
    assert response.route.HasField("confidence")
    stages = {field.name: seconds for field, seconds in response.stage_times.ListFields()}
    assert stages.keys() >= {"validation_seconds", "policy_seconds", "search_seconds"}
    assert sum(stages.values()) >= 0.2


def test_evaluation_judges_an_order_as_planning_does(server, example):
    planned = plan(server, example).route
    same = evaluate(server, example, stop_ids(planned), reference_stop_ids=stop_ids(planned))
    assert zone_order(same.route) == zone_order(planned)
    assert same.route.log_likelihood == pytest.approx(planned.log_likelihood, abs=1e-4)
    assert same.route.confidence == planned.confidence
    assert same.HasField("similarity_score")
    assert same.similarity_score == 0

    as_listed = evaluate(server, example, [], reference_stop_ids=stop_ids(planned))
    check_route(example, as_listed.route)
    assert stop_ids(as_listed.route) == [stop.id for stop in example.stops]
    assert as_listed.route.log_likelihood < planned.log_likelihood
    assert as_listed.route.confidence < planned.confidence
    assert as_listed.similarity_score > 0.3
