"""Drives a server through the command-line client, since a GPU host has no gRPC for Python."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from harness.programs import BIN, ServerProcess


def run(program: str, *arguments: str | Path) -> str:
    """What the program prints. If it fails, exits with its message."""
    result = subprocess.run([BIN / program, *arguments], capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{program} failed with status {result.returncode}:\n{result.stderr.strip()}")
    return result.stdout


class Server(ServerProcess):
    def ask(self, *arguments: str | Path) -> str:
        """Runs the client against this server."""
        return run("zoneroute", *arguments, "--server", self.address)

    def planning_seconds(self) -> float:
        """From arrival to answer, summed over every PlanRoute so far."""
        series = 'zoneroute_request_duration_seconds_sum{method="PlanRoute"} '
        return float(self.http_get("/metrics").split(series)[1].split()[0])


@contextmanager
def serve(device: str) -> Iterator[Server]:
    """A server whose policies are known to be on that device."""
    try:
        server = Server("--device", device)
    except RuntimeError as error:
        sys.exit(f"on {device}, {str(error).strip()}")
    with closing(server):
        # Without a policy nothing runs on the device, and any two servers would agree.
        if f'device="{device}"' not in server.http_get("/metrics"):
            sys.exit(f"the server loaded no policy on {device}:\n{server.log().strip()}")
        yield server
