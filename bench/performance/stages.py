"""CPU time for a route in each stage, outside the server."""

import argparse

from bench.driven_routes import policies_flag
from bench.figures import report
from bench.programs import time_kernels


def measure(arguments: argparse.Namespace) -> None:
    kernels = time_kernels("Stage/|OneCore", arguments.folder, *policies_flag(arguments))
    for name, seconds in kernels.items():
        report(name, f"{1000 * seconds:.3f} ms")
