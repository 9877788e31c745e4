"""Trains a policy with default settings on one core, for the time and memory that it takes."""

import argparse
import os
import resource
import subprocess
import tempfile
import time

from bench.figures import report
from tests.harness.programs import BIN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="the challenge's files")
    folder = parser.parse_args().folder
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        subprocess.run(
            [BIN / "zoneroute-train", folder, "--out", out, "--device", "cpu"], check=True
        )
        report("time", f"{time.perf_counter() - start:.0f} s")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    report("peak memory", f"{peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
