"""Checks that confidence sorts real routes by their score, and that it means what it says."""

from collections.abc import Iterable
from statistics import fmean

from bench.driven_routes import DrivenRoute, argument_parser, load
from bench.figures import report
from bench.servers import start_server
from tests.harness.server import Server

CLOSE_SCORE = 0.03


def outcomes_of(server: Server, routes: Iterable[DrivenRoute]) -> list[tuple[float, float]]:
    """The confidence and the score of each route that is given a confidence."""
    outcomes = []
    for route in routes:
        planned = server.stub.PlanRoute(route.request).route
        if planned.HasField("confidence"):
            outcomes.append((planned.confidence, route.score(server, planned)))
    return outcomes


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    with start_server(arguments.policies) as server:
        outcomes = outcomes_of(server, load(arguments.folder).values())
    outcomes.sort(key=lambda outcome: -outcome[0])

    count = len(outcomes)
    report("routes with a confidence", str(count))
    means = []
    for index, name in enumerate(("most confident third", "middle third", "least confident third")):
        confidences, scores = zip(
            *outcomes[index * count // 3 : (index + 1) * count // 3], strict=True
        )
        close = fmean(score <= CLOSE_SCORE for score in scores)
        means.append(fmean(scores))
        report(name, f"score {means[-1]:.4f}, said {fmean(confidences):.0%}, close {close:.0%}")
    report("most over least", f"{means[0] / means[2]:.2f}")


if __name__ == "__main__":
    main()
