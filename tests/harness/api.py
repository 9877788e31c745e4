"""The Python client, which protoc generates afresh on import, and helpers for its messages."""

import csv
import importlib
import sys
import tempfile
from collections.abc import Sequence
from typing import Any

from google.protobuf import json_format
from grpc_tools import protoc

from tests.harness.examples import day_table, example_text
from tests.harness.programs import ROOT


def _generate() -> tuple[Any, Any]:
    with tempfile.TemporaryDirectory() as out:
        flags = [f"-I{ROOT / 'proto'}", f"--python_out={out}", f"--grpc_python_out={out}"]
        if protoc.main(["protoc", *flags, "zoneroute/v1/routing.proto"]) != 0:
            raise RuntimeError("protoc failed")
        sys.path.insert(0, out)
        try:
            return (
                importlib.import_module("zoneroute.v1.routing_pb2"),
                importlib.import_module("zoneroute.v1.routing_pb2_grpc"),
            )
        finally:
            sys.path.remove(out)


pb, rpc = _generate()


def example_request(stops: int, *, vehicles: int = 0) -> Any:
    """`example_text` as a message."""
    empty = pb.PlanTeamRequest() if vehicles else pb.PlanRouteRequest()
    return json_format.Parse(example_text(stops, vehicles=vehicles), empty)


def example_day(stops: int, vehicles: int, *, hours: float = 8, seed: int = 1) -> Any:
    """`day_table` as a PlanTeamRequest with positions, for vans that are alike."""
    vans = [{"id": f"van-{n + 1}", "shift_seconds": 3600 * hours} for n in range(vehicles)]
    request = pb.PlanTeamRequest(vehicles=vans)
    for location, row in enumerate(csv.DictReader(day_table(stops, seed=seed).splitlines())):
        position = {axis: float(row[axis]) for axis in ("latitude", "longitude")}
        request.travel_times.positions.add(**position)
        if location > 0:
            stop = request.stops.add(id=row["id"], location=location, zone_id=row["zone"])
            stop.service_seconds = float(row["service_seconds"])
    return request


def travel_times_of(rows: Sequence[Sequence[float]]) -> Any:
    """Each row is an origin."""
    return pb.TravelTimes(size=len(rows), seconds=[cell for row in rows for cell in row])


def extended(request: Any, **fields: Any) -> Any:
    """A copy with `fields` merged in: a scalar is replaced, and a list is added to."""
    copy = type(request)()
    copy.CopyFrom(request)
    copy.MergeFrom(type(request)(**fields))
    return copy


def stop_ids(route: Any) -> list[str]:
    """The ids of a Route's visits, in order."""
    return [visit.stop_id for visit in route.visits]


def evaluation_of(request: Any, **fields: Any) -> Any:
    """An EvaluateRouteRequest for the problem in a PlanRouteRequest."""
    shared = pb.EvaluateRouteRequest.DESCRIPTOR.fields_by_name
    problem = {field.name: value for field, value in request.ListFields() if field.name in shared}
    return pb.EvaluateRouteRequest(**(problem | fields))
