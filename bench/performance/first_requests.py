"""The first request after a start and after a reload, beside the later ones."""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from bench.figures import report
from bench.servers import start_server
from tests.harness.api import example_request, pb
from tests.harness.programs import ROOT
from tests.harness.server import Server

SERVERS = 9
PAUSE_SECONDS = 0.1  # Before each request, since one that follows another finds warmer caches.


def round_trip(server: Server, request: Any) -> float:
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    server.stub.PlanRoute(request)
    return time.perf_counter() - start


def install(server: Server, policy: Path, version: int) -> None:
    shutil.copytree(policy / "1", policy / ".draft").rename(policy / str(version))
    while server.stub.ListPolicies(pb.ListPoliciesRequest()).policies[0].version != version:
        time.sleep(0.05)


def measure(_: argparse.Namespace) -> None:
    request = example_request(150)
    times: dict[str, list[float]] = {"after a start": [], "later": [], "after a reload": []}
    for _server in range(SERVERS):
        with tempfile.TemporaryDirectory() as name:
            policy = shutil.copytree(ROOT / "policies" / "generic", Path(name) / "generic")
            with start_server(policy.parent) as server:
                server.channel.unary_unary("/grpc.health.v1.Health/Check")(b"")  # Connects.
                times["after a start"].append(round_trip(server, request))
                times["later"] += [round_trip(server, request) for _call in range(5)]
                install(server, policy, 2)
                times["after a reload"].append(round_trip(server, request))
    for name, seconds in times.items():
        report(name, f"median {1000 * statistics.median(seconds):.1f} ms")
