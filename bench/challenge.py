"""Runs `zoneroute challenge`, and compares its scores with a rival's, route by route."""

import csv
from pathlib import Path
from statistics import fmean

from bench.driven_routes import argument_parser
from bench.figures import interval, mean_with_error, report
from bench.scoring import score_server
from bench.servers import start_server


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--rival", type=Path, help="a CSV of route_id,score to compare with")
    arguments = parser.parse_args()

    with start_server(arguments.policies) as server:
        ours = score_server(server, arguments.folder)
    report("score", str(ours))
    scores = ours.by_route

    if arguments.rival:
        with arguments.rival.open(newline="") as file:
            rival = {row["route_id"]: float(row["score"]) for row in csv.DictReader(file)}
        report("rival's score", mean_with_error([rival[key] for key in scores]))
        differences = [scores[key] - rival[key] for key in scores]
        report("paired difference", mean_with_error(differences))
        report("its 95% interval, by bootstrap", "{:.4f} to {:.4f}".format(*interval(differences)))
        report("routes better than the rival's", f"{fmean(gap < 0 for gap in differences):.0%}")


if __name__ == "__main__":
    main()
