"""The challenge's routes as requests, each with what its driver did."""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.api import evaluation_of, pb, stop_ids
from harness.server import Server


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


def add_policies_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--policies", type=Path, help="instead of the shipped ones")


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="the challenge's files, under their plain names")
    add_policies_flag(parser)
    return parser


def policies_flag(arguments: argparse.Namespace) -> list[str | Path]:
    return ["--policies", arguments.policies] if arguments.policies else []


def start_server(arguments: argparse.Namespace) -> Server:
    """One worker on the CPU."""
    return Server("--device", "cpu", "--workers", "1", *policies_flag(arguments))


def load(folder: Path) -> dict[str, DrivenRoute]:
    routes, sequences, times = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("route_data", "actual_sequences", "travel_times")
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
            zone_id=stop["zone_id"] if isinstance(stop["zone_id"], str) else "",
            position={"latitude": stop["lat"], "longitude": stop["lng"]},
        )
    return DrivenRoute(request, driven, station)
