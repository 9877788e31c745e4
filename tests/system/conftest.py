import pytest
from google.protobuf import json_format

from tests.harness.api import pb
from tests.harness.examples import example_text
from tests.harness.server import Server
from tests.system.support import run


@pytest.fixture(scope="session")
def server():
    with Server("--device", "cpu", "--workers", "2") as running:
        yield running


@pytest.fixture(scope="session")
def example_json():
    return example_text(60)


@pytest.fixture
def example(example_json):
    """Sixty realistic stops in eight zones, for the shipped policy."""
    return json_format.Parse(example_json, pb.PlanRouteRequest())


@pytest.fixture(scope="session")
def busy_day_json():
    return example_text(60, vehicles=3)


@pytest.fixture
def busy_day(busy_day_json):
    """Sixty realistic stops with prizes, and three vans that cannot serve them all."""
    return json_format.Parse(busy_day_json, pb.PlanTeamRequest())


@pytest.fixture
def client(server, tmp_path):
    """Runs a command against the server, in a folder where `files` have been written."""

    def command(*arguments, files=None, **options):
        for name, text in (files or {}).items():
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return run("zoneroute", *arguments, "--server", server.address, cwd=tmp_path, **options)

    return command
