"""Callers that ping, idle or send slowly, on either port."""

import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import grpc
import pytest

from tests.harness.api import extended, rpc
from tests.harness.examples import example_text
from tests.harness.server import Server
from tests.system.proxy import connect, link_that_stalls
from tests.system.support import assert_refused, check_route, logged_codes, run

SETTINGS, PING, GOAWAY = 4, 6, 7


def send_frame(connection, kind, payload=b""):
    connection.sendall(struct.pack(">IBI", len(payload) << 8 | kind, 0, 0) + payload)


def receive_frame(connection):
    length_and_kind, _, _ = struct.unpack(">IBI", connection.recv(9, socket.MSG_WAITALL))
    return length_and_kind & 0xFF, connection.recv(length_and_kind >> 8, socket.MSG_WAITALL)


def test_an_idle_caller_may_ping(server):
    with connect(server.address) as connection:
        connection.setblocking(True)
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
        send_frame(connection, SETTINGS)
        for count in range(20):
            payload = b"ping %3d" % count
            send_frame(connection, PING, payload)
            while (frame := receive_frame(connection)) != (PING, payload):
                assert frame[0] != GOAWAY, frame


def test_a_caller_may_ping_throughout_a_call(server, example):
    options = {
        "grpc.keepalive_time_ms": 1000,  # gRPC's client pings no more often.
        "grpc.http2.max_pings_without_data": 0,
        "grpc.enable_http_proxy": 0,
    }
    with grpc.insecure_channel(server.address, options.items()) as channel:
        response = rpc.RoutingServiceStub(channel).PlanRoute(
            extended(example, time_limit_seconds=6)
        )
    check_route(example, response.route)


def test_an_upload_that_is_too_slow_is_told_so():
    with Server("--upload-timeout=0.5") as server, link_that_stalls(server, 20_000) as address:
        result = run("zoneroute", "plan", "-", "--server", address, input=example_text(150))
        assert_refused(result, "did not arrive within the server's --upload-timeout of 0.5 s")
        assert logged_codes(server, 1) == ["DEADLINE_EXCEEDED"]


@pytest.mark.parametrize("opening", [b"", b"GET /metrics HTTP/1.1\r\nHost: "], ids=["idle", "slow"])
def test_other_connections_hold_up_neither_a_probe_nor_the_exit(opening):
    done = threading.Event()

    def trickle():
        while opening and not done.wait(0.5):
            for connection in connections:
                with suppress(OSError):
                    connection.send(b"a")

    with Server("--drain-delay=0") as server, ThreadPoolExecutor() as pool, ExitStack() as stack:
        stack.callback(done.set)
        connections = [stack.enter_context(connect(server.metrics_address)) for _ in range(300)]
        for connection in connections:
            connection.sendall(opening)
        pool.submit(trickle)
        assert server.http_get("/livez") == "live\n"
        # The probe did not have to wait until the server gave up on some of them.
        for connection in connections:
            connection.setblocking(False)
            with pytest.raises(BlockingIOError):
                connection.recv(1)
        server.process.terminate()
        assert server.process.wait(timeout=60) == 0
