"""The plan, example and smoke commands."""

import json
import socket
import subprocess

import pytest

from harness.programs import BIN
from harness.server import Server
from tests.system.support import run


@pytest.fixture
def plan_file(server, tmp_path):
    def plan(text, *flags):
        (tmp_path / "request.json").write_bytes(text.encode())
        return run(
            "zoneroute", "plan", tmp_path / "request.json", "--server", server.address, *flags
        )

    return plan


@pytest.fixture
def closed_port():
    """Bound but not listening, so that it refuses connections and nothing else can take it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


def address_of(holder):
    return "{}:{}".format(*holder.getsockname())


def test_the_table_and_the_json_show_one_route(plan_file, example_json):
    table, as_json = plan_file(example_json), plan_file(example_json, "--json")
    visits = json.loads(as_json.stdout)["route"]["visits"]
    rows = [line.split() for line in table.stdout.splitlines()[1:61]]
    assert [row[1] for row in rows] == [visit["stopId"] for visit in visits]
    assert "policy generic version 1" in table.stdout
    assert table.stderr == as_json.stderr == ""


def test_a_file_saved_on_windows_gives_the_same_route(plan_file, example_json):
    saved = "\ufeff" + example_json.replace("\n", "\r\n")
    assert plan_file(saved).stdout == plan_file(example_json).stdout != ""


def test_ids_cannot_steer_the_terminal(plan_file, example_json):
    table = plan_file(example_json.replace("S001", r"\u001b[2J\n")).stdout
    assert "\x1b" not in table
    assert r"\x1b[2J\n" in table


def test_a_request_over_four_megabytes(plan_file):
    request = run("zoneroute", "example", "--stops", 800).stdout
    assert len(json.loads(plan_file(request, "--json").stdout)["route"]["visits"]) == 800


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"stops": [{"id": "a", "zone": "x"}]}', "zone"),
        ('{"stops": [', "request.json"),
        ("", "request.json"),
        ("id,latitude,longitude", "not a request in proto JSON"),
        ('{"travelTimes": {"size": 2, "seconds": [0, null, 1, 0]}}', "Infinity"),
        ('{"travelTimes": {"size": 1, "seconds": [-1]}}', "row 0, column 0"),
    ],
)
def test_a_bad_file_gives_one_line_that_names_the_cause(plan_file, text, cause):
    result = plan_file(text)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_wrong_usage_has_its_own_exit_code():
    assert run("zoneroute", "plan").returncode == 2


def test_smoke_waits_for_a_server_that_starts_later(closed_port):
    address = address_of(closed_port)
    command = [BIN / "zoneroute", "smoke", "--server", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as smoke:
        closed_port.close()
        server = [BIN / "zoneroute-server", "--listen", address, "--metrics-listen", "127.0.0.1:0"]
        with subprocess.Popen(server) as process:
            output = smoke.communicate()[0]
            process.terminate()
    assert smoke.returncode == 0
    assert output.startswith("OK: policy almrrc")


def test_smoke_fails_without_a_server(closed_port):
    result = run("zoneroute", "smoke", "--server", address_of(closed_port), "--timeout", 0.3)
    assert result.returncode == 1
    assert "not ready" in result.stderr
    assert address_of(closed_port) in result.stderr


def test_smoke_fails_on_a_server_with_no_policies(tmp_path):
    with Server("--policies", tmp_path) as server:
        result = run("zoneroute", "smoke", "--server", server.address)
    assert (result.returncode, result.stderr) == (1, "zoneroute: the server has no policies\n")


def test_the_client_does_not_link_torch():
    assert "libtorch" not in subprocess.check_output(["ldd", BIN / "zoneroute"], text=True)
