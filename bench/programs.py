"""Runs the built programs. Needs only the standard library, which is all that a GPU host has."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from tests.harness.examples import example_text
from tests.harness.programs import BIN, ServerProcess


def run(program: str, *arguments: str | Path, notices: bool = False) -> str:
    """What the program prints, or its notices. If it fails, exits with its message."""
    result = subprocess.run([BIN / program, *arguments], capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{program} failed with status {result.returncode}:\n{result.stderr.strip()}")
    return result.stderr if notices else result.stdout


def ask(server: ServerProcess, *arguments: str | Path) -> str:
    """Runs the client against a server."""
    return run("zoneroute", *arguments, "--server", server.address)


def apply_load(server: ServerProcess, folder: Path, *flags: str) -> Any:
    """What `zoneroute load` reports, with the server's "cpuSeconds" for each success."""
    before = server.cpu_seconds()
    result = json.loads(ask(server, "load", folder, "--json", *flags))
    return result | {"cpuSeconds": (server.cpu_seconds() - before) / result["statuses"]["OK"]}


def idle_megabytes(server: ServerProcess) -> float:
    """Once it has had the time to give memory back."""
    time.sleep(2.5)
    return server.megabytes()


def write_examples(folder: Path, stops: int, count: int) -> None:
    for seed in range(1, count + 1):
        (folder / f"{seed}.json").write_text(example_text(stops, seed=seed))


def time_kernels(pattern: str, *arguments: str | Path) -> dict[str, float]:
    """Seconds a route, for each microbenchmark whose name matches."""
    flags = f"--benchmark_filter={pattern}", "--benchmark_format=json", "--benchmark_min_time=2s"
    results = json.loads(run("zoneroute-kernels", *arguments, *flags))["benchmarks"]
    return {result["name"]: 1 / result["items_per_second"] for result in results}
