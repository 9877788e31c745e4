"""Floods a server with usual routes and some of the largest, or with --soak keeps it busy."""

import argparse
import json
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from bench.figures import report
from bench.programs import apply_load, write_examples
from tests.harness.examples import example_text
from tests.harness.server import Server

USUAL_FOR_EACH_LARGEST = 200


def watch(server: Server, folder: Path, *flags: str) -> tuple[Any, list[float], list[float]]:
    """The load's result; and every tenth of a second, the slower probe's time and the memory."""
    check_health = server.channel.unary_unary("/grpc.health.v1.Health/Check")
    probes, megabytes = [], []
    with ThreadPoolExecutor() as pool:
        load = pool.submit(apply_load, server, folder, *flags)
        while not load.done():
            start = time.perf_counter()
            server.http_get("/readyz")
            middle = time.perf_counter()
            check_health(b"")
            probes.append(max(middle - start, time.perf_counter() - middle))
            megabytes.append(server.megabytes())
            time.sleep(0.1)
    return load.result(), probes, megabytes


def flood(server: Server, folder: Path, seconds: float) -> None:
    capacity = apply_load(server, folder, "--concurrency=8", f"--seconds={seconds}")["okPerSecond"]
    report("capacity", f"{capacity:.0f} a second")
    for times in (2, 10):
        result, probes, _ = watch(
            server, folder, f"--rate={times * capacity}", f"--seconds={seconds}"
        )
        goodput = result["okPerSecond"]
        report(f"at {times} times that", f"{goodput:.0f} a second, {goodput / capacity:.0%}")
        report("  statuses", json.dumps(result["statuses"]))
        report("  latency of successes", json.dumps(result["latencySeconds"]))
        report(
            "  probes, median and slowest",
            f"{1000 * statistics.median(probes):.0f} ms, {1000 * max(probes):.0f} ms",
        )
        report("  peak memory so far", f"{server.peak_megabytes():.0f} MB")


def soak(server: Server, folder: Path, minutes: float) -> None:
    result, _, megabytes = watch(server, folder, "--concurrency=4", f"--seconds={60 * minutes}")
    report("statuses", json.dumps(result["statuses"]))
    fifth = len(megabytes) // 5
    for part in range(5):
        seen = megabytes[part * fifth : (part + 1) * fifth]
        report(
            f"memory in fifth {part + 1}",
            f"median {statistics.median(seen):.0f} MB, most {max(seen):.0f} MB",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="for each load")
    parser.add_argument("--soak", type=float, metavar="MINUTES")
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_examples(folder, stops=150, count=USUAL_FOR_EACH_LARGEST)
        (folder / "largest.json").write_text(example_text(2047))
        # The server has one core to itself, so that making the load takes nothing from it.
        os.sched_setaffinity(0, cores[-1:])
        with Server("--device=cpu") as server:
            os.sched_setaffinity(0, cores[:-1] or cores)
            if arguments.soak:
                soak(server, folder, arguments.soak)
                return
            flood(server, folder, arguments.seconds)
            for file in folder.glob("[0-9]*.json"):
                file.unlink()
            result, probes, _ = watch(
                server, folder, "--concurrency=200", f"--seconds={arguments.seconds}"
            )
            report("200 callers with only the largest", json.dumps(result["statuses"]))
            report("  slowest probe", f"{1000 * max(probes):.0f} ms")
            report("  peak memory", f"{server.peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
