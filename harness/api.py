"""The Python client that protoc generates from routing.proto, made afresh on import."""

import importlib
import sys
import tempfile
from typing import Any

from grpc_tools import protoc

from harness.programs import ROOT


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


def stop_ids(route: Any) -> list[str]:
    """The ids of a Route's visits, in order."""
    return [visit.stop_id for visit in route.visits]


def evaluation_of(request: Any, **fields: Any) -> Any:
    """An EvaluateRouteRequest for the problem in a PlanRouteRequest."""
    shared = pb.EvaluateRouteRequest.DESCRIPTOR.fields_by_name
    problem = {field.name: value for field, value in request.ListFields() if field.name in shared}
    return pb.EvaluateRouteRequest(**(problem | fields))
