"""Runs zoneroute's programs. Unlike the harness, it needs no gRPC package."""

import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

BIN = Path(os.environ.get("ZONEROUTE_BIN", Path(__file__).parents[2] / "build" / "bin"))


def run(program: str, *arguments: str | Path) -> str:
    """What the program prints. If it fails, exits with its message."""
    result = subprocess.run([BIN / program, *arguments], capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{program} failed with status {result.returncode}:\n{result.stderr.strip()}")
    return result.stdout


@dataclass(frozen=True)
class Server:
    address: str
    metrics_address: str

    def ask(self, *arguments: str | Path) -> str:
        """Runs the client against this server."""
        return run("zoneroute", *arguments, "--server", self.address)

    def metrics(self) -> str:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.metrics_address}/metrics", timeout=10) as response:
            return str(response.read(), "utf-8")

    def planning_seconds(self) -> float:
        """From arrival to answer, summed over every PlanRoute so far."""
        series = 'zoneroute_request_duration_seconds_sum{method="PlanRoute"} '
        return float(self.metrics().split(series)[1].split()[0])


@contextmanager
def serve(device: str) -> Iterator[Server]:
    """A server on free ports of loopback, whose policies are known to be on that device."""
    ports = ["--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0"]
    command = [str(BIN / "zoneroute-server"), *ports, "--device", device]
    with tempfile.NamedTemporaryFile() as file, subprocess.Popen(command, stderr=file) as process:
        try:
            log = Path(file.name)
            while not (ready := re.search(r"RPCs on (\S+) and metrics on (\S+) ", log.read_text())):
                if process.poll() is not None:
                    sys.exit(f"the server did not start on {device}:\n{log.read_text().strip()}")
                time.sleep(0.02)
            server = Server(*ready.groups())
            # Without a policy nothing runs on the device, and any two servers would agree.
            if f'device="{device}"' not in server.metrics():
                sys.exit(f"the server loaded no policy on {device}:\n{log.read_text().strip()}")
            yield server
        finally:
            process.terminate()
