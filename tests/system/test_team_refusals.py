"""PlanTeam refuses bad requests, and those that it cannot meet, with the cause."""

import math

import pytest
from grpc import StatusCode

from tests.harness.api import extended, pb
from tests.harness.server import Server
from tests.system.support import (
    INF,
    Refusal,
    assert_invalid,
    on_a_line,
    refusals,
    request_for,
    set_cell,
)
from tests.system.team_support import team_for


def with_fields(**fields):
    return extended(team_for(on_a_line(3), {"id": "van", "shift_seconds": 600}), **fields)


def with_stop(**fields):
    return with_fields(stops=[{"id": "extra", "location": 1} | fields])


def with_vehicle(**fields):
    return with_fields(vehicles=[{"shift_seconds": 600} | fields])


def many_stops(count):
    return [{"id": str(index), "location": 1} for index in range(count)]


BAD_REQUESTS = [
    ("travel_times.seconds", with_fields(travel_times={"seconds": [1]})),
    ("travel_times.size", with_fields(travel_times={"size": 2049})),
    ("stops", with_fields(stops=many_stops(19_998))),
    ("stops", with_fields(stops=many_stops(498), method=pb.TEAM_METHOD_POLICY)),
    ("stops[3].id", with_stop(id="s1")),
    ("stops[3].location", with_stop(location=4)),
    ("stops[3].location", with_stop(location=None)),
    ("stops[3].window", with_stop(window={"earliest_seconds": 9, "latest_seconds": 8})),
    ("stops[3].prize", with_stop(prize=-1)),
    ("stops[3].prize", with_stop(prize=math.nan)),
    ("stops[3].load", with_stop(load=INF)),
    ("vehicles", team_for(on_a_line(3))),
    ("vehicles", team_for(on_a_line(3), *[600] * 501)),
    ("vehicles[1].id", with_vehicle(id="van")),
    ("vehicles[1].shift_seconds", with_vehicle(shift_seconds=None)),
    ("vehicles[1].shift_seconds", with_vehicle(shift_seconds=-1)),
    ("vehicles[1].start_location", with_vehicle(start_location=4)),
    ("vehicles[1].end_location", with_vehicle(end_location=-1)),
    ("vehicles[1].open_end", with_vehicle(end_location=0, open_end=True)),
    ("vehicles[1].departure_seconds", with_vehicle(departure_seconds=math.nan)),
    ("vehicles[1].capacity", with_vehicle(capacity=-1)),
    ("method", with_fields(method=9)),
    ("method", with_fields(method=pb.TEAM_METHOD_SEARCH, sample_count=1)),
    ("sample_count", with_fields(sample_count=129)),
    ("sample_count", with_fields(stops=many_stops(400), sample_count=12)),
    ("policy", with_fields(policy="missing")),
    ("policy", with_fields(policy="almrrc")),
    ("time_limit_seconds", with_fields(time_limit_seconds=-1)),
]


@pytest.mark.parametrize(("field", "bad"), BAD_REQUESTS, ids=[case[0] for case in BAD_REQUESTS])
@pytest.mark.parametrize("validate_only", [False, True])
def test_a_bad_request(server, field, bad, validate_only):
    bad.validate_only = validate_only
    assert_invalid(Refusal(server.stub.PlanTeam, bad), field)


@pytest.mark.parametrize("cell", [math.nan, -1, 2147483647, 1e10])
def test_a_bad_cell(server, cell):
    request = with_fields()
    set_cell(request, 2, 1, cell)
    refusal = Refusal(server.stub.PlanTeam, request)
    assert_invalid(refusal, "travel_times.seconds[9]")
    assert "row 2, column 1" in refusal.message
    assert "Infinity" in refusal.message


def test_a_field_from_a_newer_client_is_not_ignored(server):
    request = with_fields()
    request.vehicles[0].MergeFromString(b"\x98\x06\x01")
    assert_invalid(Refusal(server.stub.PlanTeam, request), "vehicles[0]")


@pytest.mark.parametrize("field", ["prize", "load"])
def test_the_other_calls_refuse_what_only_a_team_honours(server, field):
    request = request_for(on_a_line(3))
    setattr(request.stops[1], field, 2)
    for refusal in refusals(server, request):
        assert_invalid(refusal, f"stops[1].{field}")
    for refusal in refusals(server, request_for(on_a_line(3), policy="orienteering")):
        assert_invalid(refusal, "policy")


def test_only_the_policy_methods_need_a_team_policy(tmp_path):
    with Server("--policies", tmp_path) as bare:
        assert bare.stub.PlanTeam(with_fields()).prize == 3
        assert_invalid(
            Refusal(bare.stub.PlanTeam, with_fields(method=pb.TEAM_METHOD_POLICY)), "policy"
        )


def required_stops(name, count, **fields):
    return [
        {"id": f"{name}{index}", "location": 1, "required": True} | fields for index in range(count)
    ]


@pytest.mark.parametrize(
    "bad",
    [
        team_for([[math.nan] * 200] * 200, 600),
        with_stop(id="x" * 2**20),
        with_vehicle(id="x" * 2**20),
        with_fields(stops=required_stops("\x01" * 250, 500, service_seconds=999)),
        with_fields(
            stops=required_stops("東" * 80, 500, service_seconds=300), time_limit_seconds=0
        ),
    ],
    ids=["NaN everywhere", "a huge id", "a huge vehicle id", "none fits", "one fits"],
)
def test_errors_stay_small_however_bad_the_request(server, bad):
    refusal = Refusal(server.stub.PlanTeam, bad)
    assert refusal.code in (StatusCode.INVALID_ARGUMENT, StatusCode.FAILED_PRECONDITION)
    assert len(refusal.message) + len(refusal.packed) < 4096


@pytest.mark.parametrize("validate_only", [False, True])
def test_required_stops_that_no_plan_can_serve_are_named(server, validate_only):
    request = with_stop(required=True, service_seconds=999)
    request.validate_only = validate_only
    request.stops[1].required = True
    for origin in range(4):
        set_cell(request, origin, 2, INF)
    refusal = Refusal(server.stub.PlanTeam, request)
    assert (refusal.code, refusal.reason) == (StatusCode.FAILED_PRECONDITION, "NO_ROUTE")
    assert 'stop "extra" fits in no shift, since ' in refusal.message
    assert refusal.message.endswith('; stop "s2" is unreachable')


@pytest.mark.parametrize("method", [pb.TEAM_METHOD_SEARCH, pb.TEAM_METHOD_POLICY])
def test_required_stops_that_do_not_fit_together_are_named(server, method):
    request = with_fields(stops=required_stops("slow", 2, service_seconds=300), method=method)
    refusal = Refusal(server.stub.PlanTeam, request)
    assert refusal.code == StatusCode.FAILED_PRECONDITION
    assert 'the best leaves out stop "slow' in refusal.message


def test_validate_only_plans_nothing(server):
    assert server.stub.PlanTeam(with_fields(validate_only=True)) == pb.PlanTeamResponse()
