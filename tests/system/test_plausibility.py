"""Positions and units that cannot be meant are refused, and long real routes are not."""

import json
import math
import os
import random
import resource

import pytest

from tests.system.support import answer_of, assert_refused

LEEDS, SYDNEY, BOSTON, MUNICH = (53.8, -1.55), (-33.87, 151.2), (42.36, -71.06), (48.14, 11.58)


def around(centre, count, degrees=0.02):
    draws = random.Random(count)
    return [tuple(x + draws.uniform(-degrees, degrees) for x in centre) for _ in range(count)]


def table(points):
    """The first point is the depot, so point k stands on line k + 2."""
    rows = [f"{f's{k}' if k else 'Depot'},{a:.5f},{b:.5f}\n" for k, (a, b) in enumerate(points)]
    return "id,lat,lng\n" + "".join(rows)


@pytest.fixture
def plan(client):
    def on_points(points, *flags, matrix=None):
        files = {"stops.csv": table(points), "matrix.csv": matrix or ""}
        flags += ("--matrix=matrix.csv",) if matrix else ()
        return client("plan", "stops.csv", "--json", *flags, files=files)

    return on_points


SLIPS = {
    "swapped": (MUNICH, lambda a, b: (b, a), "seem to be swapped"),
    "swapped in the west": (BOSTON, lambda a, b: (b, a), "seem to be swapped"),
    "no minus near Greenwich": (LEEDS, lambda a, b: (a, -b), "longitude seems to have the wrong"),
    "no minus in the south": (SYDNEY, lambda a, b: (-a, b), "latitude seems to have the wrong"),
    "a lost digit": (MUNICH, lambda a, b: (a - 40, b), "far from the rest"),
}


@pytest.mark.parametrize(("count", "wrong"), [(2, 1), (3, 0), (3, 2), (40, 0), (300, 177)])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_in_one_position_is_refused_with_its_row(plan, slip, count, wrong):
    centre, spoil, cause = SLIPS[slip]
    points = around(centre, count)
    points[wrong] = spoil(*points[wrong])
    result = plan(points)
    assert_refused(result, f"on line {wrong + 2} lies")
    assert cause in result.stderr
    assert "--allow-far-stops" in result.stderr


def test_several_slips_do_not_hide_each_other(plan):
    points = [(b, a) if k % 3 == 1 else (a, b) for k, (a, b) in enumerate(around(LEEDS, 9))]
    result = plan(points)
    assert_refused(result, '"s1" on line 3 lies')
    assert 'likewise "s4" on line 6, "s7" on line 9' in result.stderr


def test_a_slip_is_found_on_a_rural_round(plan):
    points = around(LEEDS, 30, degrees=0.3)
    points[7] = (points[7][0], -points[7][1])
    assert_refused(plan(points), '"s7" on line 9 lies')


@pytest.mark.parametrize("flag", ["--start", "--end"])
def test_a_slip_in_a_flag_is_refused_with_the_flag(plan, flag):
    assert_refused(plan(around(LEEDS, 4), f"{flag}=-1.55,53.8"), f'{flag} "-1.55,53.8" lies')


def test_a_flag_accepts_a_stop_that_really_is_far(plan):
    points = [*around(MUNICH, 20), (53.55, 9.99)]
    assert_refused(plan(points), '"s20" on line 22 lies 61')
    assert len(answer_of(plan(points, "--allow-far-stops"))["route"]["visits"]) == 20


LONG_ROUTES = {
    "a rural round": around((57.5, -4.5), 25, degrees=1),
    "one farm far out": [*around(LEEDS, 30), (54.97, -2.1)],
    "a depot in another city": [(40.42, -3.7), *around((41.39, 2.17), 30)],
    "two cities": [*around((52.52, 13.4), 12), *around(MUNICH, 8)],
    "one long haul": [(51.5, -0.12), (41.9, 12.5)],
    "coast to coast": [(40.7, -74), (41.9, -87.6), (39.7, -105), (34, -118.2), (40.2, -74.8)],
    "across Greenwich": [*around((51.5, -0.1), 30), (51.5, 0.1)],
    "across the equator": [*around((-0.18, -78.47), 10), (0.35, -78.12)],
    "across the date line": [(-16.8, 179.98), (-16.81, -179.99), (-16.79, 179.95)],
}


@pytest.mark.parametrize("route", LONG_ROUTES)
def test_a_long_route_is_no_mistake(plan, route):
    points = LONG_ROUTES[route]
    assert len(answer_of(plan(points))["route"]["visits"]) == len(points) - 1


def matrix_for(points, km_per_hour, unit, closed=()):
    def cell(a, b):
        km = 111 * math.hypot(a[0] - b[0], (a[1] - b[1]) * math.cos(math.radians(a[0])))
        return "999999" if b in closed and a != b else f"{3600 * km / km_per_hour / unit:.6f}"

    return "".join(",".join(cell(a, b) for b in points) + "\n" for a in points)


UNITS = {"milliseconds": 0.001, "seconds": 1, "minutes": 60, "hours": 3600}
TRIPS = {
    "on foot": (around(LEEDS, 12, degrees=0.005), 4),
    "in town": (around(LEEDS, 150), 18),
    "on motorways": (around(MUNICH, 3, degrees=2), 90),
}


@pytest.mark.parametrize("trip", TRIPS)
@pytest.mark.parametrize(
    ("written", "read"),
    [("minutes", None), ("hours", None), ("milliseconds", None), ("seconds", "minutes")],
)
def test_a_matrix_in_another_unit_is_refused_with_the_right_one(plan, trip, written, read):
    points, speed = TRIPS[trip]
    matrix = matrix_for(points, speed, UNITS[written])
    flags = [f"--matrix-unit={read}"] if read else []
    assert_refused(plan(points, *flags, matrix=matrix), f"--matrix-unit {written} would make")
    assert plan(points, f"--matrix-unit={written}", matrix=matrix).returncode == 0


def test_closed_roads_and_detours_are_no_wrong_unit(plan):
    points = around(LEEDS, 10)
    assert plan(points, matrix=matrix_for(points, 18, 1, closed=points[5:])).returncode == 0
    across_a_river = [LEEDS, (53.803, -1.55)]
    assert plan(across_a_river, matrix="0,1500\n1500,0\n").returncode == 0


def test_metres_and_half_a_matrix_are_no_travel_times(plan):
    points = [(53.8 + 0.1 * k, -1.55) for k in range(4)]

    def grid(cell):
        return "".join(",".join(str(cell(a, b)) for b in range(4)) + "\n" for a in range(4))

    assert_refused(plan(points, matrix=grid(lambda a, b: 14_000 * abs(a - b))), "not distances")
    assert_refused(plan(points, matrix=grid(lambda a, b: 900 * max(b - a, 0))), "only zeros")


def test_a_swapped_position_in_a_file_of_vroom_is_refused(client):
    places = [[b, a] for a, b in around(MUNICH, 6)]
    places[3].reverse()
    jobs = [{"id": k, "location": place} for k, place in enumerate(places[1:])]
    files = {"in.json": json.dumps({"vehicles": [{"id": 1, "start": places[0]}], "jobs": jobs})}
    assert_refused(client("plan", "in.json", files=files), "jobs[2] lies")
    assert client("plan", "in.json", "--allow-far-stops").returncode == 0


def test_a_flag_accepts_any_speed(plan):
    points = around(MUNICH, 4, degrees=2)
    matrix = matrix_for(points, 400, 1)
    assert_refused(plan(points, matrix=matrix), "--allow-any-speed")
    assert plan(points, "--allow-any-speed", matrix=matrix).returncode == 0


HEAD = "id,name,lat,lng\na,Ann,53.8,-1.55\n"
HUGE = {
    "a name": (
        lambda: f"{HEAD}b,{'x' * 10**6},53.81,-1.55\n",
        "line 3: is past the limit of 768 KiB",
    ),
    "a quoted name": (lambda: f'{HEAD}b,"{"x" * 10**6}",53.81,-1.55\n', "limit of 768 KiB"),
    "a line of commas": (lambda: HEAD + "," * 20_000_000, "line 3: is past the limit"),
    "a late line of commas": (
        lambda: HEAD + "\n" * 200 + "," * 20_000_000 + "\n",
        "line 203: is past",
    ),
    "a header of semicolons": (lambda: ";" * 20_000_000 + HEAD, "line 1: is past the limit"),
    "many cells": (lambda: HEAD + "x," * 20_000, "limit of 16384 cells"),
    "many rows": (lambda: HEAD + "b,,1,1\n" * 5_000_000, "limit of 2048 stops"),
}


@pytest.mark.parametrize("form", HUGE)
def test_a_huge_file_is_refused_with_the_limit(client, form):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    text, cause = HUGE[form]
    sanitized = "ASAN_OPTIONS" in os.environ  # It reserves far more memory than it uses.
    cap = None if sanitized else limit_memory
    assert_refused(client("plan", "s.csv", files={"s.csv": text()}, preexec_fn=cap), cause)


def test_a_long_name_and_a_million_empty_rows_are_read(client):
    text = f"{HEAD}b,{'x' * 30_000},53.81,-1.55\n" + ",,,\n" * 10**6
    result = client("plan", "s.csv", "--json", files={"s.csv": text})
    assert len(answer_of(result)["route"]["visits"]) == 2


def test_a_file_past_the_limit_is_refused_unread(client, tmp_path):
    with (tmp_path / "sparse.csv").open("w") as file:
        file.truncate(2 << 30)
    assert_refused(client("plan", "sparse.csv"), "is past the limit of 256 MiB")
