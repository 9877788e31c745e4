"""Training on a user's own routes: the comparison, the guard, updates, and being killed."""

import random
import re
import shutil
import statistics
import subprocess
import time
from xml.etree import ElementTree

import pytest

from tests.harness.programs import BIN, ROOT
from tests.harness.server import Server
from tests.system.history_files import (
    EARLY,
    MISLEADING,
    ROWS,
    manifest_of,
    scores_in,
    train,
    update,
    write_table,
)
from tests.system.support import on_a_line, plan, request_for, run


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("policies") / "mine"
    return folder, train(folder, EARLY, epochs=15)


@pytest.fixture
def mine(trained, tmp_path):
    return shutil.copytree(trained[0], tmp_path / "mine")


def test_it_ends_with_a_comparison_that_the_new_policy_wins(trained):
    folder, result = trained
    scores = scores_in(result)
    assert list(scores) == ["the new policy", "generic", "label order", "the shortest route"]
    assert scores["the new policy"] < min(scores["generic"], scores["the shortest route"])
    assert "80 routes to train on, 20 held back from 2030-01-05" in result.stderr
    assert result.stdout.endswith(f"Wrote {folder / '1'}\n")


def test_it_starts_from_generic(tmp_path):
    def first_loss(name, *flags, generic=None):
        (tmp_path / name).mkdir()
        if generic:
            shutil.copytree(ROOT / "policies" / generic, tmp_path / name / "generic")
        notices = train(tmp_path / name / "mine", EARLY[:660], "--force", *flags).stderr
        (loss,) = re.findall(r"validation loss (\S+)", notices)
        return loss

    shipped = first_loss("shipped")
    assert first_loss("a copy beside it", generic="generic") == shipped
    assert first_loss("another beside it", generic="almrrc") != shipped
    assert first_loss("from scratch", "--from-scratch") != shipped


@pytest.mark.parametrize("name", ["mine", "beside-it"])
def test_a_worse_policy_is_installed_only_by_force(mine, name):
    folder, before = mine.with_name(name), sorted(mine.parent.glob("*/[0-9]"))
    result = train(folder, MISLEADING, epochs=5)
    assert result.returncode == 1
    assert scores_in(result)["mine/1"] < scores_in(result)["the new policy"]
    assert "was not installed" in result.stderr
    assert sorted(mine.parent.glob("*/[0-9]")) == before

    forced = train(folder, MISLEADING, "--force", epochs=5)
    assert (forced.returncode, len(list(mine.parent.glob("*/[0-9]")))) == (0, 2)
    assert "Resuming after epoch 5" in forced.stderr


@pytest.mark.parametrize("after_thesis", [False, True])
def test_a_depots_first_policy_must_beat_generic(trained, tmp_path, after_thesis):
    shutil.copytree(trained[0], tmp_path / "generic")
    rows = [row | {"depot": "another"} for row in MISLEADING]
    if after_thesis:
        assert train(tmp_path / "mine", rows, "--kind=thesis", "--width=4").returncode == 0
    result = train(tmp_path / "mine", rows, "--from-scratch", epochs=5)
    assert result.returncode == 1
    assert "of generic" in result.stderr


def test_the_last_version_gains_nothing_from_knowing_the_held_back_routes(mine):
    result = train(mine, EARLY, epochs=15)
    assert result.returncode == 0
    assert scores_in(result)["mine/1"] == scores_in(result)["the new policy"]


def test_a_new_version_does_not_forget_a_depot_unasked(mine):
    result = train(mine, [row | {"depot": "another"} for row in EARLY], epochs=15)
    assert result.returncode == 1
    assert 'lacks the depot "test1"' in result.stderr


def test_an_update_adds_each_route_once_and_keeps_the_weights(mine, tmp_path):
    assert "20 routes are new, and the history held 100" in update(mine, ROWS).stderr
    old, new = manifest_of(mine / "1"), manifest_of(mine / "2")
    assert new["sha256"]["weights.safetensors"] == old["sha256"]["weights.safetensors"]
    assert new["training"] == old["training"]
    assert update(mine, ROWS).returncode == 0
    assert not (mine / "3").exists()

    assert train(tmp_path / "whole", ROWS, "--force").returncode == 0
    whole = manifest_of(tmp_path / "whole" / "1")
    assert new["sha256"]["history.safetensors"] == whole["sha256"]["history.safetensors"]


def test_an_update_may_bring_a_new_depot_which_is_then_served(mine):
    result = update(mine, [row | {"depot": "Köln"} for row in ROWS[:11]])
    assert 'The depot "Köln" is new' in result.stderr
    with Server("--policies", mine.parent) as server:
        request = request_for(on_a_line(3), "abc", policy="", depot_id="KÖLN")
        policy = plan(server, request).policy
    assert (policy.name, policy.version) == ("mine", 2)


def test_an_update_leaves_a_depot_to_the_policy_that_knows_it(mine):
    other = mine.with_name("other")
    assert train(other, [row | {"depot": "York"} for row in EARLY], "--force").returncode == 0
    assert 'The depot "TEST1" is left to mine/1' in update(other, ROWS).stderr
    assert not (other / "2").exists()


def test_a_generic_policy_does_not_replace_a_trained_one_unasked(mine):
    result = run("zoneroute-train", "--kind=generic", "--routes=1", "--epochs=1", "--out", mine)
    assert (result.returncode, "was not installed" in result.stderr) == (1, True)
    assert not (mine / "2").exists()


def test_the_curves_have_a_point_for_each_epoch(trained):
    folder, result = trained
    losses = [float(loss) for loss in re.findall(r"validation loss (\S+)", result.stderr)]
    _, curve = ElementTree.parse(folder / "curves.svg").findall(".//{*}polyline")
    depths = [float(point.split(",")[1]) for point in curve.get("points").split()]
    assert len(depths) == 15
    assert statistics.correlation(losses, depths) == pytest.approx(-1, abs=1e-3)


def test_an_update_needs_a_policy_with_a_history(tmp_path):
    assert "cannot list" in update(tmp_path / "typo", ROWS).stderr
    assert not (tmp_path / "typo").exists()
    generic = shutil.copytree(ROOT / "policies" / "generic", tmp_path / "generic")
    assert "has no history to add to" in update(generic, ROWS).stderr


def test_kills_at_any_moment_harm_no_checkpoint_and_change_no_result(mine, tmp_path):
    flags = [write_table(tmp_path, ROWS), "--device=cpu", "--epochs=6", "--force"]
    start = time.monotonic()
    assert run("zoneroute-train", *flags, "--out", tmp_path / "whole").returncode == 0
    duration = time.monotonic() - start
    first = {file.name: file.read_bytes() for file in (mine / "1").iterdir()}
    (mine / ".version.1.part").mkdir()  # As a kill in the middle of writing leaves.

    draws = random.Random(1)
    for _ in range(8):
        with subprocess.Popen([BIN / "zoneroute-train", *flags, "--out", mine]) as process:
            time.sleep(draws.uniform(0, duration))
            process.kill()
    assert run("zoneroute-train", *flags, "--out", mine).returncode == 0

    assert {file.name: file.read_bytes() for file in (mine / "1").iterdir()} == first
    later = [folder for folder in mine.glob("[0-9]*") if folder.name != "1"]
    assert later
    for folder in later:
        assert manifest_of(folder)["sha256"] == manifest_of(tmp_path / "whole" / "1")["sha256"]
    assert (mine / "curves.svg").read_text() == (tmp_path / "whole" / "curves.svg").read_text()
    assert not list(mine.rglob("*.part"))
    with Server("--policies", tmp_path) as server:
        assert plan(server, request_for(on_a_line(3), "abc", policy="mine")).policy.version > 1
