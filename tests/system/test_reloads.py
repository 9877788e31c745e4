"""Policies change under a running server."""

import os
import re
import shutil
import signal
from contextlib import closing

import pytest

from tests.harness.api import pb
from tests.harness.programs import BIN, ServerProcess
from tests.harness.server import Server
from tests.system.checkpoint_files import DAMAGE, install
from tests.system.support import check_route, eventually, log_of, wait_for_metric


@pytest.fixture
def mine(tmp_path):
    return install(tmp_path / "mine" / "1").parent


@pytest.fixture
def serving(mine, example):
    example.policy = "mine"
    with Server("--policies", mine.parent, "--device=cpu") as server:
        yield server


def listed(server):
    return {
        policy.name: policy
        for policy in server.stub.ListPolicies(pb.ListPoliciesRequest()).policies
    }


def await_state(server, version, state=pb.POLICY_STATE_SERVING):
    def reached():
        policy = listed(server)["mine"]
        return policy if (policy.version, policy.state) == (version, state) else None

    return eventually(reached, f"version {version}")


def test_a_request_in_flight_ends_on_the_version_that_it_began_with(serving, mine, example):
    example.time_limit_seconds = 60
    call = serving.stub.PlanRoute.future(example)
    wait_for_metric(serving, "zoneroute_requests_in_flight 1")
    install(mine / "2")
    await_state(serving, 2)
    example.ClearField("time_limit_seconds")
    assert serving.stub.PlanRoute(example).policy.version == 2
    serving.process.send_signal(signal.SIGINT)
    check_route(example, call.result().route)
    assert call.result().policy.version == 1


def test_each_bad_version_is_refused_and_a_later_good_copy_loads(serving, mine, example):
    for cause, damage in list(DAMAGE.items())[:-1]:
        shutil.rmtree(mine / "2", ignore_errors=True)
        damage(install(mine / ".draft"))
        (mine / ".draft").rename(mine / "2")
        serving.process.send_signal(signal.SIGHUP)
        eventually(lambda cause=cause: re.search(cause, listed(serving)["mine"].last_error), cause)
        assert serving.stub.PlanRoute(example).policy.version == 1
        assert serving.metric('zoneroute_policy_load_failing{policy="mine"}') == 1
    assert serving.metric('zoneroute_policy_loads_total{policy="mine",result="refused"}') > 10

    shutil.copytree(mine / "1", mine / "2", dirs_exist_ok=True)
    assert await_state(serving, 2).last_error == ""
    assert serving.metric('zoneroute_policy_load_failing{policy="mine"}') == 0
    assert 'policy="mine",version="1"' not in serving.http_get("/metrics")


def test_a_pin_rolls_back_until_it_is_removed(serving, mine):
    install(mine / "2")
    await_state(serving, 2)
    (mine / "PIN").write_text("\ufeff1\r\n")
    assert await_state(serving, 1).pinned
    (mine / "PIN").write_text("7")
    assert "7/manifest.json" in await_state(serving, 1, pb.POLICY_STATE_STALE).last_error
    (mine / "PIN").unlink()
    assert not await_state(serving, 2).pinned


def test_a_policy_whose_folder_goes_serves_until_sighup(serving, mine):
    shutil.rmtree(mine)
    await_state(serving, 1, pb.POLICY_STATE_STALE)
    serving.process.send_signal(signal.SIGHUP)
    eventually(lambda: not listed(serving))


def test_a_new_policy_that_does_not_load_is_listed_with_its_cause(serving, mine):
    (mine.with_name("other") / "1").mkdir(parents=True)
    other = eventually(lambda: listed(serving).get("other"))
    assert (other.state, "manifest.json" in other.last_error) == (pb.POLICY_STATE_FAILED, True)
    eventually(lambda: any(line["severity"] == "ERROR" for line in log_of(serving)))


def test_a_server_takes_the_highest_good_version_below_a_bad_one(mine):
    (mine / "3").mkdir()
    with Server("--policies", mine.parent) as server:
        await_state(server, 1, pb.POLICY_STATE_STALE)
        install(mine / "2")
        await_state(server, 2, pb.POLICY_STATE_STALE)


@pytest.fixture
def unprivileged(tmp_path_factory):
    """A folder of programs whose server obeys permissions, even if the tests run as root."""
    if os.geteuid() != 0:
        return BIN
    script = tmp_path_factory.mktemp("bin") / "zoneroute-server"
    drop = "setpriv --bounding-set=-dac_override,-dac_read_search"
    script.write_text(f'#!/bin/sh\nexec {drop} "{BIN / script.name}" "$@"\n')
    script.chmod(0o755)
    return script.parent


def test_folders_that_are_not_policies_do_not_stop_the_start(mine, unprivileged):
    volume = mine.parent
    for name in ("lost+found", "System Volume Information", "untrained/lost+found", "private"):
        (volume / name).mkdir(mode=0, parents=True)
    (volume / "@eaDir" / "mine").mkdir(parents=True)
    with closing(ServerProcess("--policies", volume, programs=unprivileged)) as server:
        failing = re.findall(r'load_failing{policy="(.*)"} (\d)', server.http_get("/metrics"))
    assert dict(failing) == {"mine": "0", "private": "1"}

    mine.chmod(0)
    with pytest.raises(RuntimeError, match="Permission denied"):
        ServerProcess("--policies", volume, programs=unprivileged).close()


def test_a_first_request_has_no_code_left_to_load(serving, mine, example):
    """Torch's code is read from disk as it is first used, which takes longer than a route."""
    for version in (1, 2):
        if version > 1:
            install(mine / str(version))
        await_state(serving, version)
        before = serving.megabytes("RssFile")
        assert serving.stub.PlanRoute(example).policy.version == version
        assert serving.megabytes("RssFile") < before + 2
