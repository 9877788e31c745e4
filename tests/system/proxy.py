"""Stands between a client and a real server, to make the server seem faulty."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc


class _Forwarder(grpc.GenericRpcHandler):
    def __init__(self, channel, tamper):
        self._channel, self._tamper = channel, tamper

    def service(self, call):
        def forward(request, context):
            answer = self._channel.unary_unary(call.method)(request)
            return self._tamper(call.method.rpartition("/")[2], answer, context)

        return grpc.unary_unary_rpc_method_handler(forward)


@contextmanager
def proxy_to(server, tamper):
    """Its address. `tamper(method, answer, context)` gives the bytes to send on, or aborts."""
    proxy = grpc.server(ThreadPoolExecutor(2), [_Forwarder(server.channel, tamper)])
    port = proxy.add_insecure_port("127.0.0.1:0")
    proxy.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        proxy.stop(None)
