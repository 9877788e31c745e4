"""The smoke test notices a wrong answer, which a proxy makes out of a real one."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from harness.api import pb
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


class Spoiler(grpc.GenericRpcHandler):
    def __init__(self, channel, method, spoil):
        self.channel, self.method, self.spoil = channel, method, spoil

    def service(self, call):
        def forward(request, _):
            answer = self.channel.unary_unary(call.method)(request)
            if not call.method.endswith(f"/{self.method}"):
                return answer
            response = getattr(pb, f"{self.method}Response").FromString(answer)
            self.spoil(response)
            return response.SerializeToString()

        return grpc.unary_unary_rpc_method_handler(forward)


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
    proxy = grpc.server(ThreadPoolExecutor(2), handlers=[Spoiler(server.channel, method, spoil)])
    port = proxy.add_insecure_port("127.0.0.1:0")
    proxy.start()
    result = run("zoneroute", "smoke", "--server", f"127.0.0.1:{port}")
    proxy.stop(None)
    assert result.returncode == 1
    assert cause in result.stderr
