"""VRPLIB files keep their meaning, or are refused with the cause."""

import lzma
import re

import pytest

from bench.fleet.instance import read
from tests.system.support import answer_of, assert_refused, public_data

# Nodes 2 and 4 are too heavy for one vehicle. Their distances from the depot are 5 and 10.4.
CVRP = """NAME : small
TYPE : CVRP
DIMENSION : 4
EDGE_WEIGHT_TYPE : EUC_2D
CAPACITY : 10
NODE_COORD_SECTION
1 0 0
2 3 4
3 6 8
4 -10 3
DEMAND_SECTION
1 0
2 6
3 4
4 5
DEPOT_SECTION
1
-1
EOF
"""
WINDOWS = "TIME_WINDOW_SECTION\n1 0 100\n2 30 40\n3 0 12\n4 0 100\nDEPOT_SECTION"
TSP = "TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {}\n"


@pytest.fixture
def team(client):
    return lambda text: client("team", "in.vrp", "--json", files={"in.vrp": text})


def routes_of(answer):
    routes = [[int(visit["stopId"]) for visit in route["visits"]] for route in answer["routes"]]
    return sorted(filter(None, routes))


@pytest.mark.parametrize(
    "text",
    [
        CVRP,
        CVRP.replace(" ", "\t").replace("\n", "\t\r\n"),
        CVRP.replace("\n", "\r"),
        CVRP.lower().replace(" : ", ":"),
        CVRP.replace(" : ", ";").replace(" ", ";").replace("NAME;", "NAME:"),
        "\ufeffTournées du lundi\n\n" + CVRP.replace("\n", "\n\n").replace("EOF", ""),
        CVRP.replace("2 3 4\n3 6 8\n", "3 6 8\n2 3.0 4.0 # moved\n"),
        CVRP.replace("DEPOT_SECTION\n1\n-1\n", ""),
    ],
    ids=["plain", "tabs", "CR", "lower case", "a sheet", "a title", "reordered", "no depot"],
)
def test_a_file_however_it_was_saved(team, text):
    answer = answer_of(team(text))
    assert (list(map(sorted, routes_of(answer))), answer["travelSeconds"]) == ([[2, 3], [4]], 40)


@pytest.mark.parametrize(
    ("text", "travel"),
    [
        (CVRP.replace("EUC_2D", "CEIL_2D"), 42),
        (CVRP.replace("EUC_2D", "EXACT_2D"), 20 + 2 * 109**0.5),
        (CVRP.replace("-10 3", "-10.25 0"), 40.5),
        (CVRP.replace("DEPOT_SECTION", WINDOWS), 40.8),
    ],
    ids=["up", "not at all", "fractions", "to a tenth with windows"],
)
def test_distances_are_rounded_as_each_family_does(team, text, travel):
    assert answer_of(team(text))["travelSeconds"] == pytest.approx(travel)


def test_windows_service_and_the_longest_route(team):
    timed = CVRP.replace("DEPOT_SECTION", WINDOWS)
    assert routes_of(answer_of(team(timed))) == [[3, 2], [4]]
    slow = timed.replace("CAPACITY", "SERVICE_TIME : 26\nCAPACITY")
    assert routes_of(answer_of(team(slow))) == [[2], [3, 4]]
    assert_refused(team(CVRP.replace("CAPACITY", "DISTANCE : 19\nCAPACITY")), 'stop "3" fits in no')
    assert_refused(team(CVRP.replace("CAPACITY", "VEHICLES : 1\nCAPACITY")), "loads add up to 15")


@pytest.mark.parametrize(
    ("form", "cells"),
    [
        ("FULL_MATRIX", "0 1 20 8\n1 0 2 30\n20 2 0 4\n8 30 4 0"),
        ("LOWER_ROW", "1 20 2 8 30 4"),
        ("LOWER_DIAG_ROW", "0 1 0 20\n2 0 8 30 4 0"),
        ("UPPER_ROW", "1 20 8\n2 30\n4"),
        ("UPPER_DIAG_ROW", "0 1 20 8 0 2 30 0 4 0"),
    ],
)
def test_each_form_of_matrix(team, form, cells):
    answer = answer_of(team(f"{TSP.format(form)}EDGE_WEIGHT_SECTION\n{cells}"))
    assert (len(answer["routes"]), answer["travelSeconds"]) == (1, 15)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CVRP.replace(": CVRP", ": PDPTW"), 'not supported: the TYPE "PDPTW"'),
        (CVRP.replace("DEPOT_SECTION", "PRIZE_SECTION"), 'not supported: "PRIZE_SECTION"'),
        (CVRP.replace(": CVRP", ": VRPTW"), "has no TIME_WINDOW_SECTION"),
        (CVRP.replace("CAPACITY : 10", ""), "has no CAPACITY"),
        (CVRP.replace("EUC_2D", "GEO"), 'EDGE_WEIGHT_TYPE is "GEO"'),
        (CVRP.replace("ON : 4", "ON : 5"), "NODE_COORD_SECTION has no row for node 5"),
        (CVRP.replace("ON : 4", "ON : 3"), "line 10: the node must be a whole number from 1 to 3"),
        (CVRP.replace("ON : 4", "ON : 9999999"), "DIMENSION must be a whole number from 1 to"),
        (CVRP.replace("3 6 8", "2 6 8"), "line 9: node 2 is given twice"),
        (CVRP.replace("3 6 8", "3 6"), "line 9: has 2 cells"),
        (CVRP.replace("3 6 8", "3 six 8"), 'line 9: "six" is not a number'),
        (CVRP.replace("3 6 8", "3 6,000 8"), "a decimal comma or a separator for thousands"),
        (CVRP.replace(": 10", ": ten"), 'CAPACITY is "TEN"'),
        (CVRP.replace("NAME : small", "CAPACITY : 9"), "CAPACITY is given twice"),
        (CVRP.replace("1\n-1", "1\n2\n-1"), "DEPOT_SECTION must name one node"),
        (re.sub("DEMAND.*", "", CVRP, flags=re.DOTALL), "a CAPACITY but no DEMAND_SECTION"),
        (TSP.format("LOWER_ROW") + "EDGE_WEIGHT_SECTION\n1 2", "LOWER_ROW needs 6 for 4 nodes"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(team, text, cause):
    assert_refused(team(text), cause)


@pytest.mark.parametrize(
    ("name", "best_known"),
    [("X-n101-k25", 27591), ("ORTEC-VRPTW-ASYM-3ab6b5d5-d1-n229-k17", 104266)],
)
def test_a_public_instance(team, name, best_known):
    file = public_data("vrp") / "tune" / f"{name}.vrp.xz"
    answer = answer_of(team(lzma.decompress(file.read_bytes()).decode()))
    travel = read(file).travel([[node - 1 for node in route] for route in routes_of(answer)])
    assert answer["travelSeconds"] == travel
    assert best_known <= travel <= 1.05 * best_known
