"""The trainer stays within --memory, or refuses at once."""

import shutil

import pytest
from safetensors.numpy import load_file

from tests.harness.deliveries import train_measuring, write_deliveries
from tests.harness.programs import ROOT
from tests.system.support import run

GIGABYTES = 2
MEMORY = f"--memory={GIGABYTES}"
BRIEFLY = MEMORY, "--device=cpu", "--epochs=1", "--force"


@pytest.mark.release_build
@pytest.mark.parametrize(("kind", "routes"), [("zones", 48), ("thesis", 18)])
def test_training_on_the_most_zones_fits(tmp_path, kind, routes):
    """All of the examples at once, or all of them in one batch, would not."""
    table = write_deliveries(tmp_path / "history.csv", routes, 256, 256, a_day=1)
    flags = f"--kind={kind}", "--validation-days=1", *BRIEFLY
    assert train_measuring(table, "--out", tmp_path / "mine", *flags)[1] < GIGABYTES


@pytest.mark.release_build
def test_held_back_routes_that_do_not_fit_still_join_the_history(tmp_path):
    table = write_deliveries(tmp_path / "history.csv", 7, 2000, 4, a_day=1)
    flags = table, "--out", tmp_path / "mine"
    output, _ = train_measuring(*flags, "--validation-days=5", *BRIEFLY)
    assert "measured on the 2 of those that fit in memory" in output
    assert "the history held 7 already" in train_measuring(*flags, "--update")[0]


def test_an_update_keeps_the_history_within_its_limit_and_still_knows_each_route(tmp_path):
    folder = shutil.copytree(ROOT / "policies" / "almrrc", tmp_path / "mine")
    flags = write_deliveries(tmp_path / "history.csv", 150, 256, 256), "--out", folder, "--update"
    assert "reached its limit of 4000000 pairs" in train_measuring(*flags, MEMORY)[0]
    assert len(load_file(folder / "2" / "history.safetensors")["columns"]) <= 4_000_000
    assert "0 routes are new, and the history held 150" in train_measuring(*flags, MEMORY)[0]


def test_a_history_that_was_built_with_more_memory_is_not_cut_down(tmp_path):
    folder = shutil.copytree(ROOT / "policies" / "almrrc", tmp_path / "mine")
    flags = write_deliveries(tmp_path / "history.csv", 70, 256, 256), "--out", folder, "--update"
    assert run("zoneroute-train", *flags).returncode == 0
    result = run("zoneroute-train", *flags, MEMORY)
    assert result.returncode == 1
    assert "pairs in its history, and 2 GB of memory allow 4000000; add --memory 3" in result.stderr


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_table_with_too_many_lines_is_refused(tmp_path, end):
    (tmp_path / "history.csv").write_bytes((b"a" + end) * 4_500_000)
    result = run("zoneroute-train", tmp_path / "history.csv", "--out", tmp_path / "mine")
    assert result.returncode == 1
    assert "has 4500000 lines, and 4 GB of memory allow 3000000; add --memory 6" in result.stderr


@pytest.mark.parametrize(("name", "needed"), [("history.csv", 3), ("new_route_data.json", 4)])
def test_a_file_with_too_many_bytes_is_refused(tmp_path, name, needed):
    with (tmp_path / name).open("wb") as file:
        file.truncate(160_000_000)
    data = tmp_path / name if name.endswith(".csv") else tmp_path
    result = run("zoneroute-train", data, "--out", tmp_path / "mine", MEMORY)
    assert result.returncode == 1
    assert f"{name}: has 160000000 bytes" in result.stderr
    assert f"add --memory {needed}" in result.stderr
