"""The checkpoints of the comparison."""

import json
import shutil
import sys
from itertools import product
from pathlib import Path

from bench.programs import run

CELLS = ("lstm", "gru")
REWARDS = ("time", "weighted-time", "score")
NAMES = [f"{cell}+{reward}" for cell, reward in product(CELLS, REWARDS)]
SECOND_STAGES = ("2-opt", "3-opt", "random", "exhaustive")
SETTINGS = {
    "width": 256,
    "layers": 2,
    "dropout": 0.2,
    "batch-size": 128,
    "learning-rate": 1e-4,
    "epochs": 30,
}


def train(routes: Path, folder: Path) -> None:
    """The folder is named <cell>+<reward>. One that is trained already is kept."""
    if (folder / "1").exists():
        return
    print(f"Training {folder.name}", file=sys.stderr)
    cell, reward = folder.name.split("+")
    choices = SETTINGS | {"kind": "thesis", "cell": cell, "reward": reward}
    flags = [f"--{name}={value}" for name, value in choices.items()]
    log = run("zoneroute-train", routes, "--out", folder, *flags, notices=True)
    (folder / "training.log").write_text(log)


def with_second_stage(folder: Path, stage: str) -> str:
    """Names a copy. Under a reward of time, training with this stage gives the same weights."""
    copy = folder.with_name(f"{folder.name}+{stage}")
    shutil.copytree(folder / "1", copy / "1", dirs_exist_ok=True)
    manifest = copy / "1" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"second_stage": stage}))
    return copy.name
