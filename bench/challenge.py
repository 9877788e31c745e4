"""Runs `zoneroute challenge`, for the score and the CPU that the server takes."""

import csv
import json
import subprocess
import tempfile
from pathlib import Path

from bench.driven_routes import argument_parser, start_server
from bench.figures import mean_with_error, report
from harness.programs import BIN


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--rival", type=Path, help="a CSV of route_id,score to compare with")
    arguments = parser.parse_args()

    with start_server(arguments) as server, tempfile.TemporaryDirectory() as out:
        idle = server.cpu_seconds()
        files = ["--out", f"{out}/proposals.json", "--scores", f"{out}/scores.json"]
        subprocess.run(
            [BIN / "zoneroute", "challenge", arguments.folder, "--server", server.address, *files],
            check=True,
        )
        scores = json.loads(Path(out, "scores.json").read_bytes())["route_scores"]
        report("server CPU a route", f"{1000 * (server.cpu_seconds() - idle) / len(scores):.1f} ms")
        report("server peak memory", f"{server.peak_megabytes():.0f} MB")
    report("score", mean_with_error(list(scores.values())))

    if arguments.rival:
        with arguments.rival.open(newline="") as file:
            rival = {row["route_id"]: float(row["score"]) for row in csv.DictReader(file)}
        report("rival's score", mean_with_error([rival[key] for key in scores]))
        report("paired difference", mean_with_error([scores[key] - rival[key] for key in scores]))


if __name__ == "__main__":
    main()
