"""The requests that `zoneroute example` generates. Needs only the standard library."""

import subprocess

from tests.harness.programs import BIN


def example_text(stops: int, *, vehicles: int = 0, seed: int = 1) -> str:
    """In proto JSON: a PlanTeamRequest if it has vehicles, and otherwise a PlanRouteRequest."""
    flags = f"--stops={stops}", f"--vehicles={vehicles}", f"--seed={seed}"
    return subprocess.check_output([BIN / "zoneroute", "example", *flags], text=True)
