"""Compares the answers of two servers: the one under test, and the reference."""

import json
import math
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from bench.figures import report, report_each
from bench.programs import ask
from tests.harness.examples import day_table, example_text
from tests.harness.programs import ServerProcess

LOG_PROBABILITY_TOLERANCE = 1e-3
SCORE_TOLERANCE = 3e-4
PRIZE_TOLERANCE = 5e-3
TRAVEL_TOLERANCE = 0.01
SEEDS = range(1, 6)
TEAM_SEEDS = range(1, 21)
PLANNING_SECONDS = 'zoneroute_request_duration_seconds_sum{method="PlanRoute"}'


def log_probability_gap(tested: dict[str, Any], reference: dict[str, Any]) -> float:
    """The largest between the zone orders of two routes; infinite if one holds a NaN."""
    gaps = []
    for ours, theirs in zip(tested["zoneOrder"], reference["zoneOrder"], strict=True):
        if ours["zoneId"] != theirs["zoneId"]:
            # Rounding may break a tie between two orders the other way, but it must be a tie.
            gaps.append(float(tested["logLikelihood"]) - float(reference["logLikelihood"]))
            break
        gaps.append(math.log(float(ours["probability"]) / float(theirs["probability"])))
    return max(math.inf if math.isnan(gap) else abs(gap) for gap in gaps)


def compare_generated(servers: Sequence[ServerProcess], stops: int, scratch: Path) -> Iterator[str]:
    """Yields each disagreement."""
    request = scratch / "request.json"
    answers: list[list[Any]] = [[] for _ in servers]
    for seed in SEEDS:
        request.write_text(example_text(stops, seed=seed))
        for server, so_far in zip(servers, answers, strict=True):
            ask(server, "plan", request, "--json")  # CUDA loads each kernel on its first use.
            so_far.append(json.loads(ask(server, "plan", request, "--json")))

    gaps = [
        log_probability_gap(tested["route"], reference["route"])
        for tested, reference in zip(*answers, strict=True)
    ]
    times = [[answer["stageTimes"] for answer in each] for each in answers]
    policy = (statistics.median(stages["policySeconds"] for stages in each) for each in times)
    total = (statistics.median(sum(stages.values()) for stages in each) for each in times)
    print(f"\n{len(SEEDS)} generated routes of {stops} stops")
    report("  largest gap in a zone's log-probability", f"{max(gaps):.1e}")
    report_each("  policy stage, median", (1000 * seconds for seconds in policy), "{:.1f} ms")
    report_each("  server time, median", (1000 * seconds for seconds in total), "{:.1f} ms")
    for seed, gap in zip(SEEDS, gaps, strict=True):
        if gap > LOG_PROBABILITY_TOLERANCE:
            yield (
                f"zone log-probabilities differ by {gap:.2g}, over {LOG_PROBABILITY_TOLERANCE}, "
                f"on `zoneroute example --stops {stops} --seed {seed}`"
            )


def compare_teams(servers: Sequence[ServerProcess], samples: int, scratch: Path) -> Iterator[str]:
    """Yields the disagreement, if there is one. A tie broken the other way changes a whole tour."""
    request = scratch / "team.json"
    answers: list[list[Any]] = [[] for _ in servers]
    for seed in TEAM_SEEDS:
        request.write_text(example_text(100, vehicles=3, seed=seed))
        for server, so_far in zip(servers, answers, strict=True):
            flags = "--json", "--method=policy", f"--samples={samples}"
            so_far.append(json.loads(ask(server, "team", request, *flags)))
    prizes = [statistics.fmean(answer["prize"] for answer in each) for each in answers]
    times = (
        statistics.median(one["stageTimes"]["policySeconds"] for one in each) for each in answers
    )
    print(f"\n{len(TEAM_SEEDS)} generated teams of 100 stops, with {samples} samples")
    report_each("  prize, mean", prizes, "{:.1f}")
    report_each("  policy stage, median", (1000 * seconds for seconds in times), "{:.1f} ms")
    if not math.isclose(*prizes, rel_tol=PRIZE_TOLERANCE):
        yield f"with {samples} samples, the teams' mean prizes differ by over {PRIZE_TOLERANCE:.1%}"


def compare_days(servers: Sequence[ServerProcess], stops: int, scratch: Path) -> Iterator[str]:
    """Yields the disagreement, if there is one. One van's other order changes the whole deal."""
    table = scratch / "day.csv"
    answers: list[list[Any]] = [[] for _ in servers]
    for seed in SEEDS:
        table.write_text(day_table(stops, seed=seed))
        for server, so_far in zip(servers, answers, strict=True):
            so_far.append(json.loads(ask(server, "team", table, "--json", "--vehicles=200")))
    travel = [statistics.fmean(answer["travelSeconds"] for answer in each) for each in answers]
    times = [[answer["stageTimes"] for answer in each] for each in answers]
    policy = (statistics.median(stages["policySeconds"] for stages in each) for each in times)
    total = (statistics.median(sum(stages.values()) for stages in each) for each in times)
    same = sum(
        ours["travelSeconds"] == theirs["travelSeconds"]
        for ours, theirs in zip(*answers, strict=True)
    )
    print(f"\n{len(SEEDS)} generated days of {stops} stops, {same} with the same travel")
    report_each("  travel, mean", travel, "{:.0f} s")
    report_each("  ordering the vans, median", (1000 * seconds for seconds in policy), "{:.0f} ms")
    report_each("  server time, median", (1000 * seconds for seconds in total), "{:.0f} ms")
    if not math.isclose(*travel, rel_tol=TRAVEL_TOLERANCE):
        yield f"days of {stops} stops differ in mean travel by over {TRAVEL_TOLERANCE:.0%}"


def compare_challenge(
    servers: Sequence[ServerProcess], folder: Path, scratch: Path
) -> Iterator[str]:
    """Yields the disagreement, if there is one."""
    file = scratch / "scores.json"
    scores, milliseconds = [], []
    for server in servers:
        before = server.metric(PLANNING_SECONDS)
        files = "--out", scratch / "proposals.json", "--scores", file
        # The policy is named, or a depot that it does not know would be planned without it.
        ask(server, "challenge", folder, "--policy", "almrrc", *files)
        result = json.loads(file.read_bytes())
        routes = len(result["route_scores"])
        scores.append(result["submission_score"])
        milliseconds.append(1000 * (server.metric(PLANNING_SECONDS) - before) / routes)
    print(f"\n{routes} routes of {folder}")
    report_each("  score", scores, "{:.5f}")
    report_each("  server time, mean", milliseconds, "{:.1f} ms")
    if (gap := abs(scores[0] - scores[1])) > SCORE_TOLERANCE:
        yield f"the challenge scores differ by {gap:.5f}, over {SCORE_TOLERANCE}"
