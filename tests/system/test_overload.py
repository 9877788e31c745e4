"""What the server refuses when it is full, and what still gets through."""

import threading
from contextlib import contextmanager

import grpc
import pytest

from tests.harness.api import example_request, pb
from tests.harness.server import Server
from tests.system.support import (
    Refusal,
    check_route,
    endless,
    eventually,
    full,
    logged_codes,
    wait_for_metric,
)

PLAN = "/zoneroute.v1.RoutingService/PlanRoute"


@contextmanager
def stalled(server, count):
    """Calls that send their headers and nothing more."""
    done = threading.Event()
    plan = server.channel.stream_unary(PLAN)
    calls = [plan.future(iter(done.wait, True)) for _ in range(count)]
    try:
        yield calls
    finally:
        for call in calls:
            call.cancel()
        done.set()
    wait_for_metric(server, "zoneroute_uploads_in_flight 0")


def assert_overloaded(server, request, limit):
    refusal = Refusal(server.stub.PlanRoute, request)
    assert (refusal.code, refusal.reason) == (grpc.StatusCode.UNAVAILABLE, "OVERLOADED")
    assert "try again" in refusal.message
    assert server.metric(f'zoneroute_rejections_total{{limit="{limit}"}}') == 1


def test_a_full_server_refuses_before_it_reads_and_cancelling_makes_room(example):
    with Server("--workers=1", "--queue=0") as server:
        with full(server, example):
            assert_overloaded(server, example, "requests")
            assert server.metric("zoneroute_request_size_bytes_count") == 0
        check_route(example, server.stub.PlanRoute(example).route)


def test_calls_that_send_only_headers_keep_nobody_out(example):
    with Server("--workers=1") as server, stalled(server, 70) as calls:
        wait_for_metric(server, "zoneroute_uploads_in_flight 70")
        for request in (example, example_request(500), example):
            check_route(request, server.stub.PlanRoute(request).route)
        assert not any(call.done() for call in calls)


def test_too_many_such_calls_crowd_out_only_each_other(example):
    with Server("--workers=1", "--queue=0") as server, stalled(server, 300) as calls:
        eventually(lambda: sum(call.done() for call in calls) == 300 - 256)
        assert {call.code().name for call in calls if call.done()} == {"UNAVAILABLE"}
        check_route(example, server.stub.PlanRoute(example).route)
        assert server.metric('zoneroute_rejections_total{limit="uploads"}') == 300 - 256 + 1


def test_long_searches_get_half_of_the_places(example):
    with Server("--workers=1", "--queue=3") as server:
        held = [server.stub.PlanRoute.future(endless(example)) for _ in range(2)]
        wait_for_metric(server, "zoneroute_requests_in_flight 2")
        check_route(example, server.stub.PlanRoute(example).route)
        assert_overloaded(server, endless(example), "long_searches")
        assert all(call.cancel() for call in held)


def test_large_requests_share_a_budget_that_small_ones_do_not_need(example):
    large = example_request(500)
    stops = [{"id": str(stop), "location": 0} for stop in range(500)]
    costly = pb.PlanRouteRequest(stops=stops, travel_times={"size": 1, "seconds": [0]})
    with Server("--workers=1", "--large-mib=3") as server:
        held = server.stub.PlanRoute.future(endless(large))
        eventually(lambda: server.metric("zoneroute_large_requests_bytes") > 2e6)
        assert_overloaded(server, costly, "bytes")
        check_route(example, server.stub.PlanRoute(example).route)
        assert server.channel.unary_unary("/grpc.health.v1.Health/Check")(b"") == b"\x08\x01"
        held.cancel()
        wait_for_metric(server, "zoneroute_large_requests_bytes 0")
        check_route(large, server.stub.PlanRoute(large).route)


@pytest.mark.parametrize(
    ("request_bytes", "cause"),
    [
        (b"\x0a\x00" * 10_000_000, "stops: has"),
        (b"\x0a\x80\x80\x80\x04" + b"\x7a\x00" * (1 << 22), "far more"),
        (b"\x0a\x7f", "not a message"),
    ],
    ids=["empty stops", "unknown fields in a stop", "cut short"],
)
def test_bytes_that_no_valid_request_has_are_refused_cheaply(request_bytes, cause):
    with Server("--workers=1") as server:
        before = server.peak_megabytes()
        refusal = Refusal(server.channel.unary_unary(PLAN), request_bytes)
        assert (refusal.code, cause in refusal.message) == (grpc.StatusCode.INVALID_ARGUMENT, True)
        assert server.peak_megabytes() < before + 100


def test_compressed_and_oversized_requests_are_logged_and_counted_as_they_are_refused(example):
    usual, limit = example.SerializeToString(), 48 << 20
    cases = [
        (usual, grpc.Compression.Gzip, "UNIMPLEMENTED", "compress"),
        (usual, grpc.Compression.Deflate, "UNIMPLEMENTED", "compress"),
        (bytes(100 << 20), grpc.Compression.Gzip, "UNIMPLEMENTED", "compress"),
        (bytes(limit), None, "INVALID_ARGUMENT", "not a message"),
        (bytes(limit + 1), None, "RESOURCE_EXHAUSTED", f"the limit is {limit}"),
        (bytes(3 * limit), None, "RESOURCE_EXHAUSTED", f"the limit is {limit}"),
    ]
    with Server("--workers=1") as server:
        before = server.peak_megabytes()
        for request, compression, code, cause in cases:
            call = server.channel.unary_unary(PLAN).future(request, compression=compression)
            assert (call.code().name, cause in call.details()) == (code, True)
            assert not compression or server.peak_megabytes() < before + 50, "it was inflated"
        codes = [code for _, _, code, _ in cases]
        assert logged_codes(server, len(cases)) == codes
        for code in codes:
            series = f'zoneroute_requests_total{{code="{code}",method="PlanRoute"}}'
            assert server.metric(series) == codes.count(code)
