"""How benchmarks print what they measured."""

import math
import statistics
from collections.abc import Sequence


def report(name: str, value: str) -> None:
    print(f"{name:<44}{value}", flush=True)


def mean_with_error(values: Sequence[float]) -> str:
    """The mean and its standard error."""
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.4f} ± {error:.4f}"
