"""Runs a solver in a child process, as its protobuf and numpy are not those of the tools."""

import importlib
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from bench.rivals.environment import interpreter
from tests.harness.programs import ROOT

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def timed[Problem, Answer](
    solve: Callable[[Problem, float], Answer], problems: Sequence[Problem], seconds: float
) -> list[tuple[Answer, float]]:
    """Each problem's answer, and the wall time that it really took."""
    results = []
    for problem in problems:
        start = time.perf_counter()
        answer = solve(problem, seconds)
        results.append((answer, time.perf_counter() - start))
    return results


def timed_in_child(
    module: str, problems: Sequence[object], seconds: float
) -> list[tuple[Any, float]]:
    """`timed` for the `solve` of bench.rivals.`module`. Starting and importing are not counted."""
    # The results come back in a file, because native solvers may print.
    with tempfile.NamedTemporaryFile() as results:
        subprocess.run(
            [interpreter(), "-E", "-m", __name__, module, results.name],
            input=pickle.dumps((problems, seconds)),
            stdout=sys.stderr,
            cwd=ROOT,
            env=os.environ | ONE_THREAD,
            check=True,
        )
        return list(pickle.load(results))


def _child(module: str, results: str) -> None:
    solve = importlib.import_module(f"bench.rivals.{module}").solve
    problems, seconds = pickle.load(sys.stdin.buffer)
    Path(results).write_bytes(pickle.dumps(timed(solve, problems, seconds)))


if __name__ == "__main__":
    _child(*sys.argv[1:])
