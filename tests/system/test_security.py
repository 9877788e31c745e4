"""TLS, tokens, and what stays out of the log and the metrics."""

import shutil
import signal
import subprocess
from contextlib import closing

import grpc
import pytest

from tests.harness.api import pb, rpc
from tests.harness.programs import ANY_PORTS, BIN, ServerProcess
from tests.harness.server import Server
from tests.system.certificates import issue
from tests.system.support import Refusal, assert_refused, eventually, log_of, run

TOKEN = "a-token-of-some-length"


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    """Authorities a and b, and from each a certificate that does for a server or a client."""
    folder = tmp_path_factory.mktemp("certificates")
    for name in "ab":
        issue(folder, f"ca-{name}")
        issue(folder, name, authority=f"ca-{name}")
    (folder / "tokens").write_text(f"# dispatch\r\n{TOKEN}\r\n")
    (folder / "short").write_text("hunter2")
    (folder / "empty").touch()
    return folder


@pytest.fixture
def files(issued, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(issued, tmp_path / "files"))


def calls(server, *flags):
    request = '{"travelTimes": {"size": 1, "seconds": [0]}}'
    return run(
        "zoneroute", "plan", "-", "--server", server.address, "--timeout=1", *flags, input=request
    )


def works(server, *flags):
    return calls(server, *flags).returncode == 0


@pytest.mark.usefixtures("files")
def test_tls_with_tokens():
    with closing(
        ServerProcess("--tls-cert=a.crt", "--tls-key=a.key", "--token-file=tokens")
    ) as server:
        good = "--tls-ca=ca-a.crt", "--token-file=tokens"
        assert run("zoneroute", "smoke", "--server", server.address, *good).returncode == 0
        assert_refused(calls(server, good[0]), "UNAUTHENTICATED")
        assert_refused(calls(server, good[1]), "cannot reach")
        assert_refused(calls(server, "--tls-ca=ca-b.crt", good[1]), "cannot reach")
        assert server.http_get("/readyz") == "ready\n"


@pytest.mark.usefixtures("files")
def test_mutual_tls_follows_its_files():
    def client(name):
        return f"--tls-ca=ca-{name}.crt", f"--client-cert={name}.crt", f"--client-key={name}.key"

    def rotate_to(name):
        for source, target in (
            (f"{name}.crt", "own.crt"),
            (f"{name}.key", "own.key"),
            (f"ca-{name}.crt", "ca.crt"),
        ):
            shutil.copy(source, target)

    rotate_to("a")
    with closing(
        ServerProcess("--tls-cert=own.crt", "--tls-key=own.key", "--tls-client-ca=ca.crt")
    ) as server:
        assert works(server, *client("a"))
        assert not works(server, client("a")[0])
        assert not works(server, client("a")[0], *client("b")[1:])
        shutil.copy("b.crt", "own.crt")
        eventually(lambda: "not the key of the certificate" in server.log())
        assert works(server, *client("a"))
        rotate_to("b")
        eventually(lambda: works(server, *client("b")))
        assert not works(server, client("b")[0], *client("a")[1:])


def test_tokens_follow_their_file(tmp_path):
    def code(token):
        metadata = [("authorization", f"bearer {token}")]
        return (
            server.stub.ListPolicies.future(pb.ListPoliciesRequest(), metadata=metadata).code().name
        )

    file = tmp_path / "tokens"
    file.write_text(TOKEN)
    with Server("--token-file", file) as server:
        assert [code(TOKEN), code(TOKEN[:-1]), code("")] == [
            "OK",
            "UNAUTHENTICATED",
            "UNAUTHENTICATED",
        ]
        file.write_text(TOKEN.upper())
        eventually(lambda: code(TOKEN.upper()) == "OK")
        assert code(TOKEN) == "UNAUTHENTICATED"
        file.unlink()
        eventually(lambda: "The tokens stay as they were" in server.log())
        eventually(lambda: server.metric('zoneroute_credentials_load_failing{kind="tokens"}') == 1)
        assert [code(TOKEN.upper()), code(TOKEN)] == ["OK", "UNAUTHENTICATED"]
        assert TOKEN not in server.log().lower()


# The address is one that no host has, so a server that let these pass could still not listen.
FAR = "--listen=192.0.2.1:1"
TLS = "--tls-cert=a.crt", "--tls-key=a.key"


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([TLS[0]], "needs both"),
        ([TLS[1]], "needs both"),
        (["--tls-client-ca=ca-a.crt"], "needs --tls-cert"),
        ([TLS[0], "--tls-key=b.key"], "not the key of the certificate"),
        ([TLS[0], "--tls-key=absent"], "cannot read absent"),
        ([*TLS, "--tls-client-ca=empty"], "not in PEM"),
        (["--token-file=empty"], "holds no token"),
        (["--token-file=short"], "line 1 is not a token"),
        ([FAR], "beyond loopback"),
        ([FAR, *TLS], "beyond loopback"),
        ([FAR, "--token-file=tokens"], "beyond loopback"),
        ([FAR, "--allow-insecure"], "cannot listen"),
        ([FAR, *TLS, "--token-file=tokens"], "cannot listen"),
    ],
)
def test_it_will_not_start_half_secured(flags, cause):
    result = run("zoneroute-server", *(ANY_PORTS[2:] if FAR in flags else ANY_PORTS), *flags)
    assert (result.returncode, cause in result.stderr, "hunter2" in result.stderr) == (
        1,
        True,
        False,
    )


@pytest.mark.usefixtures("files")
def test_the_client_keeps_a_token_off_the_open_network():
    result = run("zoneroute", "smoke", "--server=unix:nowhere", "--token-file=tokens")
    assert_refused(result, "add --tls")


def test_a_call_on_loopback_goes_through_no_proxy(server):
    proxied = {"http_proxy": f"http://{server.metrics_address}"}
    assert (
        run("zoneroute", "smoke", "--server", server.address, "--timeout=5", env=proxied).returncode
        == 0
    )


def test_callers_text_forges_no_line_and_reaches_no_metric(example):
    example.depot_id = example.stops[0].id = example.stops[0].zone_id = "secret"
    forged, trace = '"}\\n{"severity": "FATAL', "0af7651916cd43dd8448eb211c80319c"
    with Server() as server:
        metadata = [("x-request-id", forged), ("traceparent", f"00-{trace}-b7ad6b7169203331-01")]
        server.stub.PlanRoute(example, metadata=metadata)
        example.stops[1].id = example.policy = "secret"
        assert "secret" in Refusal(server.stub.PlanRoute, example).message
        assert (
            server.channel.unary_unary("/secret/secret").future(b"").code()
            == grpc.StatusCode.UNIMPLEMENTED
        )
        eventually(lambda: "INVALID_ARGUMENT" in server.log())
        first, second = (line for line in log_of(server) if line["message"] == "call")
        public = server.log() + server.http_get("/metrics")
    assert (first["request_id"], first["trace_id"], first["stops"], first["policy"]) == (
        forged,
        trace,
        60,
        "generic",
    )
    assert (first["code"], second["code"]) == ("OK", "INVALID_ARGUMENT")
    for private in ("secret", "S002", str(example.stops[0].position.latitude)):
        assert private not in public


def test_a_log_that_nobody_reads_holds_up_no_call():
    with subprocess.Popen(
        [BIN / "zoneroute-server", *ANY_PORTS], stderr=subprocess.PIPE, text=True
    ) as process:
        address = (
            next(line for line in process.stderr if "RPCs on" in line)
            .split("RPCs on ")[1]
            .split()[0]
        )
        with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
            for _ in range(1000):  # Twice what a pipe holds.
                rpc.RoutingServiceStub(channel).ListPolicies(pb.ListPoliciesRequest(), timeout=30)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 0
