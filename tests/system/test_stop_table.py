"""However a table of stops is saved, it gives the same route or a clear cause."""

import math
import re

import pytest

from tests.system.support import answer_of, assert_refused

HEADER = "id,latitude,longitude,zone,service_minutes,window_start,window_end\n"
CLEAN = HEADER + (
    "Depot,47.6,-122.3,,,,\n"
    "NA,47.61,-122.31,01,1.5,09:00,13:30\n"
    "007,47.62,-122.29,1,2,,\n"
    "Café Süd,47.615,-122.32,01,0,,\n"
    "東京,47.625,-122.28,北,3,14:00,15:00\n"
)


@pytest.fixture
def plan(client):
    def on_text(text, *flags, command="plan"):
        return client(command, "stops.csv", "--json", *flags, files={"stops.csv": text})

    return on_text


def timed(spell):
    return re.sub(r"(\d\d):(\d\d)", lambda time: spell(int(time[1]), int(time[2])), CLEAN)


def visits(result):
    return {visit["stopId"]: visit for visit in answer_of(result)["route"]["visits"]}


def test_cells_mean_what_they_say(plan):
    route = answer_of(plan(CLEAN, "--depart=8:00"))["route"]
    by_id = {visit["stopId"]: visit for visit in route["visits"]}
    assert set(by_id) == {"NA", "007", "Café Süd", "東京"}
    assert {choice["zoneId"] for choice in route["zoneOrder"]} == {"01", "1", "北"}
    assert (by_id["NA"]["startSeconds"], by_id["NA"]["departureSeconds"]) == (32400, 32490)
    assert by_id["東京"]["startSeconds"] == 14 * 3600


SAME = {
    "semicolons and decimal commas": (CLEAN.replace(",", ";").replace(".", ","),),
    "tabs in UTF-16": (CLEAN.replace(",", "\t").encode("utf-16"), "--encoding=utf-16"),
    "a byte-order mark and CRLF": ("\ufeff" + CLEAN.replace("\n", "\r\n"),),
    "a title and empty rows": ("Stops, Monday\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),),
    "capitals": (CLEAN.replace(HEADER, HEADER.upper()),),
    "other names": (CLEAN.replace(HEADER, "Stop ID,Lat,Lon,Zone,Service (min),From,To\n"),),
    "a heading over two lines": (CLEAN.replace("service_minutes", '"Service\n(min)"'),),
    "units in the cells": (
        CLEAN.replace("_minutes", "")
        .replace(",1.5,", ",90s,")
        .replace(",2,", ",2 min,")
        .replace(",3,", ",0:03:00,"),
    ),
    "am and pm": (timed(lambda h, m: f"{h % 12}:{m:02} {'AM' if h < 12 else 'PM'}"),),
    "whole hours": (
        CLEAN.replace("09:00", "9am").replace("13:30", "13h30").replace("14:00", "14h"),
    ),
    "seconds": (
        timed(lambda h, m: str(3600 * h + 60 * m)).replace(
            "window_start,window_end", "earliestSeconds,latest (s)"
        ),
    ),
    "timestamps": (timed(lambda h, m: f"2030-03-04T{h:02}:{m:02}:00-08:00"),),
    "timestamps in two zones": (
        timed(
            lambda h, m: f"2030-03-04 {h}:{m:02}+01:00" if h < 14 else f"2030-03-04 {h - 1}:{m:02}Z"
        ),
    ),
    "dates with the day first": (timed(lambda h, m: f"13/03/2030 {h}:{m:02}"),),
    "one column of windows": (
        re.sub(r"(:\d\d),(\d\d:)", r"\1 - \2", CLEAN).replace("_start,window_end", ""),
    ),
    "a day and a range": (
        re.sub(r"(\d\d:\d\d),(\d\d:)", r"13/03/2030 \1-\2", CLEAN).replace("_start,window_end", ""),
    ),
    "a depot by its type": (
        CLEAN.replace("window_end", "window_end,type").replace(
            "Depot,47.6,-122.3,,,,", "HQ,47.6,-122.3,,,,,DEPOT"
        ),
    ),
    "a depot by its id": (CLEAN.replace("Depot", "HQ"), "--start=hq"),
    "a depot by its position": (re.sub("Depot.*\n", "", CLEAN), "--start=47.6,-122.3"),
    "a row of totals": (CLEAN + "Total,238.07,-611.5,,6.5,,\n",),
    "a bare row of totals": (CLEAN + "TOTAL,,,,6.5,,\n",),
    "a row of units": (CLEAN.replace(HEADER, HEADER + "-,deg,deg,,(min),hh:mm,hh:mm\n"),),
    "a block of Markdown": (f"```csv\n{CLEAN}```\n",),
    "headings the wrong way round": (
        CLEAN.replace("latitude,longitude", "lng,lat"),
        "--column=latitude=lng",
        "--column=longitude=lat",
    ),
    "a row for the return": (CLEAN + "Depot,47.6,-122.3\n",),
}


@pytest.mark.parametrize("form", SAME)
def test_the_form_does_not_matter(plan, form):
    assert answer_of(plan(*SAME[form])) == answer_of(plan(CLEAN))


REFUSED = {
    'line 3: "north" in column "latitude" is not a number': (CLEAN.replace("47.61,", "north,"),),
    'line 4: column "longitude" is blank': (CLEAN.replace("-122.29", ""),),
    'line 3: "1.5" in column "service" has no unit; add --service-unit': (
        CLEAN.replace("_minutes", ""),
    ),
    '"1:30" in column "service_minutes" may be hours and': (CLEAN.replace("1.5", "1:30"),),
    '"9.30" in column "window_start" is not a time': (CLEAN.replace("09:00", "9.30"),),
    "reads as a range": (CLEAN.replace("09:00,", "09:00-11:00,"),),
    '09:00-11:00" in column "to" reads as a range': ("lat,lng,to\n1,1,2030-01-31 09:00-11:00",),
    '"0900" in column "From (24 hrs)" is not a time': ("lat,lng,From (24 hrs)\n1,1,0900",),
    "needs am or pm on both ends": ("id,lat,lng,window\na,1,1,2-4",),
    "swapped; if all are, add --column latitude=lng": (
        CLEAN.replace("latitude,longitude", "lng,lat"),
    ),
    "may have the day or the month first": (timed(lambda h, m: f"03/04/2030 {h}:{m:02}"),),
    'line 3: the window in column "window_end" ends before': (CLEAN.replace("13:30", "1:30"),),
    "line 3: has 8 cells, but the header has 7": (CLEAN.replace("1.5", "1,5"),),
    "line 5 is not UTF-8": (CLEAN.encode("cp1252", "replace"),),
    "say which with --column longitude=x": (CLEAN.replace("longitude", "x"),),
    "has a header, but no stops": (HEADER,),
    "line 8: is one depot too many": (CLEAN + "Depot,1,1\n" * 2,),
    'column "depot" has "B" after "A"': ("lat,lng,depot\n1,1,A\n2,2,B",),
    '--start "HQ" is neither': (CLEAN, "--start=HQ"),
    "past the limit of 2048 stops": ("lat,lng\n" + "1,1\n" * 3000,),
    'stops.csv: line 4, column "id": "NA" is also the id of line 3': (CLEAN.replace("007", "NA"),),
    # This comes from the server.
    'stops.csv: line 4, column "service_minutes": is -120': (CLEAN.replace(",2,", ",-2,"),),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_file_is_refused_with_the_cause(plan, cause):
    assert_refused(plan(*REFUSED[cause]), cause)


def test_it_says_what_it_assumed(plan, client):
    text = "name,lat,lng,notes\nA,0,10,x\nB,0,10.1,y\n"
    result = plan(text, "--speed=36", "--open-end")
    assert list(visits(result)) == ["A", "B"]
    assert visits(result)["B"]["travelSeconds"] == pytest.approx(100 * 637.1 * math.pi / 180)
    for notice in ("at 36 km/h", 'first stop, "A"', "Departure is at 8:00", 'not used: "notes"'):
        assert notice in result.stderr
    assert "(estimated)" in client("plan", "stops.csv").stdout


def test_the_departure_is_early_enough_unless_it_is_given(plan):
    def departure(depot_window, stop_window, *flags):
        text = f"id,lat,lng,window\nDepot,0,1,{depot_window}\nA,0,1.1,{stop_window}\n"
        return answer_of(plan(text, *flags))["route"]["departureSeconds"] / 3600

    assert departure("", "") == 8
    assert departure("", "05:00-13:30") == 5
    assert departure("", "05:00-13:30", "--depart=7:30") == 7.5
    assert departure("6:00-18:00", "05:00-13:30") == 6


def test_a_route_may_end_elsewhere_and_by_a_time(plan):
    text = "id,lat,lng\nDepot,0,1\nfar,0,1.3\nnear,0,1.1\nhome,0,1.4\n"
    assert list(visits(plan(text, "--end=home"))) == ["near", "far"]
    assert list(visits(plan(text, "--start=0,1.5", "--end=0,1"))) == ["home", "far", "near"]
    route = answer_of(plan(text, "--shift=0:30"))["route"]
    assert route["endLateSeconds"] == pytest.approx(route["travelSeconds"] - 1800)


def test_no_row_leaves_the_route_unannounced(plan):
    text = "id,lat,lng,type,to\nHQ,1,1,depot,\nB&Q,1,1.1,warehouse,8:01\nYard,1,1.2,depot,\n"
    result = plan(text)
    assert list(visits(result)) == ["B&Q"]
    assert '"Yard" on line 4 is the end, and so not a stop' in result.stderr
    result = plan(text, "--start=B&Q")
    assert answer_of(result)["route"]["lateSeconds"] == 0
    assert '"HQ" on line 2 is a depot, and so not a stop' in result.stderr


def test_a_depot_column_chooses_the_policy(plan):
    text = "id,lat,lng,zone,depot\nDLA7,1,1,,DLA7\na,1,1.1,A,DLA7\nb,1,1.2,B,DLA7"
    answer = answer_of(plan(text))
    assert (answer["policy"]["name"], len(answer["route"]["visits"])) == ("almrrc", 2)
    assert set(visits(plan("id,lat,lng,depot\n1,1,1,1\n2,1,1.1,1"))) == {"1", "2"}


TEAM = """id,lat,lng,prize,load,required
Depot,1.5,1
a,1.5,1.01,"1,200",6
b,1.5,1.02,9,6
c,1.5,1.03,1,4,yes
"""


def test_a_team_takes_prizes_loads_and_a_fleet(plan):
    def team(*flags, text=TEAM):
        return answer_of(plan(text, *flags, command="team"))

    assert team("--capacity=10")["prize"] == 1201
    assert team("--capacity=10", "--vehicles=2")["prize"] == 1210
    european = (
        TEAM.replace('"1,200"', "1200").replace(",", ";").replace(".", ",").replace("1200", "1.200")
    )
    assert team("--capacity=10", text=european) == team("--capacity=10")
    assert_refused(plan(TEAM, "--shift=1min", command="team"), 'stop "c" (line 5)')
    assert_refused(plan(CLEAN, "--capacity=5", command="team"), "--column load=HEADING")
    assert_refused(
        plan("lat;lng;prize\n1;1;1.200", command="team"), "may have decimals or thousands"
    )
