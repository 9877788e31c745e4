"""One worker under load."""

import argparse

from bench.figures import report
from bench.programs import apply_load, idle_megabytes
from bench.servers import start_server

SHAPES = {
    "one caller": "--concurrency=1",
    "eight callers": "--concurrency=8",
    "100 a second at random": "--rate=100",
    "180 a second at random": "--rate=180",
}


def measure(arguments: argparse.Namespace) -> None:
    with start_server(arguments.policies) as server:
        report("memory at start", f"{server.megabytes():.0f} MB")
        for name, shape in SHAPES.items():
            result = apply_load(server, arguments.folder, shape, "--seconds=15")
            cpu = result["cpuSeconds"]
            latency = result["latencySeconds"]
            report(
                name,
                f"{result['okPerSecond']:.0f} a second, {1000 * cpu:.2f} ms of CPU, "
                f"p50 {1000 * latency['p50']:.1f} ms, p99 {1000 * latency['p99']:.1f} ms, "
                f"{result['statuses']}",
            )
        report("peak memory", f"{server.peak_megabytes():.0f} MB")
        report("memory when idle again", f"{idle_megabytes(server):.0f} MB")
