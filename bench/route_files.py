"""The challenge's routes as another operator might have them: renamed, or as a plain table."""

import csv
import hashlib
import json
import string
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ALPHABET = string.ascii_letters + string.digits


def read_routes(folder: Path, *, random_ids: bool = False) -> dict[str, Any]:
    """route_data.json, with no zone as an empty id."""
    routes: dict[str, Any] = json.loads((folder / "route_data.json").read_bytes())
    for route in routes.values():
        for stop in route["stops"].values():
            zone = stop["zone_id"] if isinstance(stop["zone_id"], str) else ""
            stop["zone_id"] = _random_name(zone) if zone and random_ids else zone
    return routes


def _random_name(zone: str) -> str:
    """The same for a zone wherever it appears."""
    digest = hashlib.sha256(zone.encode()).digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:8])


def write_folder(out: Path, routes: dict[str, Any], source: Path) -> Path:
    """A challenge folder of these routes, which shares the other files of `source`."""
    out.mkdir(parents=True)
    (out / "route_data.json").write_text(json.dumps(routes))
    for name in ("actual_sequences.json", "travel_times.json"):
        (out / name).symlink_to((source / name).resolve())
    return out


def write_table(out: Path, routes: Iterable[tuple[str, Any]], source: Path) -> Path:
    """A row for each stop, in the order of their ids. The station's is the one numbered 0."""
    sequences = json.loads((source / "actual_sequences.json").read_bytes())
    with out.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["route", "date", "depot", "stop", "lat", "lng", "zone", "sequence"])
        for key, route in routes:
            shared = key, route["date_YYYY_MM_DD"], route["station_code"]
            for name, stop in route["stops"].items():
                place = sequences[key]["actual"][name]
                table.writerow([*shared, name, stop["lat"], stop["lng"], stop["zone_id"], place])
    return out
