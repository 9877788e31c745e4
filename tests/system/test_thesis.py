"""Policies by the thesis's method, from the trainer to the server."""

from itertools import groupby, pairwise, permutations

import pytest

from bench.thesis.policies import NAMES, SECOND_STAGES, with_second_stage
from tests.harness.api import pb, stop_ids
from tests.harness.server import Server
from tests.system.history_files import make_rows, manifest_of, train
from tests.system.support import INF, plan, request_for, run, scattered, set_cell, zone_runs

SMALL = "--kind=thesis", "--width=8", "--batch-size=4"


@pytest.fixture(scope="module")
def policies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("policies")
    for name in NAMES:
        cell, reward = name.split("+")
        result = train(folder / name, make_rows(), *SMALL, f"--cell={cell}", f"--reward={reward}")
        assert result.returncode == 0, result.stderr
    for stage in SECOND_STAGES:
        with_second_stage(folder / "gru+time", stage)
    return folder


@pytest.fixture(scope="module")
def thesis_server(policies):
    with Server("--policies", policies) as server:
        yield server


def test_each_choice_gives_its_own_weights_and_passes_the_smoke_test(policies, thesis_server):
    weights = {
        manifest_of(policies / name / "1")["sha256"]["weights.safetensors"] for name in NAMES
    }
    assert len(weights) == 6
    result = run("zoneroute", "smoke", "--server", thesis_server.address)
    assert (result.returncode, result.stdout.count("OK")) == (0, 10)


def test_it_answers_only_when_named(thesis_server):
    request = request_for(scattered(6), "aabbcc", policy="", depot_id="TEST1")
    assert plan(thesis_server, request).zone_basis == pb.ZONE_BASIS_NO_POLICY


def test_the_second_stage_orders_each_zone_alone(thesis_server):
    # Each zone is a village of its own.
    rows = [
        [cell + 900 * (a % 3 != b % 3) for b, cell in enumerate(row)]
        for a, row in enumerate(scattered(21))
    ]

    def length(stops):
        return sum(rows[int(a[1:])][int(b[1:])] for a, b in pairwise(stops))

    def zones_under(stage):
        request = request_for(rows, "abc" * 7, policy=f"gru+time+{stage}", time_limit_seconds=30)
        response = plan(thesis_server, request)
        assert response.termination == pb.TERMINATION_COMPLETED
        assert len(zone_runs(request, response.route)) == 3
        return [list(run) for _, run in groupby(stop_ids(response.route), lambda s: int(s[1:]) % 3)]

    for stops in zones_under("exhaustive"):
        assert length(stops) == min(map(length, permutations(stops)))
    total = {stage: sum(map(length, zones_under(stage))) for stage in SECOND_STAGES}
    assert total["exhaustive"] <= min(total["2-opt"], total["3-opt"])
    assert max(total["2-opt"], total["3-opt"]) < total["random"]


def test_even_random_stops_keep_locks_windows_and_roads(thesis_server):
    rows = scattered(12)
    request = request_for(rows, "abc" * 4, policy="gru+time+random", locked_stop_ids=["s5"])
    first, second, *_, last = stop_ids(plan(thesis_server, request).route)[1:]
    request.stops[int(last[1:]) - 1].window.latest_seconds = rows[0][5] + rows[5][int(last[1:])]
    assert plan(thesis_server, request).route.late_seconds == 0

    request.stops[int(last[1:]) - 1].ClearField("window")
    set_cell(request, int(first[1:]), int(second[1:]), INF)
    assert (first, second) not in pairwise(stop_ids(plan(thesis_server, request).route))


def test_the_second_stage_changes_no_weights_under_a_reward_of_time(policies, tmp_path):
    train(tmp_path / "mine", make_rows(), *SMALL, "--reward=time", "--second-stage=random")
    manifest = manifest_of(tmp_path / "mine" / "1")
    assert manifest["second_stage"] == "random"
    assert manifest["sha256"] == manifest_of(policies / "gru+time" / "1")["sha256"]
