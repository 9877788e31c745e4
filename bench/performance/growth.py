"""Generated routes with about seven stops to a zone, each size on a fresh server."""

import argparse
import tempfile
from pathlib import Path

from bench.figures import report
from bench.programs import apply_load, idle_megabytes, write_examples
from bench.servers import start_server


def measure(arguments: argparse.Namespace) -> None:
    for stops in (150, 300, 600, 1000, 1500):
        with tempfile.TemporaryDirectory() as folder, start_server(arguments.policies) as server:
            write_examples(Path(folder), stops, count=3)
            result = apply_load(server, Path(folder), "--seconds=5")
            cpu = result["cpuSeconds"]
            report(
                f"{stops} stops",
                f"{1000 * result['latencySeconds']['p50']:.1f} ms, {1000 * cpu:.1f} ms of CPU, "
                f"{server.peak_megabytes():.0f} MB, {idle_megabytes(server):.0f} MB once idle",
            )
