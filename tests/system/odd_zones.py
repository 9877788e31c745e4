"""Requests in proto JSON whose zones draw a notice from the server."""

import json

from tests.harness.examples import example_text


def with_stray_stop():
    """A request in which one stop has the zone of the stop furthest from it, and that stop's id."""
    request = json.loads(example_text(150))
    size, seconds = request["travelTimes"]["size"], request["travelTimes"]["seconds"]
    stray, furthest = max(
        ((a, b) for a in request["stops"] for b in request["stops"] if b.get("zoneId")),
        key=lambda pair: seconds[pair[0]["location"] * size + pair[1]["location"]],
    )
    stray["zoneId"] = furthest["zoneId"]
    request["depotId"] = "elsewhere"
    return json.dumps(request), stray["id"]


def with_interleaved_zones():
    request = json.loads(example_text(150))
    for number, stop in enumerate(
        sorted(request["stops"], key=lambda s: s["position"]["latitude"])
    ):
        stop["zoneId"] = f"Z{number % 10}"
    request["depotId"] = "elsewhere"
    return json.dumps(request)
