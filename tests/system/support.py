"""Builds requests, and checks answers by working them out again."""

import json
import math
import random
import subprocess
import time
from contextlib import contextmanager
from itertools import groupby

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2

from tests.harness.api import evaluation_of, extended, pb, stop_ids, travel_times_of
from tests.harness.programs import BIN, ROOT
from tests.harness.team import optional

INF = math.inf


def request_for(rows, zones=None, **fields):
    """Stops s1, s2, ... at locations 1, 2, ...; with zones, it names a shipped policy."""
    stops = [{"id": f"s{location}", "location": location} for location in range(1, len(rows))]
    for stop, zone in zip(stops, zones or [], strict=False):
        stop["zone_id"] = zone
    fields.setdefault("policy", "generic" if zones else "")
    return pb.PlanRouteRequest(stops=stops, travel_times=travel_times_of(rows), **fields)


def scattered(count, seed=1):
    """A depot and `count` stops, with times that are a little longer eastwards."""
    draws = random.Random(seed)
    points = [(draws.uniform(0, 600), draws.uniform(0, 600)) for _ in range(count + 1)]
    return [[round(math.dist(a, b) + 0.1 * max(b[0] - a[0], 0)) for b in points] for a in points]


def on_a_line(count):
    """Stop k lies 100 k seconds from the depot."""
    return [[100 * abs(a - b) for b in range(count + 1)] for a in range(count + 1)]


def set_cell(request, origin, to, seconds):
    request.travel_times.seconds[origin * request.travel_times.size + to] = seconds


def zone_runs(request, route):
    zone_of = {stop.id: stop.zone_id for stop in request.stops}
    return [zone for zone, _ in groupby(zone_of[stop_id] for stop_id in stop_ids(route))]


def zone_order(route):
    return [choice.zone_id for choice in route.zone_order]


def check_route(request, route):
    """Asserts that the route visits each stop once, locks first, with the right times."""
    stops = {stop.id: stop for stop in request.stops}
    assert sorted(stop_ids(route)) == sorted(stops)
    assert stop_ids(route)[: len(request.locked_stop_ids)] == list(request.locked_stop_ids)

    def leg(origin, to):
        matrix = request.travel_times
        return 0 if origin == to else matrix.seconds[origin * matrix.size + to]

    def close(value):
        return pytest.approx(value, rel=1e-12, abs=1e-5)

    latest_departure = optional(request, "latest_departure_seconds", request.departure_seconds)
    assert request.departure_seconds <= route.departure_seconds <= latest_departure
    now, here, travel, late = route.departure_seconds, request.start_location, 0, 0
    for visit in route.visits:
        stop = stops[visit.stop_id]
        arrival = now + leg(here, stop.location)
        opens = optional(stop.window, "earliest_seconds", -INF)
        closes = optional(stop.window, "latest_seconds", INF)
        start = max(arrival, opens)
        times = (visit.arrival_seconds, visit.wait_seconds, visit.start_seconds, visit.late_seconds)
        assert times == close((arrival, start - arrival, start, max(start - closes, 0)))
        travel += leg(here, stop.location)
        late += visit.late_seconds
        now, here = start + stop.service_seconds, stop.location
    end = optional(request, "end_location", request.start_location)
    last_leg = 0 if request.open_end else leg(here, end)
    shift_ends = route.departure_seconds + optional(request, "shift_seconds", INF)
    late += max(now + last_leg - min(optional(request, "latest_end_seconds", INF), shift_ends), 0)
    totals = (route.travel_seconds, route.end_seconds, route.late_seconds)
    assert totals == close((travel + last_leg, now + last_leg, late))
    assert math.isfinite(route.travel_seconds)


def plan(server, request):
    """Plans, rechecks the route, and checks that EvaluateRoute gives identical times for it."""
    response = server.stub.PlanRoute(request)
    check_route(request, response.route)
    again = server.stub.EvaluateRoute(evaluation_of(request, stop_ids=stop_ids(response.route)))
    for field in ("visits", "travel_seconds", "wait_seconds", "late_seconds", "end_seconds"):
        assert getattr(again.route, field) == getattr(response.route, field)
    return response


class Refusal:
    """The error that a call gives, with its standard details."""

    def __init__(self, method, request):
        with pytest.raises(grpc.RpcError) as caught:
            method(request)
        self.code, self.message = caught.value.code(), caught.value.details()
        self.packed = dict(caught.value.trailing_metadata()).get("grpc-status-details-bin", b"")
        info, bad = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
        for detail in status_pb2.Status.FromString(self.packed).details:
            assert detail.Unpack(info) or detail.Unpack(bad)
        self.reason = info.reason
        self.fields = [violation.field for violation in bad.field_violations]


def assert_invalid(refusal, field):
    assert (refusal.code, refusal.reason) == (grpc.StatusCode.INVALID_ARGUMENT, "INVALID_REQUEST")
    assert refusal.fields == [field]
    assert refusal.message.startswith(f"{field}: ")


def refusals(server, request):
    """From PlanRoute and from EvaluateRoute."""
    return [
        Refusal(server.stub.PlanRoute, request),
        Refusal(server.stub.EvaluateRoute, evaluation_of(request)),
    ]


def public_data(name):
    """A folder of data that is not in the repository. Without it, the test is skipped."""
    folder = ROOT.parent / "shared" / "data" / name
    if not folder.is_dir():
        pytest.skip(f"there is no {folder}")
    return folder


def run(program, *arguments, **options):
    command = [BIN / program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def check(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def answer_of(result):
    """What a command printed with --json, without what differs from one run to the next."""
    assert result.returncode == 0, result.stderr
    answer = json.loads(result.stdout)
    del answer["stageTimes"]
    return answer


def assert_refused(result, cause):
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def eventually(condition, what="the condition"):
    """What `condition` gives once that is true. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < give_up, f"never saw {what}"
        time.sleep(0.02)
    return result


def wait_for_metric(server, line):
    eventually(lambda: line in server.http_get("/metrics").splitlines(), line)


def endless(request):
    return extended(request, time_limit_seconds=60)


@contextmanager
def full(server, request, **options):
    """Keeps a server that has only one place busy."""
    call = server.stub.PlanRoute.future(endless(request), **options)
    wait_for_metric(server, "zoneroute_requests_in_flight 1")
    yield
    call.cancel()
    wait_for_metric(server, "zoneroute_requests_in_flight 0")


def log_of(server):
    return [json.loads(line) for line in server.log().split("\n")[:-1]]


def logged_codes(server, count):
    """Of the calls in the log, once it has so many."""

    def codes():
        return [line["code"] for line in log_of(server) if line["message"] == "call"]

    eventually(lambda: len(codes()) >= count, f"{count} calls in the log")
    return codes()
