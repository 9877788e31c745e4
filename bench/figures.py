"""How benchmarks print what they measured."""

import math
import random
import statistics
from collections.abc import Iterable, Sequence


def report(name: str, value: str) -> None:
    print(f"{name:<44}{value}", flush=True)


def report_each(name: str, values: Iterable[float], form: str) -> None:
    report(name, "".join(f"{form.format(value):<14}" for value in values).rstrip())


def standard_error(values: Sequence[float]) -> float:
    return statistics.stdev(values) / math.sqrt(len(values))


def mean_with_error(values: Sequence[float]) -> str:
    return f"{statistics.fmean(values):.4f} ± {standard_error(values):.4f}"


def interval(values: Sequence[float]) -> tuple[float, float]:
    """Holds the mean of 95% of 10,000 resamples."""
    draws = random.Random(1)
    means = [statistics.fmean(draws.choices(values, k=len(values))) for _ in range(10_000)]
    cuts = statistics.quantiles(means, n=40)
    return cuts[0], cuts[-1]
