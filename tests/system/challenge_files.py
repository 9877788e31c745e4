"""Made-up routes in the challenge's file format."""

import json
import math
import random
import string


def make_routes(days, routes_per_day):
    """Zones lie anywhere, and drivers take them by descending number, which only ids can teach."""
    draws = random.Random(1)
    files = {
        name: {} for name in ("route_data", "actual_sequences", "travel_times", "package_data")
    }
    for index in range(days * routes_per_day):
        key, date = f"route-{index}", f"2030-01-{1 + index // routes_per_day:02}"
        zones = sorted(draws.sample(range(1, 12), 5), reverse=True)
        stops, points = {}, {}
        for place, letter in enumerate(draws.sample(string.ascii_uppercase, 10)):
            stop_id = "NA" if place == 0 else f"S{letter}"
            if place % 2 == 0:
                centre = (draws.uniform(0, 900), draws.uniform(0, 900))
            points[stop_id] = (centre[0] + place, centre[1])
            stops[stop_id] = {"type": "Dropoff", "zone_id": f"K-{zones[place // 2]}"}
        order = ["HQ", *stops]
        stops[order[-1]]["zone_id"] = math.nan
        stops["HQ"], points["HQ"] = {"type": "Station", "zone_id": math.nan}, (0, 0)
        for stop_id, (x, y) in points.items():
            stops[stop_id] |= {"lat": 50 + y / 1e4, "lng": 8 + x / 1e4}

        files["route_data"][key] = {
            "station_code": "TEST1",
            "date_YYYY_MM_DD": date,
            "departure_time_utc": "23:00:00",
            "route_score": "High",
            "stops": dict(sorted(stops.items())),
        }
        files["actual_sequences"][key] = {"actual": {name: order.index(name) for name in stops}}
        files["travel_times"][key] = {
            a: {b: round(math.dist(points[a], points[b]), 1) for b in points} for a in points
        }
        files["package_data"][key] = {
            stop_id: {"p1": package(math.nan, math.nan)} for stop_id in order[1:]
        }
    return files


def package(start, end):
    window = {"start_time_utc": start, "end_time_utc": end}
    return {"time_window": window, "planned_service_time_seconds": 30.0}


def write(folder, files, prefix="", encode=lambda value: json.dumps(value).encode()):
    folder.mkdir(exist_ok=True)
    for name, value in files.items():
        (folder / f"{prefix}{name}.json").write_bytes(encode(value))
    return folder
