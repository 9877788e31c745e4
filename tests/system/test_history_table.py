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


def timed(form):
    """The routes pass midnight."""

    def time_of(row):
        start = datetime.fromisoformat(row["date"]) + timedelta(hours=23)
        return (start + timedelta(minutes=11 * int(row["sequence"]))).strftime(form)

    return as_csv(changed(sequence=time_of)[::-1]).replace("sequence", "Delivery time", 1)


def with_depot_columns():
    rows = changed(depot_lat=lambda _: "50", depot_lng=lambda _: "8")
    return [row for row in rows if row["stop"] != "HQ"]


def returning():
    ends = [row | {"stop": "back", "sequence": "99"} for row in ROWS if row["stop"] == "HQ"]
    return ROWS + ends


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
    "two exports in one": (as_csv(ROWS[:55]) + as_csv(ROWS[55:]),),
    "rows in any order": (random.Random(1).sample(ROWS, len(ROWS)),),
    "a row for each parcel": (ROWS + ROWS[::3],),
    "dotted dates": (dated("%d.%m.%Y"),),
    "named months": (dated("%d %b %Y"),),
    "the month first": (dated("%m/%d/%y"), "--date-order=month-first"),
    "times of day": (timed("%I:%M %p"),),
    "timestamps": (timed("%Y-%m-%dT%H:%M:%S+01:00"),),
    "the depot in columns": (with_depot_columns(),),
    "a row for the return": (returning(),),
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
    'line 57: the date "01/02/2030" may have the day or the month first': (dated("%m/%d/%Y"),),
    "has no header": ("",),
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
        'the latitude "north" is not a number': "route-0,2030-01-01,TEST1,x,north,8,A,50",
        'the longitude "181" is not from -180 to 180': "route-0,2030-01-01,TEST1,x,50,181,A,50",
        "the position is 0, 0": "route-0,2030-01-01,TEST1,x,0,0,A,50",
        'the date "2030-02-30" is not a date': "route-0,2030-02-30,TEST1,x,50,8,A,50",
        "the route is blank": ",2030-01-01,TEST1,x,50,8,A,50",
        "has 10 cells, but the header has 8": "route-0,2030-01-01,TEST1,x,50,1,8,1,A,50",
        "a quote is not closed": 'route-0,2030-01-01,TEST1,"x,50,8,A,50',
        "another stop has this sequence number, on line 5": "route-0,2030-01-01,TEST1,x,50,8,A,1",
        'the stop "NA" is somewhere else on line 5': "route-0,2030-01-01,TEST1,NA,51,8,A,50",
        "the date is blank": "Total",
    }
    table = "Title\n\n" + CLEAN + "\n".join(bad.values())
    result = train(tmp_path / "mine", table)
    assert result.returncode == 1
    for line, cause in enumerate(bad, start=len(ROWS) + 4):
        assert f"history.csv: line {line}: {cause}" in result.stderr
    assert "has 10 bad rows" in result.stderr
    assert checksums(tmp_path, table, "--skip-bad-rows") == clean


def test_it_says_what_it_estimates(tmp_path):
    rows = [row for row in ROWS if row["stop"] != "HQ"]
    notices = train(tmp_path / "mine", rows, "--force").stderr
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
