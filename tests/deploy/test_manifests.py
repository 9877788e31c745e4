"""A real kube-apiserver accepts the manifests, and Compose its file."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.deploy.services import DEPLOY, free_port, pinned, running
from tests.system.support import check, eventually, run


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    port, etcd, peer = free_port(), free_port(), free_port()
    key, store = folder / "accounts.key", f"http://127.0.0.1:{etcd}"
    check("openssl", "genrsa", "-out", key, "2048")
    (folder / "tokens.csv").write_text("admin-token,admin,1,system:masters")
    (folder / "config").touch()
    client = [
        *(pinned("kubectl"), f"--kubeconfig={folder}/config", f"--cache-dir={folder}/cache"),
        *(
            f"--server=https://127.0.0.1:{port}",
            "--token=admin-token",
            "--insecure-skip-tls-verify",
        ),
    ]
    with (
        running(
            *(
                pinned("etcd"),
                f"--data-dir={folder}/etcd",
                f"--listen-peer-urls=http://127.0.0.1:{peer}",
            ),
            *(f"--listen-client-urls={store}", f"--advertise-client-urls={store}"),
            port=etcd,
        ),
        running(
            *(pinned("kube-apiserver"), f"--etcd-servers={store}", f"--cert-dir={folder}"),
            *("--bind-address=127.0.0.1", f"--secure-port={port}", "--advertise-address=127.0.0.1"),
            *("--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24"),
            *(
                f"--token-auth-file={folder}/tokens.csv",
                "--service-account-issuer=https://127.0.0.1",
            ),
            *(f"--service-account-key-file={key}", f"--service-account-signing-key-file={key}"),
            port=port,
        ),
    ):
        eventually(
            lambda: (
                subprocess.run([*client, "get", "--raw=/readyz"], capture_output=True).returncode
                == 0
            )
        )
        yield lambda *arguments: check(*client, *arguments)


def assert_settings_exist(names):
    assert names
    assert set(names) <= set(re.findall(r"ZONEROUTE_\w+", run("zoneroute-server", "--help").stdout))


@pytest.mark.parametrize("overlay", ["base", "gpu", "training"])
def test_an_overlay_meets_the_restricted_pod_standard(kubectl, overlay):
    kubectl("create", "namespace", overlay)
    kubectl("label", "namespace", overlay, "pod-security.kubernetes.io/warn=restricted")
    flags = f"--namespace={overlay}", "--validate=strict", "--warnings-as-errors"
    kubectl("apply", "--kustomize", DEPLOY / "kubernetes" / overlay, *flags)
    deployment = json.loads(kubectl("get", "deployment/zoneroute", flags[0], "--output=json"))
    (container,) = deployment["spec"]["template"]["spec"]["containers"]
    assert container["securityContext"]["readOnlyRootFilesystem"]
    assert_settings_exist([setting["name"] for setting in container["env"]])


def test_the_compose_file_publishes_only_on_loopback_and_mounts_what_exists():
    text = check(
        pinned("docker-compose"), "--file", DEPLOY / "compose.yaml", "config", "--format=json"
    )
    services = json.loads(text)["services"]
    assert_settings_exist(services["server"]["environment"])
    for service in services.values():
        assert [port["host_ip"] for port in service["ports"]] == ["127.0.0.1"]
        for volume in service.get("volumes", []):
            assert volume["type"] != "bind" or Path(volume["source"]).exists()
