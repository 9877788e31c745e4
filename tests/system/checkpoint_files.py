"""Copies of a shipped checkpoint, whole or damaged."""

import hashlib
import json
import shutil

import numpy as np
from safetensors.numpy import load_file, save_file

from tests.harness.programs import ROOT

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
    "on the samples, but gave": weights(lambda all_: all_["score_out.weight"].fill(0.1)),
    "holds no numbered version": lambda folder: folder.rename(folder.with_name("v1")),
}
