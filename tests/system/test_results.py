"""The table, CSV and GeoJSON show the response, and users' text stays text."""

import csv
import io
import json

import pytest

from tests.system.support import answer_of, assert_refused

STOPS = """id,name,lat,lng,zone,latest
Depot,,50,7,,
=1+1,"say ""hi"", go",50,7.01,01,8:01
東京,@home,50,7.02,01,
NA,,50.01,7.02,-2,
"""
FILES = {"stops.csv": STOPS}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_the_csv_holds_no_formula(client):
    text = client("plan", "stops.csv", "--format=csv", files=FILES).stdout
    assert text.startswith("\ufeff")
    assert [(row["id"], row["name"], row["zone"]) for row in rows_of(text)] == [
        ("'=1+1", 'say "hi", go', "01"),
        ("東京", "'@home", "01"),
        ("NA", "", "'-2"),
    ]


def test_every_format_shows_the_same_route(client, tmp_path):
    outputs = "--out=r.csv", "--out=r.GeoJSON", "--out=r.txt"
    visits = answer_of(client("plan", "stops.csv", "--json", *outputs, files=FILES))["route"][
        "visits"
    ]
    late = [pytest.approx(visit["lateSeconds"], abs=1e-3) for visit in visits]
    assert visits[0]["lateSeconds"] > 0
    assert [float(row["late_seconds"]) for row in rows_of((tmp_path / "r.csv").read_text())] == late

    line, *points = json.loads((tmp_path / "r.GeoJSON").read_text())["features"]
    assert [point["properties"]["id"] for point in points] == [visit["stopId"] for visit in visits]
    assert [point["properties"]["lateSeconds"] for point in points] == late
    stops = [point["geometry"]["coordinates"] for point in points]
    assert line["geometry"] == {"type": "LineString", "coordinates": [[7, 50], *stops, [7, 50]]}

    assert (tmp_path / "r.txt").read_text().splitlines()[:3] == [
        "  #  stop  name          zone  arrival  window      late",
        '  1  =1+1  say "hi", go  01    8:03:10  by 8:01  0:02:10',
        "  2  東京  @home         01    8:06:19                 -",
    ]


def test_a_teams_files_list_the_skipped_stops(client, tmp_path):
    rows = rows_of(
        client("team", "stops.csv", "--format=csv", "-o", "t.geojson", files=FILES).stdout
    )
    assert [(row["vehicle"], row["skipped"]) for row in rows] == [
        ("1", ""),
        ("1", ""),
        ("", "Cannot fit in any shift"),
    ]
    last = json.loads((tmp_path / "t.geojson").read_text())["features"][-1]["properties"]
    assert (last["kind"], last["id"]) == ("skipped", "=1+1")


@pytest.mark.parametrize("path", ["stops.csv", "./sub/../stops.csv"])
def test_an_output_never_replaces_an_input(client, tmp_path, path):
    (tmp_path / "sub").mkdir()
    assert client("plan", "stops.csv", "--out", path, files=FILES).returncode == 2
    assert (tmp_path / "stops.csv").read_text() == STOPS


@pytest.mark.parametrize(
    "driven",
    [
        "東京\nna\n=1+1",
        "Monday, van 3\nDepot\n東京\nNA\n=1+1\nDepot\n",
        "Monday\nStop;Seq\nNA;20\nDepot;\n=1+1;30\n東京;10",
        "id,delivered at\nNA,12:10 pm\n=1+1,1:05 pm\n東京,11:00 am\n東京,11:00 am",
    ],
)
def test_the_drivers_order_stands_beside_the_plan(client, driven):
    table = client("plan", "stops.csv", "--actual=driven", files=FILES | {"driven": driven}).stdout
    assert [line.split()[-1] for line in table.splitlines()[:4]] == ["driven", "3", "1", "2"]
    assert "As driven: travel" in table


@pytest.mark.parametrize(
    ("driven", "cause"),
    [
        ("id,rank\nNA,2\n東京,1\n=1+1,3", "no column named any of: sequence"),
        ("id,time\nNA,23:40\n東京,23:10\n=1+1,00:15", "line 4: hours pass"),
        ("NA\n東京", 'leaves out stop "=1+1"'),
        ("NA\nwho\n東京\n=1+1", 'line 2: no stop has the id "who"'),
    ],
)
def test_a_drivers_order_must_be_of_these_stops(client, driven, cause):
    assert_refused(
        client("plan", "stops.csv", "--actual=driven", files=FILES | {"driven": driven}), cause
    )
