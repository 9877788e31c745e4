"""Draws rows of [group, name, score, error], read as JSON. Runs among the rivals' packages."""

import json
import sys
from itertools import groupby

from matplotlib.figure import Figure


def main() -> None:
    figure = Figure(figsize=(8, 5.2), layout="constrained")
    axes = figure.subplots()
    for group, rows in groupby(json.load(sys.stdin), key=lambda row: row[0]):
        _, names, scores, errors = zip(*rows, strict=True)
        bars = axes.barh(names, scores, xerr=errors, label=group)
        axes.bar_label(bars, fmt="%.4f", padding=4, fontsize=8)
    axes.invert_yaxis()
    axes.margins(x=0.12, y=0.02)
    axes.set_xlabel("Distance from the driver's order (lower is better), with one standard error")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(sys.argv[1], dpi=110)


if __name__ == "__main__":
    main()
