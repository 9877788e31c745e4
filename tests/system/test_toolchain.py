"""toolchain/install on a machine with no micromamba, mamba or conda."""

import hashlib
import shutil
import subprocess

import pytest

from tests.harness.programs import ROOT

NEEDED = "bash chmod curl cut dirname flock mkdir mv realpath rm sha256sum touch uname"
RECORDER = b"""#!/usr/bin/env bash
echo "$@" >>"$ZONEROUTE_CACHE/calls"
while [[ $1 != --prefix ]]; do shift; done
mkdir "$2"
"""


@pytest.fixture
def install(tmp_path):
    """Runs the script with a local file as the release, which records how it is called."""
    (tmp_path / "bin").mkdir()
    for name in NEEDED.split():
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    (tmp_path / "release").write_bytes(RECORDER)

    def call(pinned=RECORDER, name="cpu"):
        environment = {
            "PATH": str(tmp_path / "bin"),
            "ZONEROUTE_CACHE": str(tmp_path / "cache"),
            "ZONEROUTE_MICROMAMBA_URL": (tmp_path / "release").as_uri(),
            "ZONEROUTE_MICROMAMBA_SHA256": hashlib.sha256(pinned).hexdigest(),
        }
        command = [ROOT / "toolchain" / "install", name]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return call


def test_micromamba_is_fetched_and_the_lock_installed_once(install, tmp_path):
    first, second = install(), install()
    assert first.returncode == 0, first.stderr
    assert first.stdout == second.stdout
    (call,) = (tmp_path / "cache" / "calls").read_text().splitlines()
    assert f"--prefix {first.stdout.strip()}" in call
    assert call.endswith("toolchain/cpu.lock")


def test_a_download_with_another_checksum_is_never_run(install, tmp_path):
    result = install(pinned=b"something else")
    assert result.returncode != 0
    assert "checksum" in result.stderr
    assert not (tmp_path / "cache" / "calls").exists()


def test_conda_on_the_path_is_used_instead(install, tmp_path):
    (tmp_path / "release").rename(tmp_path / "bin" / "conda").chmod(0o755)
    assert install(name="cuda").returncode == 0
    assert (tmp_path / "cache" / "calls").read_text().endswith("toolchain/cuda.lock\n")
