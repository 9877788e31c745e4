"""VROOM's input keeps its meaning, or is refused by name."""

import json

import pytest

from tests.system.support import answer_of, assert_refused, on_a_line

EPOCH = 1_900_000_000


def problem(job=(), vehicle=(), **fields):
    """Three jobs on a line. `job` changes the last."""
    jobs = [{"id": place, "location_index": place, "delivery": [place]} for place in (1, 2, 3)]
    jobs[-1].update(job)
    vehicles = [{"id": 7, "start_index": 0, "end_index": 0, **dict(vehicle)}]
    return {
        "jobs": jobs,
        "vehicles": vehicles,
        "matrices": {"car": {"durations": on_a_line(3)}},
    } | fields


@pytest.fixture
def send(client):
    def on_input(command, value, *flags):
        text = value if isinstance(value, str) else json.dumps(value)
        return client(command, "in.json", "--json", *flags, files={"in.json": text})

    return on_input


def served(result):
    return {visit["stopId"] for visit in answer_of(result)["routes"][0]["visits"]}


def test_priority_comes_first_and_then_the_number_of_jobs(send):
    assert served(send("team", problem(vehicle={"capacity": [3]}))) == {"1", "2"}
    assert served(send("team", problem({"priority": 1}, {"capacity": [3]}))) == {"3"}
    assert served(send("team", problem(vehicle={"time_window": [1000, 1400]}))) == {"1", "2"}


def test_a_vehicle_with_no_end_stays_at_its_last_job(send):
    value = problem({"service": 60, "time_windows": [[500, 600]]}, {"end_index": None})
    route = answer_of(send("plan", value))["route"]
    assert (route["travelSeconds"], route["endSeconds"]) == (300, 560)


def test_a_vehicle_with_no_hours_reaches_windows_that_count_from_the_epoch(send):
    assert served(send("team", problem({"time_windows": [[EPOCH, EPOCH + 1]]}))) == {"1", "2", "3"}


def test_with_no_matrix_longitude_comes_first(send):
    value = {
        "jobs": [{"id": 1, "location": [100.1, 60]}],
        "vehicles": [{"id": 1, "start": [100, 60]}],
    }
    result = send("plan", value, "--speed=3.6")
    assert answer_of(result)["route"]["travelSeconds"] == pytest.approx(5560, abs=1)
    assert "estimated" in result.stderr


def test_what_asks_for_nothing_is_accepted_however_the_file_was_saved(send):
    value = problem({"skills": [], "setup": 0, "pickup": [0], "description": "Süd"}, shipments=[])
    text = "\ufeff\r\n" + json.dumps(value, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert answer_of(send("team", text)) == answer_of(send("team", problem()))


REFUSED = {
    'does not support "shipments"': problem(shipments=[{}]),
    'jobs[2]: zoneroute does not support "skills"': problem({"skills": [1]}),
    'does not support "pickup"': problem({"pickup": [1]}),
    'does not support "Service"': problem({"Service": 5}),
    'more than one window in "time_windows"': problem({"time_windows": [[0, 1], [2, 3]]}),
    'more than one amount in "capacity"': problem(vehicle={"capacity": [1, 2]}),
    'vehicles[0]: zoneroute does not support "breaks"': problem(vehicle={"breaks": [{}]}),
    'a second "profile", "bike"': problem(vehicle={"profile": "bike"}),
    'a vehicle with no "start"': problem(vehicle={"start_index": None}),
    'matrices.car: zoneroute does not support "costs"': problem(matrices={"car": {"costs": [[0]]}}),
    '"location_index" must be a row of the matrix': problem({"location_index": 4}),
    "jobs[2], time_windows: ends 4 s before it starts": problem({"time_windows": [[5, 1]]}),
    "line 2 is not JSON": '{"jobs":\n[1;2]}',
    "a load of 6 for a capacity of 5": problem(vehicle={"capacity": [5]}),
    "has 2 vehicles, but a route has one": problem(vehicles=[{"id": 1, "start_index": 0}] * 2),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_the_rest_is_refused_by_name(send, cause):
    assert_refused(send("plan", REFUSED[cause]), cause)
