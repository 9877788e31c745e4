"""Runs PlanTeam and the other solvers on the same requests, and rechecks every plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from bench.rivals.process import timed, timed_in_child
from bench.rivals.team import in_integers
from tests.harness.api import extended
from tests.harness.server import Server
from tests.harness.team import Orders, TeamRules, orders_of

RIVALS = {"PyVRP": "team_pyvrp", "OR-Tools": "team_ortools", "VROOM": "team_vroom"}


@dataclass(frozen=True)
class Outcomes:
    """Of one solver, by request. A plan that is missing or infeasible collects nothing."""

    plans: list[Orders]
    prizes: list[float]
    failures: int
    mean_seconds: float

    def gaps(self, best: Sequence[float]) -> list[float]:
        """In percent."""
        return [100 * (1 - prize / top) for prize, top in zip(self.prizes, best, strict=True)]

    def __str__(self) -> str:
        return f"{self.mean_seconds:.3f} s each, {self.failures} infeasible"


def recheck(requests: Sequence[Any], results: Sequence[tuple[Orders | None, float]]) -> Outcomes:
    prizes = [
        None if plan is None else TeamRules(request).prize(plan)
        for request, (plan, _) in zip(requests, results, strict=True)
    ]
    return Outcomes(
        plans=[plan or [] for plan, _ in results],
        prizes=[prize or 0 for prize in prizes],
        failures=prizes.count(None),
        mean_seconds=fmean(seconds for _, seconds in results),
    )


def run_ours(server: Server, requests: Sequence[Any], seconds: float, **fields: Any) -> Outcomes:
    def solve(request: Any, limit: float) -> Orders:
        limited = extended(request, time_limit_seconds=limit, **fields)
        return orders_of(server.stub.PlanTeam(limited))

    return recheck(requests, timed(solve, requests, seconds))


def run_rival(name: str, requests: Sequence[Any], seconds: float, max_penalty: float) -> Outcomes:
    problems = [in_integers(request, max_penalty) for request in requests]
    return recheck(requests, timed_in_child(RIVALS[name], problems, seconds))
