"""However a table of deliveries is saved, it gives the same policy or a clear cause."""

import json
import random
from datetime import date, datetime, timedelta

import pytest

from tests.system.challenge_files import make_routes, write
from tests.system.history_files import as_csv, make_rows, manifest_of, train
from tests.system.support import run

ROWS = [row | {"zone": row["zone"].replace("K", "Süd")} for row in make_rows()]
CLEAN = as_csv(ROWS)


def checksums(folder, table, *flags):
    result = train(folder / "mine", table, "--force", *flags)
    assert result.returncode == 0, result.stderr
    return manifest_of(folder / "mine" / "1")["sha256"]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return checksums(tmp_path_factory.mktemp("clean"), CLEAN)


def changed(**edits):
    return [row | {name: edit(row) for name, edit in edits.items()} for row in ROWS]


def dated(form):
    return changed(date=lambda row: date.fromisoformat(row["date"]).strftime(form))


def timed(form, hour=23):
    """By default the routes pass midnight."""

    def time_of(row):
        start = datetime.fromisoformat(row["date"]) + timedelta(hours=hour)
        return (start + timedelta(minutes=11 * int(row["sequence"]))).strftime(form)

    return as_csv(changed(sequence=time_of)[::-1]).replace("sequence", "Delivery time", 1)


def with_depot_columns():
    rows = changed(depot_lat=lambda _: "50", depot_lng=lambda _: "8")
    return [row for row in rows if row["stop"] != "HQ"]


def returning():
    ends = [row | {"stop": "back", "sequence": "99"} for row in ROWS if row["stop"] == "HQ"]
    return ROWS + ends


def with_stray_quotes():
    notes = {0: "note", 2: '"by the door', 8: 'TV 55"'}
    return "".join(f"{line},{notes.get(at, '')}\n" for at, line in enumerate(CLEAN.splitlines()))


SAME = {
    "semicolons and decimal commas": (as_csv(ROWS, delimiter=";").replace(".", ","),),
    "quoted decimal commas": (changed(latitude=lambda row: row["latitude"].replace(".", ",")),),
    "tabs in UTF-16": (as_csv(ROWS, delimiter="\t").encode("utf-16"), "--encoding=utf-16"),
    "Windows' encoding": (CLEAN.encode("cp1252"), "--encoding=windows-1252"),
    "a byte-order mark and CRLF": ("\ufeff" + CLEAN.replace("\n", "\r\n"),),
    "a title and empty rows": ('"Route, date\nExport;\n\n' + CLEAN.replace("\n", "\n,,,\n\n"),),
    "capitals and spaces": (CLEAN.upper().replace(",", " , "),),
    "other names": (CLEAN.replace("latitude,longitude,zone", "Lat (°),LNG,Zone-ID", 1),),
    "a note over two lines": (changed(note=lambda _: 'said "no",\nleft'),),
    "two exports in one": ("\ufeff".join(["", as_csv(ROWS[:55]), as_csv(ROWS[55:])]),),
    "rows in any order": (random.Random(1).sample(ROWS, len(ROWS)),),
    "a row of totals": (CLEAN + "Total,,,,11000.5,1760.2,,1100\n",),
    "a row for each parcel": (ROWS + ROWS[::3],),
    "dotted dates": (dated("%d.%m.%Y"),),
    "dotted with the month first": (dated("%m.%d.%Y"), "--date-order=month-first"),
    "a depot by name": (CLEAN.replace("depot", "Warehouse", 1),),
    "a zone on the depot's row": (CLEAN.replace("HQ,50.0,8.0,", "TEST1,50.0,8.0,NULL"),),
    "named months": (dated("%d %b %Y"),),
    "the month first": (dated("%m/%d/%y"), "--date-order=month-first"),
    "times of day": (timed("%I:%M %p"),),
    "timestamps": (timed("%Y-%m-%dT%H:%M:%S+01:00"),),
    "the depot in columns": (with_depot_columns(),),
    "a row for the return": (returning(),),
    "another language": (
        CLEAN.replace("latitude,longitude,zone,sequence", "Breite,Länge,Gebiet,Folge", 1),
        *("--column=latitude=Breite", "--column=longitude=Länge"),
        *("--column=zone=Gebiet", "--column=sequence=Folge"),
    ),
    "a column to ignore": (changed(**{"Stop ID": lambda _: "1"}), "--ignore-column=Stop ID"),
}


@pytest.mark.parametrize("form", SAME)
def test_the_form_does_not_matter(clean, tmp_path, form):
    assert checksums(tmp_path, *SAME[form]) == clean


REFUSED = {
    "line 3 is not UTF-8; save the file as UTF-8, or name its encoding": (CLEAN.encode("cp1252"),),
    'no encoding named "klingon"': (CLEAN, "--encoding=klingon"),
    "no column named any of: zone, zone_id": (CLEAN.replace("zone", "area", 1),),
    "no column named any of: sequence,": (CLEAN.replace("sequence", "n", 1),),
    'both "stop" and "Stop ID" could be': (changed(**{"Stop ID": lambda _: "1"}),),
    'line 57: "01/02/2030" in column "date" may have the day or the month first': (
        dated("%m/%d/%Y"),
    ),
    '"30-01-01" in column "date" is not a date': (dated("%y-%m-%d"),),
    "seem to have the year first": (dated("%y/%m/%d"),),
    "may be in the afternoon": (timed("%I:%M", hour=12),),
    "line 3: a quote opens here, and takes in the rows down to line 9": (with_stray_quotes(),),
    "has no header": ("",),
    "name it with --column date=HEADING": (CLEAN.replace("date", "Datum", 1),),
    "line 2: is past the limit of 768 KiB": (CLEAN.replace("\n", "\n" + "," * 10**7, 1),),
    "holds no deliveries": (CLEAN.splitlines()[0],),
    "the routes cover 2 days": (ROWS[:110],),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_file_is_refused_with_the_cause(tmp_path, cause):
    result = train(tmp_path / "mine", *REFUSED[cause])
    assert result.returncode == 1
    assert cause in result.stderr


def test_every_bad_row_is_reported_with_its_line_and_skipped_only_on_request(clean, tmp_path):
    bad = {
        '"north" in column "latitude" is not a number': "route-0,2030-01-01,TEST1,x,north,8,A,50",
        '"181" in column "longitude" is not from -180': "route-0,2030-01-01,TEST1,x,50,181,A,50",
        "the position is 0, 0": "route-0,2030-01-01,TEST1,x,0,0,A,50",
        '"2030-02-30" in column "date" is not a date': "route-0,2030-02-30,TEST1,x,50,8,A,50",
        'column "route" is blank': ",2030-01-01,TEST1,x,50,8,A,50",
        "has 10 cells, but the header has 8": "route-0,2030-01-01,TEST1,x,50,1,8,1,A,50",
        "a quote is not closed": 'route-0,2030-01-01,TEST1,"x,50,8,A,50',
        "another stop has this sequence number, on line 5": "route-0,2030-01-01,TEST1,x,50,8,A,1",
        'the stop "NA" is somewhere else on line 5': "route-0,2030-01-01,TEST1,NA,51,8,A,50",
        'column "date" is blank': "route-0",
    }
    table = "Title\n\n" + CLEAN + "\n".join(bad.values())
    result = train(tmp_path / "mine", table)
    assert result.returncode == 1
    for line, cause in enumerate(bad, start=len(ROWS) + 4):
        assert f"history.csv: line {line}: {cause}" in result.stderr
    assert "has 10 bad rows" in result.stderr
    assert checksums(tmp_path, table, "--skip-bad-rows") == clean


@pytest.mark.parametrize(("row", "what"), [(0, "depot"), (14, "stop")])
def test_a_swapped_position_is_a_bad_row_unless_it_is_allowed(tmp_path, row, what):
    rows = [*ROWS]
    rows[row] = rows[row] | {"latitude": rows[row]["longitude"], "longitude": rows[row]["latitude"]}
    result = train(tmp_path / "mine", rows)
    assert result.returncode == 1
    assert f"line {row + 2}: the {what} lies" in result.stderr
    assert "seem to be swapped" in result.stderr
    assert checksums(tmp_path, rows, "--allow-far-stops")


def test_it_says_what_it_estimates(tmp_path):
    rows = [row for row in ROWS if row["stop"] != "HQ"]
    notices = train(tmp_path / "mine", as_csv(rows).replace("depot", "yard", 1), "--force").stderr
    assert 'Columns that are not used: "yard"' in notices
    assert "No column is named depot" in notices
    assert "estimated from positions for 20 of 20 routes" in notices
    assert "Depots with no position" in notices


def test_with_matrices_a_table_teaches_what_the_challenges_files_do(tmp_path):
    files = make_routes(days=4, routes_per_day=5)
    folder = write(tmp_path / "files", files)
    flags = "--device=cpu", "--epochs=1", "--force"
    assert run("zoneroute-train", folder, "--out", tmp_path / "json", *flags).returncode == 0
    matrices = f"--matrices={folder / 'travel_times.json'}"
    assert checksums(tmp_path, make_rows(), matrices) == manifest_of(tmp_path / "json/1")["sha256"]

    del files["travel_times"]["route-7"]
    (folder / "travel_times.json").write_text(json.dumps(files["travel_times"]))
    assert "for 1 of 20 routes" in train(tmp_path / "some", make_rows(), matrices).stderr
