"""The smoke test notices a wrong answer, which a proxy makes out of a real one."""

import pytest

from tests.harness.api import pb
from tests.system.proxy import proxy_to
from tests.system.support import run


def drop_a_stop(response):
    del response.route.visits[-1]


def shift_an_arrival(response):
    response.route.visits[3].arrival_seconds += 1


def reverse_the_zones(response):
    response.route.zone_order.reverse()


def claim_more_prize(response):
    response.prize += 1


def serve_a_stop_twice(response):
    response.routes[1].visits.append(response.routes[0].visits[0])


@pytest.mark.parametrize(
    ("method", "spoil", "cause"),
    [
        ("PlanRoute", drop_a_stop, "leaves out"),
        ("PlanRoute", shift_an_arrival, "arrival"),
        ("PlanRoute", reverse_the_zones, "zone order"),
        ("PlanTeam", claim_more_prize, "prize"),
        ("PlanTeam", serve_a_stop_twice, "twice"),
    ],
)
def test_smoke_fails_on_a_wrong_answer(server, method, spoil, cause):
    def tamper(called, answer, _):
        if called != method:
            return answer
        response = getattr(pb, f"{method}Response").FromString(answer)
        spoil(response)
        return response.SerializeToString()

    with proxy_to(server, tamper) as address:
        result = run("zoneroute", "smoke", "--server", address)
    assert result.returncode == 1
    assert cause in result.stderr
