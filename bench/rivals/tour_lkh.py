"""The shortest tour by LKH 3, through the call of elkai that takes LKH's own parameters."""

import tempfile
from collections.abc import Iterator

from elkai import _elkai

from bench.rivals.tour import IntegerTour

# TIME_LIMIT starts after preprocessing, which nothing interrupts. TOTAL_TIME_LIMIT would count it,
# but then large instances get no tour at all. The least default INITIAL_PERIOD keeps it short.
ONE_TIMED_RUN = ["RUNS = 1", "MAX_TRIALS = 1000000000", "INITIAL_PERIOD = 100", "TRACE_LEVEL = 0"]
# Both do better than the default 5-opt moves at short limits. SPECIAL is made for constraints.
ATSP_MOVES = ["MOVE_TYPE = 3", "PATCHING_C = 3", "PATCHING_A = 2"]
TSPTW_MOVES = ["SPECIAL"]


def solve(tour: IntegerTour, seconds: float) -> list[int] | None:
    # Given time windows in a string and not a file, elkai crashes.
    with tempfile.NamedTemporaryFile("w") as file:
        print(*_tsplib_lines(tour), sep="\n", file=file, flush=True)
        parameters = [
            f"PROBLEM_FILE = {file.name}",
            f"TIME_LIMIT = {seconds}",
            *(TSPTW_MOVES if tour.windows else ATSP_MOVES),
            *ONE_TIMED_RUN,
        ]
        nodes = _elkai.solve_problem("\n".join(parameters) + "\n", "")
    return [node - 1 for node in nodes[1:]] if nodes else None


def _tsplib_lines(tour: IntegerTour) -> Iterator[str]:
    yield f"TYPE: {'TSPTW' if tour.windows else 'ATSP'}"
    yield f"DIMENSION: {len(tour.matrix)}"
    yield "EDGE_WEIGHT_TYPE: EXPLICIT"
    yield "EDGE_WEIGHT_FORMAT: FULL_MATRIX"
    yield "EDGE_WEIGHT_SECTION"
    for row in tour.matrix:
        yield " ".join(map(str, row))
    if tour.windows:
        yield "TIME_WINDOW_SECTION"
        for node, (early, late) in enumerate(tour.windows, start=1):
            yield f"{node} {early} {late}"
    yield "EOF"
