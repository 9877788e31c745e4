"""A caller hears the same through the shipped HAProxy as without it."""

import re
import time
from contextlib import contextmanager

import grpc
import pytest

from tests.deploy.services import HAPROXY_SETTINGS, haproxy, needs
from tests.harness.api import example_request, rpc
from tests.harness.server import Server
from tests.system.support import check, check_route, eventually, full

pytestmark = needs("haproxy")

TOKEN = "a-token-of-some-length"
SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"


@contextmanager
def proxied(server, folder, settings=HAPROXY_SETTINGS):
    """The proxy's address, and a channel to it. The one server stands for every replica."""
    ports = [address.rpartition(":")[2] for address in (server.address, server.metrics_address)]
    with haproxy(folder, settings, [ports] * 3) as port:
        address = f"127.0.0.1:{port}"
        with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
            yield address, channel


def codes(method, request, **options):
    """Of many calls, since a reset wins its race with the answer only most of the time."""
    return {method.future(request, **options).code().name for _ in range(20)}


@pytest.mark.parametrize("stops", [150, 700], ids=["usual", "larger than the proxy's buffer"])
def test_a_refusal_keeps_its_code(tmp_path, stops):
    request, known = example_request(stops), [("authorization", f"Bearer {TOKEN}")]
    (tmp_path / "tokens").write_text(TOKEN)
    with (
        Server("--workers=1", "--queue=0", f"--token-file={tmp_path}/tokens") as server,
        proxied(server, tmp_path) as (_, channel),
    ):
        plan = rpc.RoutingServiceStub(channel).PlanRoute
        assert codes(plan, request) == {"UNAUTHENTICATED"}
        gzip = grpc.Compression.Gzip
        assert plan.future(request, metadata=known, compression=gzip).code().name == "UNIMPLEMENTED"
        with full(server, request, metadata=known):
            assert codes(plan, request, metadata=known) == {"UNAVAILABLE"}
        check_route(request, plan(request, metadata=known).route)


def test_with_no_replica_ready_a_call_is_unavailable(tmp_path):
    request = example_request(150)
    with Server("--drain-delay=1000") as server, proxied(server, tmp_path) as (_, channel):
        plan = rpc.RoutingServiceStub(channel).PlanRoute
        server.process.terminate()
        eventually(lambda: plan.future(request).exception())
        assert codes(plan, request) == {"UNAVAILABLE"}


def test_a_health_watch_outlasts_the_timeouts_and_the_age_of_its_connection(tmp_path):
    hasty = re.sub(r"(?m)^(  timeout (client|server)) .*", r"\1 1s", HAPROXY_SETTINGS)
    with (
        Server("--max-connection-age=0.5", "--drain-delay=1000") as server,
        proxied(server, tmp_path, hasty) as (_, channel),
    ):
        watch = channel.unary_stream("/grpc.health.v1.Health/Watch")(b"", timeout=60)
        assert next(watch) == SERVING
        time.sleep(3)
        server.process.terminate()
        assert next(watch) == NOT_SERVING
        watch.cancel()


def test_reflection_which_streams_both_ways_gets_through(tmp_path):
    with Server() as server, proxied(server, tmp_path) as (address, _):
        assert "zoneroute.v1.RoutingService" in check("grpcurl", "-plaintext", address, "list")
