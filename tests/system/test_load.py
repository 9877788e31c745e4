"""`zoneroute load`, against real servers."""

import json
import signal
import subprocess

import pytest

from tests.harness.programs import BIN
from tests.harness.server import Server
from tests.system.challenge_files import make_routes, write
from tests.system.support import eventually, run


@pytest.fixture
def requests(tmp_path, example_json):
    (tmp_path / "route.json").write_text(example_json)
    return tmp_path


def load(server, folder, *flags):
    return run("zoneroute", "load", folder, "--server", server.address, *flags)


def figures(server, folder, *flags):
    result = load(server, folder, "--json", *flags)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def served(server, code="OK", method="PlanRoute"):
    return server.metric(f'zoneroute_requests_total{{code="{code}",method="{method}"}}')


def limit_time(folder, seconds):
    request = json.loads((folder / "route.json").read_text())
    (folder / "route.json").write_text(json.dumps(request | {"timeLimitSeconds": seconds}))


def test_counts_are_the_servers_own(requests, busy_day_json):
    (requests / "TEAM.JSON").write_text("\ufeff" + busy_day_json.replace("\n", "\r\n"))
    (requests / "wrong.json").write_text("{}")
    (requests / "notes.txt").write_text("not a request")
    with Server("--device", "cpu") as server:
        result = figures(server, requests, "--concurrency=3", "--seconds=0.5")
        assert result["statuses"] == {
            "OK": served(server) + served(server, method="PlanTeam"),
            "INVALID_ARGUMENT": served(server, "INVALID_ARGUMENT"),
        }
    assert result["okPerSecond"] == pytest.approx(result["statuses"]["OK"] / result["seconds"])
    latencies = result["latencySeconds"]
    assert list(latencies) == ["p50", "p90", "p99", "p99.9", "max"]
    assert 0 < latencies["p50"] < latencies["max"] <= result["seconds"]
    assert list(latencies.values()) == sorted(latencies.values())


def test_a_closed_loop_waits_for_answers_and_an_open_one_does_not(requests):
    limit_time(requests, 0.5)
    with Server("--device", "cpu", "--workers=1", "--queue=1") as server:
        closed = figures(server, requests, "--concurrency=2", "--seconds=0.4")
        opened = figures(server, requests, "--rate=500", "--seconds=0.4")
    assert closed["statuses"] == {"OK": 2}
    assert closed["latencySeconds"]["p50"] >= 0.49
    assert 150 < sum(opened["statuses"].values()) < 250
    assert opened["statuses"]["UNAVAILABLE"] > 100


def test_a_folder_of_the_challenge_gives_a_table(server, tmp_path):
    result = load(server, write(tmp_path, make_routes(1, 3), prefix="new_"), "--seconds=0.1")
    rows = [line.split()[0] for line in result.stdout.splitlines()]
    assert (result.returncode, rows) == (0, ["time", "OK", "OK", *["latency"] * 5])


def test_it_fails_with_the_cause_if_no_call_succeeds(server, requests):
    limit_time(requests, 30)
    result = load(server, requests, "--timeout=0.3", "--seconds=0.1", "--json")
    assert (result.returncode, json.loads(result.stdout)["statuses"]) == (
        1,
        {"DEADLINE_EXCEEDED": 1},
    )
    assert "First DEADLINE_EXCEEDED from" in result.stderr


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("notes.txt", "", "holds no request"),
        ("bad.json", '{"stopz": []}', "bad.json: not a request in proto JSON"),
        ("cut.json", '{"vehicles": [', "cut.json: not a request in proto JSON"),
    ],
)
def test_a_bad_folder_is_refused_before_any_call(server, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    result = load(server, tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    "flags", [["--rate=0"], ["--rate=nan"], ["--seconds=-1"], ["--rate=5", "--concurrency=2"]]
)
def test_wrong_usage(server, requests, flags):
    assert load(server, requests, *flags).returncode == 2


def test_ctrl_c_gives_the_figures_so_far(requests):
    flags = "--json", "--seconds=600", "--concurrency=1"
    with Server("--device=cpu") as server:
        process = subprocess.Popen(
            [BIN / "zoneroute", "load", requests, "--server", server.address, *flags],
            stdout=subprocess.PIPE,
            # A shell has what it starts in the background ignore the signal.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        eventually(lambda: served(server) > 1)
        process.send_signal(signal.SIGINT)
        try:
            result = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
    assert process.returncode == -signal.SIGINT
    assert result["statuses"]["OK"] > 0
    assert result["seconds"] < 600
