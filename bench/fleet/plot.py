"""Draws rows of [solver, seconds, gap, failures], read as JSON. Runs among the rivals' packages."""

import json
import sys

from matplotlib.figure import Figure


def main() -> None:
    rows = json.load(sys.stdin)
    figure = Figure(figsize=(7, 4.4), layout="constrained")
    axes = figure.subplots()
    for solver in dict.fromkeys(row[0] for row in rows):
        _, seconds, gaps, _ = zip(*(row for row in rows if row[0] == solver), strict=True)
        axes.loglog(seconds, gaps, marker="o", label=solver)
    for _, taken, gap, failures in rows:
        if failures:
            note = f"{failures} with no plan"
            axes.annotate(note, (taken, gap), (4, 5), textcoords="offset points", fontsize=8)
    axes.xaxis.set_major_formatter("{x:g} s")
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.set_xlabel("Mean time taken, on one thread")
    axes.set_ylabel("Mean gap to the best known travel")
    axes.margins(x=0.12)
    axes.grid(alpha=0.25, which="both")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    figure.savefig(sys.argv[1], dpi=110)


if __name__ == "__main__":
    main()
