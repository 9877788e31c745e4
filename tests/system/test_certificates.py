"""A certificate that would fail every connection is never put to use."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.harness.programs import ANY_PORTS, ServerProcess
from tests.system.certificates import issue
from tests.system.support import eventually, run

FAILING = 'zoneroute_credentials_load_failing{kind="certificates"}'
CAUSES = {
    "expired": "expired at 2020-01-01 00:00:00 UTC",
    "early": "is not valid until 2090-01-01",
    "weak": "ee key too small",
    "odd-curve": "OpenSSL will not use",
    "sha1": "signature is too weak",
    "for-clients": "unsuitable certificate purpose",
    "under-expired": "expired at 2020-01-01",
    "under-weak": "ca key too small",
    "cut-short": "damaged",
}


def valid(first_year, last_year):
    return "-not_before", f"{first_year}0101000000Z", "-not_after", f"{last_year}0101000000Z"


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")

    def join(name, *parts):
        text = "".join((folder / f"{part}.crt").read_text() for part in parts)
        (folder / f"{name}.crt").write_text(text)
        return text

    issue(folder, "root", *valid(2020, 2099))
    issue(folder, "good", *valid(2020, 2095), authority="root")
    issue(folder, "middle", *valid(2020, 2096), authority="root")
    issue(folder, "expired", *valid(2019, 2020), authority="root")
    issue(folder, "early", *valid(2090, 2091), authority="root")
    issue(folder, "weak", key="rsa:1024", authority="root")
    issue(folder, "odd-curve", "-pkeyopt", "ec_paramgen_curve:secp256k1", key="ec")
    issue(folder, "sha1", "-sha1", authority="root")
    issue(folder, "for-clients", "-addext", "extendedKeyUsage=clientAuth", authority="root")
    for issuer in ("middle", "expired", "weak"):
        curve = "-pkeyopt", "ec_paramgen_curve:P-256"
        issue(folder, f"under-{issuer}", *curve, *valid(2020, 2097), key="ec", authority=issuer)
        join(f"under-{issuer}", f"under-{issuer}", issuer)
    join("bundle", "expired", "root", "weak")
    (folder / "cut-short.crt").write_text(join("cut-short", "good", "root")[:-200])
    shutil.copy(folder / "good.key", folder / "cut-short.key")
    return folder


@pytest.fixture(autouse=True)
def files(issued, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(issued, tmp_path / "files"))


def rotate_to(name):
    for suffix in ("key", "crt"):
        shutil.copy(f"{name}.{suffix}", f"own.{suffix}")


def connects(server, *flags):
    flags = f"--server={server.address}", "--tls-ca=root.crt", *flags
    request = '{"travelTimes": {"size": 1, "seconds": [0]}}'
    return run("zoneroute", "plan", "-", *flags, input=request).returncode == 0


def expiry_year(server, kind):
    seconds = server.metric(f'zoneroute_certificate_expiry_timestamp_seconds{{kind="{kind}"}}')
    return datetime.fromtimestamp(seconds, UTC).year


def test_rotation_refuses_each_bad_certificate_and_takes_a_good_one():
    rotate_to("good")
    with closing(ServerProcess("--tls-cert=own.crt", "--tls-key=own.key")) as server:
        for name, cause in CAUSES.items():
            seen = server.log().count(cause)
            rotate_to(name)
            eventually(lambda cause=cause, seen=seen: server.log().count(cause) > seen, name)
            assert connects(server)
            assert (server.metric(FAILING), expiry_year(server, "server")) == (1, 2095)
        rotate_to("under-middle")
        eventually(lambda: server.metric(FAILING) == 0)
        eventually(lambda: expiry_year(server, "server") == 2096, "the issuer's earlier expiry")
        assert connects(server)


@pytest.mark.parametrize(
    ("name", "authority"),
    [("expired", "root"), ("weak", "root"), ("good", "expired"), ("good", "weak")],
)
def test_it_will_not_start_on_a_bad_certificate_or_authority(name, authority):
    flags = f"--tls-cert={name}.crt", f"--tls-key={name}.key", f"--tls-client-ca={authority}.crt"
    result = run("zoneroute-server", *ANY_PORTS, *flags)
    bad = name if name in CAUSES else authority
    assert result.returncode == 1
    assert f"{bad}.crt: holds a certificate that " in result.stderr


def test_one_usable_authority_in_a_bundle_is_enough():
    flags = "--tls-cert=good.crt", "--tls-key=good.key", "--tls-client-ca=bundle.crt"
    with closing(ServerProcess(*flags)) as server:
        assert connects(server, "--client-cert=good.crt", "--client-key=good.key")
        assert expiry_year(server, "client_ca") == 2099
