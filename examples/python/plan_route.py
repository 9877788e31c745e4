"""Plans three stops: `python plan_route.py [HOST:PORT]`. Needs grpcio and grpcio-tools."""

import json
import sys
from pathlib import Path

import grpc

sys.path.append(str(Path(__file__).resolve().parents[2] / "proto"))
messages, services = grpc.protos_and_services("zoneroute/v1/routing.proto")

RETRY = {
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "maxBackoff": "2s",
    "backoffMultiplier": 2,
    # A server that is exiting may answer CANCELLED.
    "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED"],
}
OPTIONS = [
    ("grpc.service_config", json.dumps({"methodConfig": [{"name": [{}], "retryPolicy": RETRY}]})),
    # By default only requests under 256 kB are sent again, which is about 180 stops.
    ("grpc.per_rpc_retry_buffer_size", 48 << 20),
]
# Row 0 is the depot, and each row is an origin.
SECONDS = [[0, 600, 660, 900], [620, 0, 90, 400], [650, 80, 0, 300], [880, 420, 310, 0]]


def main(server: str = "127.0.0.1:50051") -> None:
    request = messages.PlanRouteRequest(
        stops=[
            {"id": "bakery", "location": 1, "zone_id": "north", "service_seconds": 120},
            {"id": "school", "location": 2, "zone_id": "north", "service_seconds": 120},
            {"id": "clinic", "location": 3, "zone_id": "east", "window": {"latest_seconds": 29700}},
        ],
        travel_times={"size": len(SECONDS), "seconds": [cell for row in SECONDS for cell in row]},
        departure_seconds=8 * 3600,
    )
    with grpc.insecure_channel(server, OPTIONS) as channel:
        try:
            response = services.RoutingServiceStub(channel).PlanRoute(request, timeout=10)
        except grpc.RpcError as error:
            sys.exit(f"{error.code().name}: {error.details()}")
    for visit in response.route.visits:
        print(f"{visit.stop_id} at {visit.arrival_seconds:.0f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
