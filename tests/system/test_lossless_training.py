"""Updates and training build on the version that serves, and lose no route unasked."""

import os
import shutil
from pathlib import Path

import pytest
from safetensors.numpy import load_file

from tests.harness.programs import ROOT
from tests.harness.server import Server
from tests.system.checkpoint_files import DAMAGE, edit_manifest, halve, rewrite
from tests.system.history_files import (
    EARLY,
    MISLEADING,
    ROWS,
    manifest_of,
    scores_in,
    train,
    update,
)
from tests.system.support import on_a_line, plan, request_for, run

TODAY = ROWS[len(EARLY) :]
TOMORROW = [row | {"date": "2030-01-07"} for row in TODAY]
# What version 0.1.0 counted of EARLY. It wrote no ledger, and marked each route in the history.
MARKED_HISTORY = Path(__file__).with_name("marked_history.safetensors")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("policies") / "mine"
    assert train(folder, EARLY, epochs=15).returncode == 0
    return folder


@pytest.fixture
def mine(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "mine")


@pytest.fixture(scope="module")
def with_today(trained, tmp_path_factory):
    """The checksums after one update with the whole day."""
    folder = shutil.copytree(trained, tmp_path_factory.mktemp("policies") / "mine")
    assert update(folder, TODAY).returncode == 0
    return checksums(folder / "2")


def checksums(version):
    return manifest_of(version)["sha256"]


def route_count(version):
    return len(load_file(version / "routes.safetensors")["routes"])


def versions(folder):
    return sorted(int(version.name) for version in folder.glob("[0-9]*"))


def stops(rows, wanted):
    """The depot's rows, and those of the stops whose numbers are wanted."""
    return [row for row in rows if int(row["sequence"]) in (0, *wanted)]


def add_bad_weights(folder):
    assert train(folder, MISLEADING, "--force").returncode == 0


def add_bad_routes(folder):
    assert update(folder, [row | {"date": "2031-01-01"} for row in MISLEADING]).returncode == 0


@pytest.mark.parametrize("add_bad_version", [add_bad_weights, add_bad_routes])
def test_an_update_builds_on_the_pinned_version(mine, with_today, add_bad_version):
    add_bad_version(mine)
    (mine / "PIN").write_text("\ufeff1\r\n")
    notices = update(mine, TODAY).stderr
    assert checksums(mine / "3") == with_today
    assert "Building on version 1, which is pinned" in notices
    assert f"Version 3 will not be served while {mine / 'PIN'} pins version 1" in notices

    (mine / "PIN").unlink()
    with Server("--policies", mine.parent) as server:
        assert plan(server, request_for(on_a_line(3), "abc", policy="mine")).policy.version == 3


def test_updates_add_up_under_one_pin_and_a_new_pin_discards_them(mine):
    (mine / "PIN").write_text("1")
    update(mine, TODAY)
    assert "with the updates since then in version 2" in update(mine, TOMORROW).stderr
    assert route_count(mine / "3") == 140
    assert "lacks 40 routes that updates added to mine/3" in train(mine, EARLY).stderr

    os.utime(mine / "PIN", (0, 0))
    update(mine, TOMORROW)
    assert route_count(mine / "4") == 120


@pytest.mark.parametrize(
    ("pin", "cause"), [("7", "pins version 7, which cannot be served"), ("v1", "must hold the num")]
)
def test_an_update_is_refused_under_a_pin_that_is_of_no_use(mine, pin, cause):
    (mine / "PIN").write_text(pin)
    result = update(mine, TODAY)
    assert (result.returncode, versions(mine)) == (1, [1])
    assert cause in result.stderr


def test_training_is_compared_with_the_pinned_version(mine):
    add_bad_weights(mine)
    (mine / "PIN").write_text("1")
    result = train(mine, MISLEADING, epochs=5)
    assert (result.returncode, list(scores_in(result))[1]) == (1, "mine/1")
    forced = train(mine, MISLEADING, "--force", epochs=5)
    assert "Version 3 will not be served while" in forced.stderr


BROKEN = {
    "cut weights": halve("weights.safetensors"),
    "a cut manifest": halve("manifest.json"),
    "a cut ledger": halve("routes.safetensors"),
    "no history": DAMAGE["history.safetensors: No such file"],
    "other outputs": DAMAGE["on the samples, but gave"],
}


@pytest.mark.parametrize("damage", BROKEN)
def test_a_broken_last_version_gives_way_to_the_one_that_would_serve(mine, with_today, damage):
    BROKEN[damage](shutil.copytree(mine / "1", mine / "2"))
    result = train(mine, MISLEADING, epochs=5)
    assert (result.returncode, versions(mine)) == (1, [1, 2])
    assert "Version 2 cannot be served" in result.stderr
    assert "of mine/1" in result.stderr

    assert "Building on version 1" in update(mine, TODAY).stderr
    assert checksums(mine / "3") == with_today


def test_a_broken_version_hides_no_policy_beside_it_and_no_generic(mine):
    generic = shutil.copytree(ROOT / "policies" / "generic", mine.with_name("generic"))
    for folder in (mine, generic):
        halve("manifest.json")(shutil.copytree(folder / "1", folder / "2"))
    assert "of mine/1" in train(mine.with_name("other"), MISLEADING, epochs=5).stderr
    assert "another kind" in run("zoneroute-train", "--kind=team", "--out", mine).stderr


UNFINISHED = {
    "at noon": [stops(TODAY, range(1, 6))],
    "every few stops": [stops(TODAY, range(1, last)) for last in (3, 4, 8, 10)],
    "only some routes": [TODAY[:55] + stops(TODAY[55:110], range(1, 7))],
    "still in the first zone": [stops(TODAY, [1, 2])],
}


@pytest.mark.parametrize("exports", UNFINISHED)
def test_a_day_that_was_added_unfinished_counts_once_and_in_full(mine, with_today, exports):
    for rows in [*UNFINISHED[exports], TODAY, TODAY]:
        assert update(mine, rows).returncode == 0
    assert checksums(mine / str(versions(mine)[-1])) == with_today


def test_an_update_finishes_routes_that_training_saw_unfinished(tmp_path, with_today):
    assert train(tmp_path / "mine", EARLY + stops(TODAY, range(1, 6)), "--force").returncode == 0
    assert "20 routes were unfinished" in update(tmp_path / "mine", ROWS).stderr
    assert (
        checksums(tmp_path / "mine/2")["history.safetensors"] == with_today["history.safetensors"]
    )


CHANGED = {
    "the afternoon alone": (stops(TODAY, range(1, 6)), stops(TODAY, range(6, 11))),
    "the morning last": (stops(TODAY, range(6, 11)), TODAY),
    "an older export": (TODAY, stops(TODAY, range(1, 6))),
    "another order": (
        TODAY,
        [row | {"sequence": str(-int(row["sequence"]) % 11)} for row in TODAY],
    ),
}


@pytest.mark.parametrize("change", CHANGED)
def test_a_route_that_cannot_be_counted_anew_stops_the_update(mine, change):
    first, second = CHANGED[change]
    update(mine, first)
    result = update(mine, second + TOMORROW)
    assert (result.returncode, versions(mine)) == (1, [1, 2])
    assert "20 routes differ" in result.stderr
    assert '"route-100" of 2030-01-06' in result.stderr

    assert "20 routes are new" in update(mine, second + TOMORROW, "--force").stderr
    assert route_count(mine / "3") == 140


def test_renamed_stops_are_no_change(mine):
    result = update(mine, [row | {"stop": row["stop"].replace("S", "order-")} for row in EARLY])
    assert (result.returncode, versions(mine)) == (0, [1])


LACKING = {
    "both days": (EARLY, 40),
    "the older day": (EARLY + TOMORROW, 20),
    "three routes": (ROWS + TOMORROW[33:], 3),
    "an afternoon": (ROWS + stops(TOMORROW, range(1, 6)), 20),
}


@pytest.mark.parametrize("data", LACKING)
def test_training_drops_the_routes_of_updates_only_by_force(mine, data):
    rows, count = LACKING[data]
    update(mine, TODAY)
    update(mine, TOMORROW)
    result = train(mine, rows)
    assert (result.returncode, versions(mine)) == (1, [1, 2, 3])
    assert f"lacks {count} routes that updates added to mine/3" in result.stderr
    assert "Epoch" not in result.stderr
    assert f"leaves out all or part of {count} routes" in train(mine, rows, "--force").stderr
    assert versions(mine) == [1, 2, 3, 4]


def test_training_may_leave_out_routes_that_it_was_trained_on(mine):
    update(mine, TODAY)
    notices = train(mine, ROWS[220:]).stderr
    assert "leaves out all or part of 20 routes that mine/2 holds" in notices
    assert "Epoch 1" in notices


@pytest.fixture
def marked(mine):
    def replace(tensors):
        tensors.update(load_file(MARKED_HISTORY))

    rewrite(mine / "1", "history", replace)
    (mine / "1" / "routes.safetensors").unlink()
    edit_manifest(mine / "1", lambda manifest: manifest["sha256"].pop("routes.safetensors"))
    return mine


def test_a_policy_with_no_ledger_still_counts_each_route_once(marked):
    notices = update(marked, ROWS).stderr
    assert "20 routes are new, and the history held 100" in notices
    assert "no record of the stops of 100" in notices
    assert route_count(marked / "2") == 120
    assert "lacks 20 routes" in train(marked, EARLY).stderr


def test_after_an_update_any_route_of_a_policy_with_no_ledger_may_be_from_it(marked):
    edit_manifest(marked / "1", lambda manifest: manifest.update(update_command="--update"))
    assert "lacks 20 routes" in train(marked, EARLY[:880]).stderr


def test_the_marks_of_a_real_history_are_its_routes(tmp_path):
    folder = shutil.copytree(ROOT / "policies" / "almrrc", tmp_path / "almrrc")
    update(folder, TODAY)
    assert route_count(folder / "2") == 2535 + 20


@pytest.mark.parametrize(
    ("name", "last_is_broken"), [("fleet", False), ("fleet", True), ("beside-it", False)]
)
def test_a_worse_team_policy_is_installed_only_by_force(tmp_path, name, last_is_broken):
    fleet = shutil.copytree(ROOT / "policies" / "orienteering", tmp_path / "fleet")
    edit_manifest(fleet / "1", lambda manifest: manifest.update(shipped=False, scores={}))
    if last_is_broken:
        halve("weights.safetensors")(shutil.copytree(fleet / "1", fleet / "2"))
    before = len(list(tmp_path.glob("*/[0-9]")))
    flags = "--kind=team", "--device=cpu", "--epochs=1", "--batches=1", "--out", tmp_path / name
    result = run("zoneroute-train", *flags)
    assert (result.returncode, len(list(tmp_path.glob("*/[0-9]")))) == (1, before)
    assert "of fleet/1" in result.stderr

    assert "Resuming after epoch 1" in run("zoneroute-train", *flags, "--force").stderr
    assert len(list(tmp_path.glob("*/[0-9]"))) == before + 1


def test_a_team_policy_that_is_no_worse_is_installed(tmp_path):
    flags = "--kind=team", "--device=cpu", "--epochs=1", "--batches=1", "--out", tmp_path / "fleet"
    assert [run("zoneroute-train", *flags).returncode for _ in range(2)] == [0, 0]
