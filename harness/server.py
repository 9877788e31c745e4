"""A real zoneroute-server on loopback."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

import grpc

from harness.api import ROOT, rpc

BIN = Path(os.environ.get("ZONEROUTE_BIN", ROOT / "build" / "bin"))
ANY_PORTS = ("--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0")


class Server:
    """Starts on free ports and waits until it serves. Use it in a `with` block."""

    def __init__(self, *flags: str | Path) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "server.log"
        with self._log.open("w") as log:
            command = [BIN / "zoneroute-server", *ANY_PORTS, *flags]
            self.process = subprocess.Popen(command, stderr=log)
        while not (ready := re.search(r"RPCs on (\S+) and metrics on (\S+) with", self.log())):
            if self.process.poll() is not None:
                raise RuntimeError(f"the server did not start:\n{self.log()}")
            time.sleep(0.02)
        self.address, self.metrics_address = ready.groups()
        options = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]
        self.channel = grpc.insecure_channel(self.address, options)
        self.stub = rpc.RoutingServiceStub(self.channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.channel.close()
        self.process.terminate()
        self.process.wait()
        self._folder.cleanup()

    def log(self) -> str:
        return self._log.read_text()

    def cpu_seconds(self) -> float:
        """User and system time so far, over all threads."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        """The most resident memory so far."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
