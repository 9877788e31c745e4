"""Which checkpoints the server loads, refuses and chooses."""

import hashlib
import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from harness.programs import ANY_PORTS, ROOT
from harness.server import Server
from tests.system.support import run

SHIPPED = ROOT / "policies" / "almrrc" / "1"


def install(folder, **changes):
    shutil.copytree(SHIPPED, folder)
    edit_manifest(folder, lambda manifest: manifest.update(changes))
    return folder


def edit_manifest(folder, edit):
    manifest = json.loads((folder / "manifest.json").read_text())
    edit(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def rewrite(folder, name, edit):
    """Edits tensors with the reference library, and puts the checksum right."""
    path = folder / f"{name}.safetensors"
    tensors = {key: value.copy() for key, value in load_file(path).items()}
    edit(tensors)
    save_file(tensors, path)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    edit_manifest(folder, lambda manifest: manifest["sha256"].update({path.name: digest}))


def weights(edit):
    return lambda folder: rewrite(folder, "weights", edit)


def manifest(**changes):
    return lambda folder: edit_manifest(folder, lambda fields: fields.update(changes))


def halve(name):
    def damage(folder):
        data = (folder / name).read_bytes()
        (folder / name).write_bytes(data[: len(data) // 2])

    return damage


DAMAGE = {
    "weights.safetensors: does not match its checksum": halve("weights.safetensors"),
    "manifest.json: .*parse error": halve("manifest.json"),
    "history.safetensors: No such file": lambda folder: (folder / "history.safetensors").unlink(),
    "format_version is 2": manifest(format_version=2),
    'feature_set is "other"': manifest(feature_set="other"),
    "shape is out of range": manifest(
        shape={"node_width": 64, "pair_width": 32, "layers": 3, "heads": 0}
    ),
    'cell cannot be "rnn"': manifest(
        architecture="glimpse-pointer",
        feature_set="zone-times-1",
        shape={"width": 8, "layers": 1, "cell": "rnn"},
    ),
    '"score_out.bias" holds a NaN': weights(lambda all_: all_["score_out.bias"].fill(np.nan)),
    '"score_out.bias" is missing': weights(lambda all_: all_.pop("score_out.bias")),
    r'"score_out.weight" has the shape \[16\]': weights(
        lambda all_: all_.update({"score_out.weight": all_["score_out.weight"].ravel()})
    ),
    '"extra" is not part of the network': weights(
        lambda all_: all_.update(extra=np.zeros(1, np.float32))
    ),
    "do not fit together": lambda folder: rewrite(
        folder, "history", lambda all_: all_["columns"].fill(2**31)
    ),
    "holds no numbered version": lambda folder: folder.rename(folder.with_name("v1")),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_the_server_will_not_start_on_a_bad_checkpoint(tmp_path, cause):
    DAMAGE[cause](install(tmp_path / "mine" / "1"))
    with pytest.raises(RuntimeError, match=cause), Server("--policies", tmp_path):
        pass


@pytest.mark.parametrize("folder", [SHIPPED, SHIPPED.parent, SHIPPED / "nowhere"])
def test_the_server_will_not_start_on_the_wrong_folder(folder):
    result = run("zoneroute-server", *ANY_PORTS, "--policies", folder)
    assert result.returncode == 1
    assert str(folder) in result.stderr


def test_files_that_the_reference_library_wrote_give_the_same_plan(server, example, tmp_path):
    folder = install(tmp_path / "almrrc" / "1")
    for name in ("weights", "history"):
        rewrite(folder, name, lambda tensors: None)
    example.policy = "almrrc"
    with Server("--device", "cpu", "--policies", tmp_path) as other:
        assert other.stub.PlanRoute(example).route == server.stub.PlanRoute(example).route


def test_which_policy_answers(example, tmp_path):
    def trained(year):
        return {"command": "", "seed": 1, "finished_at": f"{year}-01-01T00:00:00Z"}

    install(tmp_path / "shipped" / "1", depots=["a", "b"], training=trained(2030))
    install(tmp_path / "older" / "1", depots=["b", "c"], shipped=False, training=trained(2020))
    install(tmp_path / "newer" / "10", depots=["c"], shipped=False, training=trained(2021))
    (tmp_path / "newer" / "9").mkdir()
    (tmp_path / "unfinished" / ".training").mkdir(parents=True)
    install(tmp_path / "generic" / "1", depots=[])

    with Server("--policies", tmp_path) as server:

        def answers(depot, policy=""):
            example.depot_id, example.policy = depot, policy
            chosen = server.stub.PlanRoute(example).policy
            return chosen.name, chosen.version

        assert answers("A") == ("shipped", 1)
        assert answers("B") == ("older", 1)
        assert answers("C") == ("newer", 10)
        assert answers("D") == ("generic", 1)
        assert answers("C", policy="shipped") == ("shipped", 1)
