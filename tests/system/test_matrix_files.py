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


def cells(spell):
    return [[spell(None if cell == math.inf else cell) for cell in row] for row in ROWS]


def with_column(text, heading, entries):
    """`heading` is None for a grid with no header."""
    added = entries if heading is None else [heading, *entries]
    return "".join(f"{a},{b}\n" for a, b in zip(text.splitlines(), added, strict=True))


def valhalla(table, points=POINTS):
    places = [{"lon": x, "lat": y} for x, y in points]
    return json.dumps({"sources_to_targets": table, "sources": places, "targets": places})


def google_cell(time):
    if time is None:
        return {"status": "ZERO_RESULTS"}
    return {"status": "OK", "duration": {"text": "1 min", "value": time}}


def osrm(points=POINTS, **fields):
    places = [{"location": point, "distance": 4.2} for point in points]
    return json.dumps(
        {"code": "Ok", "durations": DURATIONS, "sources": places, "destinations": places} | fields
    )


DURATIONS = cells(lambda time: time)
# The second place lies a kilometre from the nearest road.
SNAPPED = [POINTS[0], [7.1, 50.009], *POINTS[2:]]
ORS_PLACES = [{"location": point, "snapped_distance": 1001} for point in SNAPPED]
ROW_SUMS = [sum(row) for row in ROWS]
COLUMN_SUMS = ",".join(str(sum(column)) for column in zip(*ROWS, strict=True))
REMARKS = ["", "ring twice; 2nd floor", "", "shut for 10 minutes at noon"]
GRID = grid()
PLAIN = grid(top=None, side=None)
PAIRS = "origin,destination,minutes\n" + "".join(
    f"{IDS[at]},{IDS[to]},{ROWS[at][to] / 60}\n" for at, to in permutations(range(4), 2)
)
NUMBERS = ["0", "1", "2", "3"]
FROM_ONE = ["1", "2", "3", "4"]
R_COLUMNS = ["V1", "V2", "V3", "V4"]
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
    "pandas": (grid(top=NUMBERS, side=NUMBERS),),
    "pandas with no depot in the table": (
        grid(top=NUMBERS, side=NUMBERS),
        STOPS.replace("Depot\n", ""),
    ),
    "pandas with no index": (grid(top=NUMBERS, side=None),),
    "pandas with no header": (grid(top=None, side=NUMBERS),),
    "pandas with named columns": (grid(side=NUMBERS),),
    "pandas with named rows": (grid(top=NUMBERS),),
    "pandas, saved twice": (
        grid(side=[f"{at},{id}" for at, id in enumerate(IDS)], corner=("", "Unnamed: 0")),
    ),
    "a pivot table": (",t,t,t,t\n" + grid(corner=("to",)).replace("\n", "\nfrom,,,,\n", 1),),
    "timedeltas": (GRID.replace(",90,", ",0 days 00:01:30,"),),
    "pandas in JSON": (json.dumps({"columns": IDS, "index": IDS, "data": DURATIONS}),),
    "R": (grid(top=R_COLUMNS, side=FROM_ONE, corner=('""',)).replace("inf", "NA"),),
    "R's column names": (grid([2, 0, 3, 1], top=["Depot", "NA", "X01", "Köln"]),),
    "R's write.table": (grid(top=R_COLUMNS, side=FROM_ONE, corner=()).replace(",", " "),),
    "R's melt": (
        PAIRS.replace("origin,destination,minutes", "Var1,Var2,value"),
        STOPS,
        "--matrix-unit=minutes",
    ),
    "R in JSON": (json.dumps(cells(lambda time: "NA" if time is None else time)),),
    "NumPy": (grid(top=None, side=None, cell="{:.18e}".format).replace(",", " "),),
    "NumPy with a header": ("# " + grid([0, 1, 2, 3], side=None).replace("inf", "nan"),),
    "aligned with spaces": (grid(cell="{:>9}".format).replace(",", " "),),
    "Python's JSON": (json.dumps(ROWS),),
    "JSON in minutes": (
        json.dumps([[cell / 60 for cell in row] for row in ROWS]),
        STOPS,
        "--matrix-unit=minutes",
    ),
    "openrouteservice": (osrm(sources=ORS_PLACES, destinations=ORS_PLACES), PLACED),
    "Valhalla": (valhalla(cells(lambda time: {"time": time, "distance": 1}), SNAPPED), PLACED),
    "Valhalla in brief": (valhalla({"durations": DURATIONS}), PLACED),
    "GraphHopper": (json.dumps({"times": DURATIONS, "weights": [[0]], "info": {}}),),
    "Google": (json.dumps({"rows": [{"elements": row} for row in cells(google_cell)]}),),
    "footnotes": (GRID + "\nSource: our router, v1.5; all rights reserved\nYear,2024\n",),
    "a footnote and no labels": (PLAIN + "Made on Monday\n",),
    "a footnote on the unit": (
        grid(cell=lambda cell: str(cell / 60)) + "\nDuration in minutes\n",
        STOPS,
        "--matrix-unit=minutes",
    ),
    "a footnote under pairs": (PAIRS + "\nMade on Monday\nTotal,,72\n",),
    "a row of totals": (GRID + "Total,1,2,3,4\n",),
    "totals in another language": (GRID + f"Summe,{COLUMN_SUMS}\n",),
    "totals and no labels": (PLAIN + COLUMN_SUMS,),
    "a column of totals": (with_column(GRID, "Gesamt", ROW_SUMS),),
    "totals both ways, and no depot in the table": (
        with_column(GRID + f"All,{COLUMN_SUMS}", "All", [*ROW_SUMS, math.inf]),
        STOPS.replace("Depot\n", ""),
    ),
    "remarks": (with_column(GRID, "Remarks", REMARKS),),
    "remarks with no heading": (with_column(GRID, "", REMARKS),),
    "remarks and no labels": (with_column(PLAIN, None, REMARKS),),
    "a column of names": (grid(side=[f"{id},Shop" for id in IDS], corner=("id", "name")),),
    "labels on the right": (with_column(grid(side=None), "from", IDS),),
    "a row of units under the header": (PAIRS.replace("\n", "\n,,min\n", 1),),
    "a margin": ("".join(f",,{line}\n" for line in GRID.splitlines()),),
    "a repeated header": (GRID.replace("\n01,", f"\n{GRID.splitlines()[0]}\n01,"),),
    "a crossed diagonal and no labels": (
        grid(top=None, side=None, cell=lambda cell: str(cell or "x")),
    ),
}
for large in ["999999", "2147483647", "4294967295", "1e18", "1.7976931348623157E+308"]:
    SAME |= {
        f"{large} in a grid": (GRID.replace("inf", large),),
        f"{large} minutes in pairs": (PAIRS.replace("inf", large),),
        f"{large} in JSON": (osrm().replace("null", large),),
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
    '"Depot" on line 2 lies 22.2 km from': (valhalla(DURATIONS, POINTS[::-1]), PLACED),
    'holds the error "No path could be found"': ('{"error": "No path could be found"}',),
    'pandas for orient="split"': ('{"A": {"A": 0, "B": 1}, "B": {"A": 2, "B": 0}}',),
    "line 1 is not JSON": (f"```json\n{osrm()}\n```",),
    "holds no matrix": ("from,to,seconds",),
    "matrix: holds no matrix": ("A,B,C,5\n" * 4,),
    "always seconds": (osrm(), STOPS, "--matrix-unit=minutes"),
    "rows[0][1] must be a time": ("[[0, -1], [1, 0]]",),
    "line 7: speaks of minutes": (GRID + "\nDuration in minutes\n",),
    "line 14: speaks of hours": (PAIRS.replace("minutes", "time") + "All in hours\n",),
    "line 2: speaks of min": (with_column(GRID, "unit", ["min"] * 4),),
    'line 6: the row "Average" has no column': (GRID + "Average,247,180,200,506\n",),
    'line 1: the column "Parcels" has no row': (with_column(GRID, "Parcels", [0, 3, 1, 2]),),
    'line 5: "0" in column 6 stands outside': (GRID.replace("1.5", "1,5"),),
    'line 4: "0" in column 5 stands outside': (PLAIN.replace("1.5", "1,5"),),
    'line 2: "" in column "NA"': (",Depot,NA,01,Köln\nDepot,0\nNA,3,0\n01,3,5,0\nKöln,6,1,2,0",),
    "a list of pairs needs the headings": (PAIRS.partition("\n")[2],),
    'no row labelled "Depot"': (grid(top=NUMBERS, side=NUMBERS), "id\n2\nDepot\n1\n3"),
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


@pytest.mark.parametrize("labels", [NUMBERS, FROM_ONE])
@pytest.mark.parametrize("depot", ["50,7\n", ""])
def test_numbered_rows_go_in_order_with_a_table_that_has_no_ids(plan, labels, depot):
    stops = f"lat,lng\n{depot}50,7.01\n50.01,7.01\n50.01,7\n"
    result = plan(grid(top=labels, side=labels), stops)
    assert answer_of(result) == answer_of(plan(PLAIN, stops))
    assert "in the table's order" in result.stderr


def test_numbers_that_are_the_stops_ids_go_by_id(plan):
    matrix = grid(top=FROM_ONE, side=FROM_ONE)
    shuffled = plan(matrix, "id\n1\n4\n2\n3")
    assert answer_of(shuffled) == answer_of(plan(matrix, "id\n1\n2\n3\n4"))


def test_it_says_how_many_roads_are_missing(plan):
    assert "no road in 2 of its cells" in plan(GRID.replace("1230", "NaN")).stderr


def test_it_says_which_totals_it_ignores(plan):
    assert "Line 6 of the matrix holds totals" in plan(GRID + f"Somme,{COLUMN_SUMS}").stderr


@pytest.mark.parametrize("diagonal", ["0", "", "inf", "9999"])
def test_a_place_is_not_taken_for_totals_that_it_happens_to_equal(plan, diagonal):
    matrix = ",A,B,Total\nA,#,5,5\nB,5,#,5\nTotal,5,5,#\n".replace("#", diagonal)
    name = "Total" if diagonal == "0" else "C"
    stops = f"id,lat,lng\nA,50,7\nB,50,7.0005\n{name},50.0005,7"
    assert answer_of(plan(matrix.replace("Total", name), stops))["route"]["travelSeconds"] == 15
