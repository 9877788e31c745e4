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


class Spoiler(grpc.GenericRpcHandler):
    def __init__(self, channel, spoil):
        self.channel, self.spoil = channel, spoil

    def service(self, call):
        def forward(request, _):
            answer = self.channel.unary_unary(call.method)(request)
            if not call.method.endswith("/PlanRoute"):
                return answer
            response = pb.PlanRouteResponse.FromString(answer)
            self.spoil(response)
            return response.SerializeToString()

        return grpc.unary_unary_rpc_method_handler(forward)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(drop_a_stop, "leaves out"), (shift_an_arrival, "arrival"), (reverse_the_zones, "zone order")],
)
def test_smoke_fails_on_a_wrong_answer(server, spoil, cause):
    proxy = grpc.server(ThreadPoolExecutor(2), handlers=[Spoiler(server.channel, spoil)])
    port = proxy.add_insecure_port("127.0.0.1:0")
    proxy.start()
    result = run("zoneroute", "smoke", "--server", f"127.0.0.1:{port}")
    proxy.stop(None)
    assert result.returncode == 1
    assert cause in result.stderr
