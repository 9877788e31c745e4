"""PlanTeam deals out whole zones, and orders each van as PlanRoute does."""

import random
from statistics import fmean

import pytest

from tests.harness.api import example_day, extended, pb, stop_ids
from tests.harness.server import Server
from tests.harness.team import orders_of
from tests.system.day_support import split_zones, used, vehicle_of, with_windows
from tests.system.support import Refusal, assert_invalid, on_a_line, wait_for_metric
from tests.system.team_support import plan_team, reasons, team_for


@pytest.fixture
def day():
    return example_day(500, 8, hours=4)


def route_for(request, route):
    ids = set(stop_ids(route))
    stops = [stop for stop in request.stops if stop.id in ids]
    return pb.PlanRouteRequest(stops=stops, travel_times=request.travel_times)


def test_zones_are_whole_and_each_van_has_the_route_that_it_would_get_alone(server, day):
    response = plan_team(server, day)
    assert (response.prize, split_zones(day, response), list(response.notices)) == (500, set(), [])
    assert response.zone_basis == pb.ZONE_BASIS_POLICY_WITHOUT_HISTORY
    assert (response.zone_policy.name, response.HasField("policy")) == ("generic", False)
    compared = 0
    for route in used(response):
        alone = server.stub.PlanRoute(route_for(day, route)).route
        if alone.end_seconds <= day.vehicles[0].shift_seconds:
            assert stop_ids(route) == stop_ids(alone)
            assert [each.zone_id for each in route.zone_order] == [
                each.zone_id for each in alone.zone_order
            ]
            assert route.confidence == pytest.approx(alone.confidence, abs=1e-3)
            compared += 1
    assert compared >= 4


def test_the_shortest_plan_ignores_zones_and_needs_hardly_less(server, day):
    driver_like = plan_team(server, day)
    day.objective = pb.OBJECTIVE_SHORTEST
    shortest = plan_team(server, day)
    assert shortest.zone_basis == pb.ZONE_BASIS_ZONES_IGNORED
    assert not any(route.zone_order or route.HasField("confidence") for route in shortest.routes)
    assert shortest.travel_seconds < driver_like.travel_seconds < 1.2 * shortest.travel_seconds
    assert len(used(driver_like)) == len(used(shortest))
    for stop in day.stops:
        stop.ClearField("zone_id")
    assert plan_team(server, day).routes == shortest.routes


def test_the_depot_and_the_policy_can_be_named(server, day):
    known = server.stub.PlanTeam(extended(day, depot_id="dla7"))
    assert (known.zone_policy.name, known.zone_basis) == (
        "almrrc",
        pb.ZONE_BASIS_POLICY_WITH_HISTORY,
    )
    named = server.stub.PlanTeam(extended(day, depot_id="dla7", zone_policy="generic"))
    assert named.zone_policy.name == "generic"


def test_each_goal_does_best_by_its_own_rule(server, day):
    goals = (
        pb.GOAL_FEWEST_VEHICLES,
        pb.GOAL_EVEN_WORK,
        pb.GOAL_EARLIEST_FINISH,
        pb.GOAL_LEAST_TIME,
    )
    plans = [plan_team(server, extended(day, goal=goal)) for goal in goals]
    assert all(plan.prize == 500 and not split_zones(day, plan) for plan in plans)
    fewest, even, earliest, least = ([route.end_seconds for route in used(own)] for own in plans)
    assert len(fewest) == len(even) < len(earliest) == 8
    assert max(even) - min(even) < 0.1 * fmean(even)
    assert max(earliest) < max(even) <= max(fewest)
    assert sum(least) < min(1.01 * sum(fewest), sum(earliest))


@pytest.mark.parametrize(("share", "seconds"), [(0.1, 7200), (0.5, 1800), (1, 900)])
def test_windows_are_met(server, day, share, seconds):
    request = with_windows(day, server.stub.PlanTeam(day), share, seconds)
    response = plan_team(server, request)
    assert response.prize == 500
    assert len(split_zones(day, response)) <= 20 * share


def test_a_zone_whose_stops_have_different_slots_mostly_keeps_one_van(server):
    day, draws = example_day(500, 8), random.Random(1)
    for stop in draws.sample(list(day.stops), 150):
        stop.window.earliest_seconds = 7200 * draws.randrange(4)
        stop.window.latest_seconds = stop.window.earliest_seconds + 7200
    response = plan_team(server, day)
    assert response.prize == 500
    assert len(split_zones(day, response)) <= 6


def test_a_mixed_fleet_with_loads_and_two_depots(server, day):
    draws = random.Random(1)
    for stop in day.stops:
        stop.load, stop.required = draws.randint(1, 9), True
    for number, vehicle in enumerate(day.vehicles):
        vehicle.capacity = (250, 600)[number % 2]
        vehicle.departure_seconds = 1800 * (number % 3)
        vehicle.start_location = 7 * (number % 2)
    day.vehicles[3].open_end = True
    assert split_zones(day, plan_team(server, day)) == set()


def test_too_few_vans_serve_as_much_as_they_could_with_no_zones(server):
    day = example_day(200, 2, hours=3)
    for number, stop in enumerate(day.stops):
        stop.prize = 1 + number % 5
    response = plan_team(server, day)
    most = server.stub.PlanTeam(extended(day, objective=pb.OBJECTIVE_SHORTEST)).prize
    assert response.skipped
    assert response.prize >= 0.99 * most
    assert all(route.zone_order for route in response.routes)


@pytest.mark.parametrize(
    ("capacity", "goal", "vans", "splits"),
    [
        (8, pb.GOAL_FEWEST_VEHICLES, 2, 0),
        (6, pb.GOAL_FEWEST_VEHICLES, 2, 1),
        (6, pb.GOAL_LEAST_TIME, 3, 0),
        (3, pb.GOAL_FEWEST_VEHICLES, 4, 3),
    ],
)
def test_a_zone_is_split_only_to_fit_or_to_spare_a_van(server, capacity, goal, vans, splits):
    request = team_for(
        on_a_line(12), *[{"shift_seconds": 9000, "capacity": capacity}] * 5, goal=goal
    )
    for number, stop in enumerate(request.stops):
        stop.load, stop.zone_id = 1, "ABC"[number // 4]
    response = plan_team(server, request)
    assert (response.prize, len(used(response))) == (12, vans)
    assert len(split_zones(request, response)) == splits


def test_stops_with_no_zone_join_their_neighbours(server, day):
    clean = server.stub.PlanTeam(day)
    for stop in day.stops[::5]:
        stop.ClearField("zone_id")
    response = plan_team(server, day)
    assert (response.prize, split_zones(day, response) - {""}) == (500, set())
    assert response.travel_seconds < 1.05 * clean.travel_seconds


def test_a_mistyped_zone_is_named_and_costs_no_detour(server):
    day = example_day(1500, 12)
    places = day.travel_times.positions
    by_latitude = sorted(day.stops, key=lambda stop: places[stop.location].latitude)
    lost, neighbour = by_latitude[0], by_latitude[-1]
    mates = [stop.id for stop in day.stops if stop.zone_id == lost.zone_id and stop.id != lost.id]
    lost.zone_id = neighbour.zone_id
    response = server.stub.PlanTeam(day)
    (notice,) = response.notices
    assert (notice.kind, notice.stop_ids) == (pb.NOTICE_KIND_STOPS_FAR_FROM_ZONE, [lost.id])
    vans = vehicle_of(response)
    assert vans[lost.id] in {vans[mate] for mate in mates}


@pytest.mark.parametrize("zones", [2, 20, 150, "a door each", "all one"])
def test_zones_that_say_nothing_give_no_absurd_plan(server, zones):
    day, draws = example_day(300, 6, hours=4), random.Random(1)
    shortest = server.stub.PlanTeam(extended(day, objective=pb.OBJECTIVE_SHORTEST))
    for stop in day.stops:
        drawn = {"a door each": stop.id, "all one": "Z"}.get(zones)
        stop.zone_id = drawn or f"Z{draws.randrange(zones)}"
    response = plan_team(server, day)
    assert response.prize == 300
    assert response.travel_seconds < 1.15 * shortest.travel_seconds
    assert bool(response.notices) == (zones != "all one")


@pytest.mark.parametrize("objective", [pb.OBJECTIVE_DRIVER_LIKE, pb.OBJECTIVE_SHORTEST])
def test_stops_that_only_some_vehicles_may_serve(server, objective):
    day = extended(example_day(150, 4, hours=3), objective=objective)
    for number, stop in enumerate(day.stops[:30]):
        stop.vehicle_ids[:] = ["van-4", "van-2"][: 1 + number % 2]
    assert plan_team(server, day).prize == 150
    day.vehicles[3].shift_seconds = 60
    assert reasons(plan_team(server, day)) == {stop.id: "CANNOT_FIT" for stop in day.stops[:30:2]}
    day.stops[0].required = True
    assert "no vehicle of its vehicle_ids has time" in Refusal(server.stub.PlanTeam, day).message


def test_drivers_get_the_zones_that_they_prefer(server, day):
    grounds = [
        [zone.zone_id for zone in route.zone_order] for route in used(plan_team(server, day))
    ]
    for vehicle, zones in zip(reversed(day.vehicles), grounds, strict=False):
        vehicle.preferred_zone_ids[:] = [zone.lower() for zone in zones]
    vans = vehicle_of(plan_team(server, day))
    wishes = {zone: van.id for van in day.vehicles for zone in van.preferred_zone_ids}
    assert fmean(vans[stop.id] == wishes[stop.zone_id.lower()] for stop in day.stops) > 0.9


def test_the_plan_is_the_same_on_any_number_of_workers(server, day):
    expected = server.stub.PlanTeam(day).routes
    day.stops.reverse()
    for workers in ("1", "5"):
        with Server("--device", "cpu", "--workers", workers) as other:
            assert other.stub.PlanTeam(day).routes == expected
            assert other.metric('zoneroute_fleet_stops_total{outcome="on_time"}') == 500


def test_the_vans_zones_go_to_the_device_together(server, day):
    with Server("--device", "cpu", "--always-batch", "--workers", "2") as batching:
        response = plan_team(batching, day)
        batches, routes = (batching.metric(f"zoneroute_batch_routes_{x}") for x in ("count", "sum"))
    assert routes >= len(used(response))
    assert routes > 2 * batches
    assert response.travel_seconds == pytest.approx(
        server.stub.PlanTeam(day).travel_seconds, rel=0.02
    )


def test_a_cancelled_day_frees_its_workers(day):
    with Server("--device", "cpu", "--workers", "3") as server:
        call = server.stub.PlanTeam.future(example_day(8000, 60))
        wait_for_metric(server, "zoneroute_requests_in_flight 1")
        call.cancel()
        wait_for_metric(server, "zoneroute_requests_in_flight 0")
        assert server.stub.PlanTeam(day).prize == 500


@pytest.mark.parametrize("limit", [0, 0.2])
def test_a_time_limit_gives_a_whole_plan(server, day, limit):
    response = plan_team(server, extended(day, time_limit_seconds=limit))
    assert (response.prize, response.termination) == (500, pb.TERMINATION_TIME_LIMIT)


@pytest.mark.parametrize("objective", [pb.OBJECTIVE_DRIVER_LIKE, pb.OBJECTIVE_SHORTEST])
def test_the_largest_day(server, objective):
    day = extended(example_day(20_000, 500), objective=objective, time_limit_seconds=1)
    response = plan_team(server, day)
    assert response.prize == 20_000
    assert len(used(response)) < 160


def test_one_van_with_more_stops_than_a_route_may_have(server):
    (order,) = orders_of(plan_team(server, example_day(2500, 1, hours=200)))
    assert len(order) == 2500


def test_more_stops_than_a_matrix_has_locations(server):
    request = team_for(on_a_line(50), *[40_000] * 30, time_limit_seconds=0.2)
    for number in range(2500):
        request.stops.add(id=f"flat{number}", location=1 + number % 50, service_seconds=60)
    assert plan_team(server, request).prize == 2550


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"objective": 7}, "objective"),
        ({"zone_policy": "orienteering"}, "zone_policy"),
        ({"method": "TEAM_METHOD_POLICY", "objective": "OBJECTIVE_DRIVER_LIKE"}, "objective"),
        (
            {"stops": [{"id": "x", "location": 1, "vehicle_ids": ["bus"]}]},
            "stops[9].vehicle_ids[0]",
        ),
        ({"stops": [{"id": "x", "location": 1}] * 19_992}, "stops"),
        ({"vehicles": [{"shift_seconds": 1}] * 500}, "vehicles"),
    ],
)
def test_a_bad_field_is_named(server, fields, field):
    assert_invalid(Refusal(server.stub.PlanTeam, extended(example_day(9, 1), **fields)), field)
