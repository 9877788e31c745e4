"""However a matrix is saved, it gives the route of the same request in proto JSON, or a cause."""

import json
import math
from itertools import permutations

import pytest
from google.protobuf import json_format

from tests.system.support import answer_of, assert_refused, request_for

IDS = ["Depot", "NA", "01", "Köln"]
ROWS = [[0, 90, 600, 1230], [300, 0, math.inf, 45], [30, 510, 0, 750], [660, 120, 1.5, 0]]
STOPS = "id\n" + "\n".join(IDS)
POINTS = [[7.0, 50.0], [7.1, 50.0], [7.2, 50.1], [7.0, 50.2]]
PLACED = "id,lng,lat\n" + "".join(f"{id},{x},{y}\n" for id, (x, y) in zip(IDS, POINTS, strict=True))


def grid(rows=range(4), columns=range(4), *, top=IDS, side=IDS, corner=("",), cell=str):
    lines = [[*(corner if side else ()), *(top[to] for to in columns)]] if top else []
    lines += [
        [*([side[at]] if side else []), *(cell(ROWS[at][to]) for to in columns)] for at in rows
    ]
    return "".join(",".join(line) + "\n" for line in lines)


def osrm(points=POINTS, **fields):
    durations = [[None if cell == math.inf else cell for cell in row] for row in ROWS]
    places = [{"location": point, "distance": 4.2} for point in points]
    return json.dumps(
        {"code": "Ok", "durations": durations, "sources": places, "destinations": places} | fields
    )


GRID = grid()
PLAIN = grid(top=None, side=None)
PAIRS = "origin,destination,minutes\n" + "".join(
    f"{IDS[at]},{IDS[to]},{ROWS[at][to] / 60}\n" for at, to in permutations(range(4), 2)
)
NUMBERS = ["0", "1", "2", "3"]
NUMBERED = "id,location\nKöln,3\nNA,1\n01,2"


@pytest.fixture
def plan(client):
    def on_text(matrix, stops=STOPS, *flags):
        files = {"stops.csv": stops, "matrix": matrix}
        return client("plan", "stops.csv", "--matrix=matrix", "--json", *flags, files=files)

    return on_text


SAME = {
    "labels": (GRID,),
    "no labels": (PLAIN,),
    "a header alone": (grid(side=None),),
    "a first column alone": (grid(top=None),),
    "no corner": (grid(corner=()),),
    "a word in the corner": (grid(corner=("from/to",)),),
    "another order": (grid([2, 0, 3, 1], [3, 2, 1, 0]),),
    "semicolons and decimal commas": (GRID.replace(",", ";").replace(".", ","),),
    "the same with no labels": (PLAIN.replace(",", ";").replace(".", ","),),
    "thousands": (GRID.replace("1230", '"1,230"'),),
    "a byte-order mark and CRLF": ("\ufeff" + GRID.replace("\n", "\r\n"),),
    "a title and empty rows": ("Times; March\n\n" + GRID.replace("\n", "\n,,\n\n"),),
    "a title and no labels": ("Times\n" + PLAIN,),
    "capitals": (GRID.upper(),),
    "a blank diagonal": (grid(cell=lambda cell: str(cell or "")),),
    "minutes": (grid(cell=lambda cell: str(cell / 60)), STOPS, "--matrix-unit=minutes"),
    "clock times": (GRID.replace(",90,", ",0:01:30,"),),
    "pairs": (PAIRS,),
    "OSRM": (osrm(), PLACED),
    "bare JSON": (json.dumps(json.loads(osrm())["durations"]),),
    "a depot in the matrix alone": (GRID, STOPS.replace("Depot\n", "")),
    "the same with no labels to say so": (PLAIN, STOPS.replace("Depot\n", "")),
    "a start by position": (osrm(), PLACED.replace("Depot,7.0,50.0\n", ""), "--start=50,7"),
    "a location column": (PLAIN, NUMBERED),
    "numbers as labels": (grid(top=NUMBERS, side=NUMBERS), NUMBERED),
}


@pytest.mark.parametrize("form", SAME)
def test_the_form_does_not_matter(plan, server, form):
    request = request_for(ROWS, departure_seconds=8 * 3600)
    for stop, name in zip(request.stops, IDS[1:], strict=True):
        stop.id = name
    route = server.stub.PlanRoute(request).route
    expected = json_format.MessageToDict(route, always_print_fields_with_no_presence=True)
    assert answer_of(plan(*SAME[form]))["route"] == expected


REFUSED = {
    'matrix: line 2: "x" in column "01" is not a travel time': (GRID.replace("600", "x"),),
    'line 3: "" in column 2 is not a travel time': (PLAIN.replace("510", ""),),
    'line 1: "-90" in column 2': (PLAIN.replace(",90", ",-90"),),
    "may have decimals or thousands": (GRID.replace(",", ";").replace("1.5", "1.500"),),
    "line 1: speaks of minutes": ("Travel (minutes)\n" + GRID,),
    "speaks of hrs": ("Driving (hrs)\n" + PAIRS.replace("minutes", "time"),),
    "first row holds the stops' ids": (
        grid(top="1234", side="1234", corner="0"),
        "id\n1\n2\n3\n4",
    ),
    "line 5: seems to be a total": (PLAIN, STOPS.replace("Depot\n", "") + "\nTotal"),
    "speaks of km": (grid(corner=("km",)),),
    "has 3 rows of up to 4 cells": (grid(range(3), top=None, side=None).replace("\n30,", "\n3,"),),
    'the label "NA" is used twice': (GRID.replace("\n01", "\nNA"),),
    'the column "1" has no row': (GRID.replace(",01", ",1"),),
    'no row labelled "1", for "1" on line 4': (GRID, STOPS.replace("01", "1")),
    "has 5 places, but the matrix has 4 rows": (PLAIN, STOPS + "\nmore"),
    'has no line from "Köln" to "01"': ("".join(PAIRS.splitlines(True)[:-1]),),
    "line 14: repeats the origin": (PAIRS + PAIRS.splitlines()[1],),
    "no row of its own for --start": (GRID, STOPS, "--start=50,7"),
    'OSRM\'s error "NoTable"': (osrm(code="NoTable"),),
    'has no "durations"': ('{"distances": [[0]]}',),
    "durations[0] must have 1 cells": ('{"durations": [[0, 1]]}',),
    "other destinations than sources": (
        osrm(destinations=[{"location": point} for point in POINTS[::-1]]),
    ),
    '"Depot" on line 2 lies 22.2 km from its place': (osrm(POINTS[::-1]), PLACED),
    "more than 2048 places": ("0," * 3000,),
    'stops.csv: stop "01" (line 4) is cut off': (GRID.replace("600", "inf").replace("1.5", "inf"),),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_matrix_is_refused_with_the_cause(plan, cause):
    assert_refused(plan(*REFUSED[cause]), cause)


def test_it_says_when_it_assumes_seconds(plan):
    assert "read as seconds" in plan(GRID).stderr
    assert "read as seconds" not in plan(PAIRS).stderr


def test_a_location_column_comes_before_ids_that_are_labels_too(plan):
    stops = "id,location\n1,3\n2,1\n3,2"
    assert answer_of(plan(grid(top=NUMBERS, side=NUMBERS), stops)) == answer_of(plan(PLAIN, stops))
