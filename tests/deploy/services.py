"""Other people's servers, run on loopback."""

import os
import shutil
import socket
import subprocess
import urllib.request
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from harness.programs import ROOT
from tests.system.support import eventually

DEPLOY = ROOT / "deploy"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@cache
def pinned(name):
    prefix = subprocess.check_output([ROOT / "toolchain" / "install", "ops"], text=True).strip()
    return Path(prefix, "bin", name)


def needs(program):
    """One that comes from the system's packages. CI installs it."""
    absent = not shutil.which(program) and "CI" not in os.environ
    return pytest.mark.skipif(absent, reason=f"no {program} here")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


@contextmanager
def running(*command, port):
    """Once it listens."""

    def listens():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command) as process:
        try:
            eventually(listens, command[0])
            yield
        finally:
            process.kill()
