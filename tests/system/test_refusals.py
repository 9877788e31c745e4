"""Bad requests get an error that names the cause, from PlanRoute and EvaluateRoute alike."""

import math

import pytest
from grpc import StatusCode

from tests.harness.api import evaluation_of, extended, pb
from tests.system.support import (
    INF,
    Refusal,
    assert_invalid,
    on_a_line,
    refusals,
    request_for,
    set_cell,
)


def good():
    return request_for(on_a_line(3), "AAB")


def with_fields(**fields):
    return extended(good(), **fields)


def with_stop(**fields):
    return with_fields(stops=[{"id": "extra", "location": 1} | fields])


BAD_PROBLEMS = [
    ("travel_times", pb.PlanRouteRequest()),
    ("travel_times.size", with_fields(travel_times={"size": 2049})),
    ("travel_times.size", with_fields(travel_times={"size": -4})),
    ("travel_times.seconds", with_fields(travel_times={"seconds": [1]})),
    ("stops", with_fields(stops=[{"id": str(index), "location": 1} for index in range(2046)])),
    ("stops[3].id", with_stop(id="s1")),
    ("stops[3].id", with_stop(id="")),
    ("stops[3].location", with_stop(location=4)),
    ("stops[3].location", with_stop(location=-1)),
    ("stops[3].location", with_stop(location=None)),
    ("stops[3].zone_id", with_stop(zone_id="z" * 257)),
    ("stops[3].service_seconds", with_stop(service_seconds=-1)),
    ("stops[3].service_seconds", with_stop(service_seconds=INF)),
    ("stops[3].window", with_stop(window={"earliest_seconds": 9, "latest_seconds": 8})),
    ("stops[3].window.latest_seconds", with_stop(window={"latest_seconds": math.nan})),
    ("stops[3].window.earliest_seconds", with_stop(window={"earliest_seconds": INF})),
    ("stops[3].position.latitude", with_stop(position={"latitude": 91, "longitude": 0})),
    ("stops[3].position.longitude", with_stop(position={"latitude": 0})),
    ("start_location", with_fields(start_location=4)),
    ("end_location", with_fields(end_location=4)),
    ("open_end", with_fields(end_location=0, open_end=True)),
    ("departure_seconds", with_fields(departure_seconds=math.nan)),
    ("latest_end_seconds", with_fields(latest_end_seconds=-INF)),
    ("locked_stop_ids[1]", with_fields(locked_stop_ids=["s1", "nobody"])),
    ("locked_stop_ids[1]", with_fields(locked_stop_ids=["s1", "s1"])),
    ("policy", with_fields(policy="missing")),
]


@pytest.mark.parametrize(("field", "problem"), BAD_PROBLEMS, ids=[case[0] for case in BAD_PROBLEMS])
@pytest.mark.parametrize("validate_only", [False, True])
def test_a_bad_problem(server, field, problem, validate_only):
    problem.validate_only = validate_only
    for refusal in refusals(server, problem):
        assert_invalid(refusal, field)


@pytest.mark.parametrize("cell", [math.nan, -1, -INF, 2147483647, 1e10])
def test_a_bad_cell(server, cell):
    request = good()
    set_cell(request, 2, 1, cell)
    for refusal in refusals(server, request):
        assert_invalid(refusal, "travel_times.seconds[9]")
        assert "row 2, column 1" in refusal.message
        assert "Infinity" in refusal.message


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("objective", 7),
        ("alternative_count", 11),
        ("alternative_count", -1),
        ("time_limit_seconds", -1),
        ("time_limit_seconds", math.nan),
    ],
)
def test_a_bad_option(server, field, value):
    assert_invalid(Refusal(server.stub.PlanRoute, with_fields(**{field: value})), field)


@pytest.mark.parametrize(
    ("field", "fields"),
    [
        ("stop_ids", {"stop_ids": ["s1", "s2"]}),
        ("stop_ids[3]", {"stop_ids": ["s1", "s2", "s3", "s1"]}),
        ("stop_ids", {"stop_ids": ["s1", "s2", "s3"], "locked_stop_ids": ["s2"]}),
        ("reference_stop_ids[0]", {"reference_stop_ids": ["x", "s1", "s2", "s3"]}),
    ],
)
def test_a_bad_order(server, field, fields):
    assert_invalid(Refusal(server.stub.EvaluateRoute, evaluation_of(good(), **fields)), field)


def test_a_field_from_a_newer_client_is_not_ignored(server):
    field_99 = b"\x98\x06\x01"
    request = good()
    request.stops[1].MergeFromString(field_99)
    for refusal in refusals(server, request):
        assert_invalid(refusal, "stops[1]")
    request = good()
    request.MergeFromString(field_99)
    assert "99" in Refusal(server.stub.PlanRoute, request).message


@pytest.mark.parametrize(
    "problem",
    [
        request_for([[math.nan] * 200] * 200),
        with_stop(id="x" * 2**20),
        with_fields(locked_stop_ids=["\x01" * 2**10] * 500),
        with_fields(stops=[{"id": "東" * 80, "location": 1}] * 500),
    ],
    ids=["NaN everywhere", "a huge id", "control characters", "long repeated ids"],
)
def test_errors_stay_small_however_bad_the_request(server, problem):
    for refusal in refusals(server, problem):
        assert refusal.code == StatusCode.INVALID_ARGUMENT
        assert len(refusal.message) + len(refusal.packed) < 4096


@pytest.mark.parametrize(
    ("place", "origins", "destinations"),
    [
        ('stop "s2"', range(5), [2]),
        ('stop "s2"', [2], range(5)),
        ("the start", [0], range(5)),
        ("the end", range(5), [4]),
    ],
)
@pytest.mark.parametrize("validate_only", [False, True])
def test_a_place_that_is_cut_off(server, place, origins, destinations, validate_only):
    request = request_for(on_a_line(4), "AAB", end_location=4, validate_only=validate_only)
    del request.stops[3]
    for origin in origins:
        for to in destinations:
            set_cell(request, origin, to, INF)
    for refusal in refusals(server, request):
        assert (refusal.code, refusal.reason) == (StatusCode.FAILED_PRECONDITION, "NO_ROUTE")
        assert refusal.message.startswith(f"{place} is cut off")


def test_stops_that_can_each_be_reached_but_not_in_one_route(server):
    for refusal in refusals(server, request_for([[0, 1, 1], [1, 0, INF], [1, INF, 0]])):
        assert refusal.code == StatusCode.FAILED_PRECONDITION
        assert 'no road from stop "s' in refusal.message


def test_validate_only_plans_nothing(server):
    request = with_fields(validate_only=True)
    assert server.stub.PlanRoute(request) == pb.PlanRouteResponse()
    assert server.stub.EvaluateRoute(evaluation_of(request)) == pb.EvaluateRouteResponse()
