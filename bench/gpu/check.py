"""Checks that the policies give the CPU's answers on CUDA, and measures them on both."""

import argparse
import json
import math
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from bench.figures import report
from bench.gpu.programs import Server, run, serve

LOG_PROBABILITY_TOLERANCE = 1e-3
SCORE_TOLERANCE = 3e-4
PRIZE_TOLERANCE = 5e-3
STOP_COUNTS = (30, 150, 400, 1000)
SEEDS = range(1, 6)
EPOCHS = 2
TEAM_SEEDS = range(1, 21)


def report_each(name: str, values: Iterable[float], form: str) -> None:
    report(name, "".join(f"{form.format(value):<14}" for value in values).rstrip())


def train(flags: Sequence[str | Path], device: str, scratch: Path) -> tuple[float, Any]:
    """The time that it takes, and the policy's scores."""
    out = Path(tempfile.mkdtemp(dir=scratch))
    start = time.perf_counter()
    run("zoneroute-train", *flags, "--out", out, "--device", device)
    seconds = time.perf_counter() - start
    return seconds, json.loads((out / "1" / "manifest.json").read_bytes())["scores"]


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


def compare_generated(servers: Sequence[Server], stops: int, scratch: Path) -> Iterator[str]:
    """Yields each disagreement."""
    request = scratch / "request.json"
    answers: list[list[Any]] = [[] for _ in servers]
    for seed in SEEDS:
        request.write_text(run("zoneroute", "example", "--stops", str(stops), "--seed", str(seed)))
        for server, so_far in zip(servers, answers, strict=True):
            server.ask("plan", request, "--json")  # CUDA loads each kernel on its first use.
            so_far.append(json.loads(server.ask("plan", request, "--json")))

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


def compare_teams(servers: Sequence[Server], samples: int, scratch: Path) -> Iterator[str]:
    """Yields the disagreement, if there is one. A tie broken the other way changes a whole tour."""
    request = scratch / "team.json"
    answers: list[list[Any]] = [[] for _ in servers]
    for seed in TEAM_SEEDS:
        request.write_text(
            run("zoneroute", "example", "--stops=100", "--vehicles=3", f"--seed={seed}")
        )
        for server, so_far in zip(servers, answers, strict=True):
            flags = "--json", "--method=policy", f"--samples={samples}"
            so_far.append(json.loads(server.ask("team", request, *flags)))
    prizes = [statistics.fmean(answer["prize"] for answer in each) for each in answers]
    times = (
        statistics.median(one["stageTimes"]["policySeconds"] for one in each) for each in answers
    )
    print(f"\n{len(TEAM_SEEDS)} generated teams of 100 stops, with {samples} samples")
    report_each("  prize, mean", prizes, "{:.1f}")
    report_each("  policy stage, median", (1000 * seconds for seconds in times), "{:.1f} ms")
    if not math.isclose(*prizes, rel_tol=PRIZE_TOLERANCE):
        yield f"with {samples} samples, the teams' mean prizes differ by over {PRIZE_TOLERANCE:.1%}"


def measure_team_training(devices: Sequence[str], scratch: Path) -> None:
    flags = "--kind=team", "--epochs=1", "--batches=100"
    seconds, scores = zip(*(train(flags, device, scratch) for device in devices), strict=True)
    print("\n100 batches of training a team policy")
    report_each("  time, with validation", seconds, "{:.0f} s")
    report_each("  share of the prize", (each["prize_share"] for each in scores), "{:.4f}")


def compare_challenge(servers: Sequence[Server], folder: Path, scratch: Path) -> Iterator[str]:
    """Yields the disagreement, if there is one."""
    file = scratch / "scores.json"
    scores, milliseconds = [], []
    for server in servers:
        before = server.planning_seconds()
        files = "--out", scratch / "proposals.json", "--scores", file
        # The policy is named, or a depot that it does not know would be planned without it.
        server.ask("challenge", folder, "--policy", "almrrc", *files)
        result = json.loads(file.read_bytes())
        routes = len(result["route_scores"])
        scores.append(result["submission_score"])
        milliseconds.append(1000 * (server.planning_seconds() - before) / routes)
    print(f"\n{routes} routes of {folder}")
    report_each("  score", scores, "{:.5f}")
    report_each("  server time, mean", milliseconds, "{:.1f} ms")
    if (gap := abs(scores[0] - scores[1])) > SCORE_TOLERANCE:
        yield f"the challenge scores differ by {gap:.5f}, over {SCORE_TOLERANCE}"


def measure_training(devices: Sequence[str], folder: Path, scratch: Path) -> None:
    """Sets no tolerance, because rounding differences grow with every step."""
    flags = folder, f"--epochs={EPOCHS}"
    seconds, scores = zip(*(train(flags, device, scratch) for device in devices), strict=True)
    print(f"\n{EPOCHS} epochs of training on {folder}")
    report_each("  time, with reading and validation", seconds, "{:.0f} s")
    report_each("  validation loss", (each["loss"] for each in scores), "{:.4f}")
    report_each("  validation score", (each["similarity_score"] for each in scores), "{:.5f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/gpu/run", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="the challenge's files, to score")
    parser.add_argument("--train", type=Path, metavar="FOLDER", help="also train briefly on these")
    parser.add_argument(
        "--device",
        choices=["cuda", "cpu"],
        default="cuda",
        help="the device under test; cpu rehearses without a GPU",
    )
    arguments = parser.parse_args()
    devices = arguments.device, "cpu"

    disagreements: list[str] = []
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        with serve(devices[0]) as tested, serve(devices[1]) as reference:
            report("", f"{'under test':<14}reference")
            report("device", f"{devices[0]:<14}{devices[1]}")
            for stops in STOP_COUNTS:
                disagreements += compare_generated((tested, reference), stops, scratch)
            for samples in (0, 128):
                disagreements += compare_teams((tested, reference), samples, scratch)
            if arguments.folder:
                disagreements += compare_challenge((tested, reference), arguments.folder, scratch)
        measure_team_training(devices, scratch)
        if arguments.train:
            measure_training(devices, arguments.train, scratch)

    print(flush=True)
    if disagreements:
        sys.exit("\n  ".join([f"{devices[0]} disagrees with cpu:", *disagreements]))
    checked = (
        "log-probabilities, prizes and score"
        if arguments.folder
        else "log-probabilities and prizes"
    )
    print(f"{devices[0]} agrees with cpu on {checked}.")
    if arguments.device == "cpu":
        print("This was a rehearsal: no GPU was checked.")


if __name__ == "__main__":
    main()
