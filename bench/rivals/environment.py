"""The virtual environment of bench/requirements.txt, installed into the cache on first use."""

import fcntl
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

REQUIREMENTS = Path(__file__).resolve().parent.parent / "requirements.txt"


def interpreter() -> Path:
    """The environment's Python."""
    cache = _cache()
    # A virtual environment links to the Python that made it, so that is part of its name.
    digest = hashlib.sha256(REQUIREMENTS.read_bytes() + os.fsencode(sys.base_prefix)).hexdigest()
    prefix = cache / f"rivals-{digest[:12]}"
    python = prefix / "bin" / "python"
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "rivals.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / ".complete").exists():
            print(f"Installing the other solvers into {prefix}", file=sys.stderr)
            venv.create(prefix, clear=True, symlinks=True, with_pip=True)
            flags = ["--quiet", "--disable-pip-version-check", "--requirement", str(REQUIREMENTS)]
            pip = subprocess.run([python, "-I", "-m", "pip", "install", *flags], stdout=sys.stderr)
            if pip.returncode != 0:
                raise SystemExit(f"could not install {REQUIREMENTS}")
            (prefix / ".complete").touch()
    return python


def _cache() -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("ZONEROUTE_CACHE") or caches / "zoneroute").resolve()
