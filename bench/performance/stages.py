"""CPU time for a route in each stage, outside the server."""

import argparse

from bench.figures import report
from bench.programs import time_kernels
from bench.servers import policies_flag


def measure(arguments: argparse.Namespace) -> None:
    kernels = time_kernels("Stage/|OneCore", arguments.folder, *policies_flag(arguments.policies))
    for name, seconds in kernels.items():
        report(name, f"{1000 * seconds:.3f} ms")
