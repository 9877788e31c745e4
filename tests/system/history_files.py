"""Made-up routes as a table of past deliveries, and a way to train on it."""

import csv
import io
import json

from tests.system.challenge_files import make_routes
from tests.system.support import run

HEADER = ["route", "date", "depot", "stop", "latitude", "longitude", "zone", "sequence"]


def make_rows(days=4, routes_per_day=5):
    """Each route's rows begin with the depot's, and are in the order driven."""
    files = make_routes(days, routes_per_day)
    rows = []
    for key, route in files["route_data"].items():
        places = files["actual_sequences"][key]["actual"]
        for name in sorted(places, key=places.get):
            stop = route["stops"][name]
            zone = stop["zone_id"] if isinstance(stop["zone_id"], str) else ""
            cells = [key, route["date_YYYY_MM_DD"], "TEST1", name, stop["lat"], stop["lng"]]
            rows.append(dict(zip(HEADER, map(str, [*cells, zone, places[name]]), strict=True)))
    return rows


ROWS = make_rows(days=6, routes_per_day=20)
EARLY = [row for row in ROWS if row["date"] < "2030-01-06"]
# Until the day that is held back, drivers take the zones in an order that they then give up.
MISLEADING = [
    row | {"sequence": str(int(row["zone"][2:]) * 5 % 12 * 20 + int(row["sequence"]))}
    if row["zone"] and row["date"] < "2030-01-05"
    else row
    for row in EARLY
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    table = csv.DictWriter(text, list(rows[0]), **{"lineterminator": "\n"} | dialect)
    table.writeheader()
    table.writerows(rows)
    return text.getvalue()


def train(folder, table, *flags, epochs=1):
    """Trains `folder` on rows, text or bytes."""
    file = write_table(folder.parent, table)
    return run(
        "zoneroute-train", file, "--out", folder, "--device=cpu", f"--epochs={epochs}", *flags
    )


def update(folder, table, *flags):
    file = write_table(folder.parent, table)
    return run("zoneroute-train", file, "--out", folder, "--update", *flags)


def scores_in(result):
    rows = (line.strip().rsplit(maxsplit=3) for line in result.stdout.splitlines() if "%" in line)
    return {name: float(score) for name, score, _, _ in rows}


def write_table(folder, table):
    text = as_csv(table) if isinstance(table, list) else table
    file = folder / "history.csv"
    file.write_bytes(text.encode() if isinstance(text, str) else text)
    return file


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())
