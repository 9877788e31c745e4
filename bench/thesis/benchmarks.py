"""The two of the thesis's benchmarks that need no training."""

import json
from pathlib import Path

from bench.driven_routes import load
from bench.programs import run
from bench.rivals.process import timed_in_child
from bench.rivals.tour import with_zone_toll
from bench.scoring import Scores, score_proposals

OR_TOOLS_SECONDS = 0.5


def or_tools(folder: Path, out: Path) -> Scores:
    """The shortest tour from the depot, with zones ignored."""
    routes = load(folder)
    tours = [with_zone_toll(route.request, toll_seconds=0) for route in routes.values()]
    answers = timed_in_child("tour_ortools", tours, OR_TOOLS_SECONDS)
    proposals = {}
    for (key, route), (locations, _) in zip(routes.items(), answers, strict=True):
        ids = [route.station, *(route.request.stops[location - 1].id for location in locations)]
        proposals[key] = {"proposed": {name: place for place, name in enumerate(ids)}}
    file = out / "or_tools.json"
    file.write_text(json.dumps(proposals))
    return score_proposals(folder, file)


def label_order(folder: Path, out: Path) -> Scores:
    file = out / "label_order.json"
    run("zoneroute-label-order", folder, file)
    return score_proposals(folder, file)
