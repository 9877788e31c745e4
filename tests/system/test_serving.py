"""The server as operators and other tools meet it."""

import json
import os
import re
import subprocess
from urllib.error import HTTPError

import grpc
import pytest

from tests.harness.api import pb
from tests.harness.programs import ANY_PORTS, BIN
from tests.harness.server import Server
from tests.system.support import (
    Refusal,
    check_route,
    endless,
    eventually,
    log_of,
    request_for,
    run,
    wait_for_metric,
)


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


def test_notices_are_counted_by_kind():
    places = [0, 600, 630, 660, 690, 3000, 3030, 3060]
    rows = [[abs(a - b) for b in places] for a in places]
    with Server("--device", "cpu") as server:
        for zones in ("WWWWEEE", "WEWWEEE", "WWEWEEE"):
            server.stub.PlanRoute(request_for(rows, zones, open_end=True))
        counts = re.findall(r'notices_total{kind="(\w+)"} (\d+)', server.http_get("/metrics"))
    assert dict(counts) == {"stops_far_from_zone": "2", "zones_merged": "0", "zones_set_aside": "0"}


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


def test_after_sigterm_it_turns_unready_still_answers_and_then_drains(example):
    with Server("--drain-delay=1000") as server:
        call = server.stub.PlanRoute.future(endless(example))
        wait_for_metric(server, "zoneroute_requests_in_flight 1")
        server.process.terminate()
        eventually(lambda: "No longer ready" in server.log())
        with pytest.raises(HTTPError, match="503"):
            server.http_get("/readyz")
        check_route(example, server.stub.PlanRoute(example).route)
        server.process.terminate()  # A second one ends the delay.
        check_route(example, call.result().route)
        assert server.process.wait() == 0


def test_the_delay_after_sigterm_ends_by_itself():
    with Server() as server:
        server.process.terminate()
        assert server.process.wait(timeout=60) == 0


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core hides a quota")
@pytest.mark.parametrize(
    "files", ["echo 50000 100000 >cpu.max", "echo 100000 | tee cpu.cfs_quota_us >cpu.cfs_period_us"]
)
def test_workers_follow_the_cpu_quota(files):
    if subprocess.run(["unshare", "-rm", "true"]).returncode != 0:
        pytest.skip("no mount namespace to show the server a quota in")
    script = f"""mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup &&
        for group in $(cut -d: -f2 /proc/self/cgroup) .; do
          (mkdir -p $group; cd $group; {files})
        done
        exec "$0" --help"""
    command = ["unshare", "-rm", "sh", "-c", script, BIN / "zoneroute-server"]
    assert re.search(r"--workers .*\[1\]", subprocess.check_output(command, text=True))


def test_cuda_without_a_gpu_is_refused():
    no_gpu = {"CUDA_VISIBLE_DEVICES": ""}
    result = run("zoneroute-server", *ANY_PORTS, "--device", "cuda", env=no_gpu)
    assert result.returncode == 1
    assert "cannot use CUDA: " in result.stderr


@pytest.mark.parametrize("expects_gpu", [False, True])
def test_auto_says_why_it_takes_the_cpu_and_is_down_only_if_a_gpu_goes_unused(
    example, monkeypatch, expects_gpu
):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    is_down = expects_gpu or os.path.exists("/dev/nvidiactl")
    with Server(*["--expect-gpu"] * expects_gpu) as server:
        check_route(example, server.stub.PlanRoute(example).route)
        (line,) = (line for line in log_of(server) if "cannot use CUDA: " in line["message"])
        assert line["severity"] == ("ERROR" if is_down else "INFO")
        assert server.metric("zoneroute_device_up") == (0 if is_down else 1)
        assert ("policies run on the CPU" in server.http_get("/readyz")) == is_down


def test_a_port_in_use_is_refused(server):
    free = "127.0.0.1:0"
    for rpc, http in [(server.address, free), (free, server.metrics_address)]:
        result = run("zoneroute-server", "--listen", rpc, "--metrics-listen", http)
        assert result.returncode == 1
        assert "is in use" in result.stderr
