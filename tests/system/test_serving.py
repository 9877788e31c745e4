"""The server as operators and other tools meet it."""

import json
import subprocess

import grpc

from harness.api import pb
from harness.programs import ANY_PORTS
from harness.server import Server
from tests.system.support import Refusal, check_route, run, wait_for_metric


def endless(request):
    copy = pb.PlanRouteRequest(time_limit_seconds=60)
    copy.MergeFrom(request)
    return copy


def calls(code, count):
    return f'zoneroute_requests_total{{code="{code}",method="PlanRoute"}} {count}'


def test_grpcurl_plans_and_checks_health_through_reflection(server, example_json):
    def call(method, body):
        command = ["grpcurl", "-plaintext", "-d", "@", server.address, method]
        return json.loads(subprocess.check_output(command, input=body, text=True))

    assert len(call("zoneroute.v1.RoutingService/PlanRoute", example_json)["route"]["visits"]) == 60
    for service in ("", "zoneroute.v1.RoutingService"):
        answer = call("grpc.health.v1.Health/Check", json.dumps({"service": service}))
        assert answer == {"status": "SERVING"}


def test_list_policies(server):
    policy, generic, team = server.stub.ListPolicies(pb.ListPoliciesRequest()).policies
    assert (policy.kind, team.kind) == (pb.POLICY_KIND_ZONES, pb.POLICY_KIND_TEAM)
    assert (generic.name, generic.shipped, generic.depot_ids) == ("generic", True, [])
    assert (team.name, team.shipped, team.depot_ids) == ("orienteering", True, [])
    assert (policy.name, policy.version, policy.shipped, policy.device) == (
        "almrrc",
        1,
        True,
        "cpu",
    )
    assert "dla7" in policy.depot_ids
    assert 0 < policy.validation_scores["similarity_score"] < 0.03


def test_probes_and_metrics(example):
    with Server("--device", "cpu") as server:
        assert (server.http_get("/livez"), server.http_get("/readyz")) == ("live\n", "ready\n")
        server.stub.PlanRoute(example)
        Refusal(server.stub.PlanRoute, pb.PlanRouteRequest())
        metrics = server.http_get("/metrics").splitlines()
    assert calls("OK", 1) in metrics
    assert calls("INVALID_ARGUMENT", 1) in metrics
    assert 'zoneroute_request_duration_seconds_count{method="PlanRoute"} 2' in metrics
    assert 'zoneroute_policy_info{device="cpu",policy="almrrc",version="1"} 1' in metrics


def test_a_full_queue_refuses_and_cancelling_makes_room(example):
    with Server("--workers", "1", "--queue", "1") as server:
        held = [server.stub.PlanRoute.future(endless(example)) for _ in range(2)]
        wait_for_metric(server, "zoneroute_requests_in_flight 2")
        refusal = Refusal(server.stub.PlanRoute, example)
        assert (refusal.code, refusal.reason) == (grpc.StatusCode.UNAVAILABLE, "OVERLOADED")
        for call in held:
            call.cancel()
        wait_for_metric(server, calls("CANCELLED", 2))
        check_route(example, server.stub.PlanRoute(example).route)


def test_work_stops_at_the_deadline_of_the_call(example):
    with Server("--workers", "1") as server:
        call = server.stub.PlanRoute.future(endless(example), timeout=2)
        wait_for_metric(server, "zoneroute_requests_in_flight 1")
        assert call.code() == grpc.StatusCode.DEADLINE_EXCEEDED
        wait_for_metric(server, "zoneroute_requests_in_flight 0")


def test_short_requests_pass_a_long_one_on_a_single_worker(example):
    with Server("--workers", "1") as server:
        long_call = server.stub.PlanRoute.future(endless(example))
        wait_for_metric(server, "zoneroute_requests_in_flight 1")
        for call in [server.stub.PlanRoute.future(example) for _ in range(16)]:
            check_route(example, call.result().route)
        assert long_call.cancel()


def test_sigterm_answers_the_calls_in_flight(example):
    with Server() as server:
        call = server.stub.PlanRoute.future(endless(example))
        wait_for_metric(server, "zoneroute_requests_in_flight 1")
        server.process.terminate()
        check_route(example, call.result().route)
        assert server.process.wait() == 0


def test_cuda_without_a_gpu_is_refused():
    no_gpu = {"CUDA_VISIBLE_DEVICES": ""}
    result = run("zoneroute-server", *ANY_PORTS, "--device", "cuda", env=no_gpu)
    assert result.returncode == 1
    assert "cannot use CUDA: " in result.stderr


def test_a_port_in_use_is_refused(server):
    free = "127.0.0.1:0"
    for rpc, http in [(server.address, free), (free, server.metrics_address)]:
        result = run("zoneroute-server", "--listen", rpc, "--metrics-listen", http)
        assert result.returncode == 1
        assert "is in use" in result.stderr
