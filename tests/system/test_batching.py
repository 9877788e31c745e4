"""The path that a GPU takes, rehearsed on the CPU."""

import grpc
import pytest

from tests.harness.api import example_request, extended, stop_ids
from tests.harness.server import Server
from tests.system.support import check_route, wait_for_metric


@pytest.fixture
def batching():
    with Server("--device", "cpu", "--always-batch", "--workers", "2") as running:
        yield running


def test_concurrent_requests_share_batches_and_get_their_single_answers(server, batching):
    requests = [example_request(stops) for stops in (1, 9, 30, 61, 100, 150, 170, 400)]
    requests += [extended(example_request(90), alternative_count=6), example_request(80)]
    requests[-1].locked_stop_ids.append(requests[-1].stops[5].id)
    requests.append(example_request(120))
    requests[-1].stops[0].window.latest_seconds = requests[-1].departure_seconds + 1500
    requests *= 3

    calls = [batching.stub.PlanRoute.future(request) for request in requests]
    for request, call in zip(requests, calls, strict=True):
        batched, single = call.result(), server.stub.PlanRoute(request)
        routes = [batched.route, *batched.alternatives], [single.route, *single.alternatives]
        for ours, theirs in zip(*routes, strict=True):
            assert stop_ids(ours) == stop_ids(theirs)
            assert ours.log_likelihood == pytest.approx(theirs.log_likelihood, abs=1e-3)
            assert ours.confidence == pytest.approx(theirs.confidence, abs=0.02)
    assert batching.metric("zoneroute_batch_routes_sum") == len(requests)
    assert batching.metric("zoneroute_batch_routes_count") < len(requests)
    assert server.metric("zoneroute_batch_routes_count") == 0


def test_a_short_time_limit_waits_for_no_batch(batching, example):
    example.time_limit_seconds = 0.02
    check_route(example, batching.stub.PlanRoute(example).route)
    assert batching.metric("zoneroute_batch_routes_count") == 0


def test_cancelled_calls_free_their_places(batching, example):
    calls = [batching.stub.PlanRoute.future(example) for _ in range(60)]
    calls[0].result()
    for call in calls:
        call.cancel()
    wait_for_metric(batching, "zoneroute_requests_in_flight 0")
    check_route(example, batching.stub.PlanRoute(example).route)


def test_a_drain_answers_the_calls_that_wait_for_a_batch(batching):
    request = example_request(500)
    calls = [batching.stub.PlanRoute.future(request) for _ in range(12)]
    calls[0].result()
    batching.process.terminate()
    assert batching.process.wait() == 0
    codes = [call.code() for call in calls]
    assert codes.count(grpc.StatusCode.OK) > 1
    assert grpc.StatusCode.INTERNAL not in codes
