"""The requests that `zoneroute example` generates. Needs only the standard library."""

import subprocess

from tests.harness.programs import BIN


def example_text(stops: int, *, vehicles: int = 0, seed: int = 1) -> str:
    """In proto JSON: a PlanTeamRequest if it has vehicles, and otherwise a PlanRouteRequest."""
    flags = f"--stops={stops}", f"--vehicles={vehicles}", f"--seed={seed}"
    return subprocess.check_output([BIN / "zoneroute", "example", *flags], text=True)


def day_table(stops: int, *, seed: int = 1) -> str:
    """A depot's day as a table of stops, whose first row is the depot."""
    flags = "--day", f"--stops={stops}", f"--seed={seed}"
    return subprocess.check_output([BIN / "zoneroute", "example", *flags], text=True)
