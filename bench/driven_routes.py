"""The challenge's routes as requests, each with what its driver did."""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.route_files import read_routes
from bench.servers import add_policies_flag
from tests.harness.api import evaluation_of, pb, stop_ids
from tests.harness.server import Server

FOLDER_HELP = "the challenge's files, under their plain names"


@dataclass(frozen=True)
class DrivenRoute:
    request: Any
    driven: list[str]
    station: str

    def score(self, server: Server, route: Any) -> float:
        """The similarity of a planned Route to the driver's."""
        request = evaluation_of(
            self.request, stop_ids=stop_ids(route), reference_stop_ids=self.driven
        )
        return float(server.stub.EvaluateRoute(request).similarity_score)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help=FOLDER_HELP)
    add_policies_flag(parser)
    return parser


def training_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("train", type=Path, help=FOLDER_HELP)
    parser.add_argument("test", type=Path, help="likewise, from later days")
    return parser


def load(folder: Path) -> dict[str, DrivenRoute]:
    routes = read_routes(folder)
    sequences, times = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("actual_sequences", "travel_times")
    )
    return {key: _convert(routes[key], sequences[key]["actual"], times[key]) for key in routes}


def _convert(route: Any, places: dict[str, int], times: Any) -> DrivenRoute:
    station, *driven = sorted(places, key=places.__getitem__)
    ids = [station, *sorted(driven)]
    request = pb.PlanRouteRequest(depot_id=route["station_code"])
    request.travel_times.size = len(ids)
    request.travel_times.seconds.extend([times[origin][to] for origin in ids for to in ids])
    for location, stop_id in enumerate(ids[1:], start=1):
        stop = route["stops"][stop_id]
        request.stops.add(
            id=stop_id,
            location=location,
            zone_id=stop["zone_id"],
            position={"latitude": stop["lat"], "longitude": stop["lng"]},
        )
    return DrivenRoute(request, driven, station)
