"""What release 0.1.0 stored and sent still works.

`released/` holds what its programs made: a checkpoint of each kind, two requests, their answers,
and the descriptors of its API. None of it may ever be made again.
"""

import json
from pathlib import Path

import pytest

from tests.harness.api import extended, pb
from tests.harness.programs import ROOT
from tests.harness.server import Server
from tests.harness.team import orders_of
from tests.system.support import check, plan, zone_order
from tests.system.team_support import plan_team

RELEASED = Path(__file__).with_name("released")
ANSWERS = json.loads((RELEASED / "answers.json").read_text())


@pytest.fixture(scope="module")
def server():
    with Server("--policies", RELEASED / "policies", "--device=cpu") as running:
        yield running


@pytest.mark.parametrize("policy", ["own", "thesis"])
def test_its_zone_policies_give_its_zone_orders(server, policy):
    request = pb.PlanRouteRequest.FromString((RELEASED / "route.binpb").read_bytes())
    route = plan(server, extended(request, policy=policy)).route
    assert zone_order(route) == list(ANSWERS[policy])
    probabilities = [choice.probability for choice in route.zone_order]
    assert probabilities == pytest.approx(list(ANSWERS[policy].values()), abs=1e-4)


def test_its_team_policy_gives_its_plan(server):
    request = pb.PlanTeamRequest.FromString((RELEASED / "team.binpb").read_bytes())
    assert orders_of(plan_team(server, request)) == ANSWERS["team"]


def test_clients_that_were_generated_from_its_api_still_fit():
    check("buf", "breaking", "--against", RELEASED / "api.binpb", cwd=ROOT)
