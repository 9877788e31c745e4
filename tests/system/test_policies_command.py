"""`zoneroute policies` says what a server has loaded, and which policy answers where."""

import json
import shutil

from tests.harness.programs import ROOT
from tests.harness.server import Server
from tests.system.support import eventually, run


def blocks(server):
    """What is printed about each policy, by its name."""
    result = run("zoneroute", "policies", "--server", server.address)
    assert result.returncode == 0, result.stderr
    return dict(
        block.partition(": ")[::2] for block in result.stdout.replace("\n  ", " | ").splitlines()
    )


def test_the_shipped_policies(server, client):
    said = blocks(server)
    assert list(said) == ["almrrc", "generic", "orienteering"]
    assert "Answers for the depots " in said["almrrc"]
    assert "dla7" in said["almrrc"]
    assert said["generic"].startswith("version 1, for zones, shipped")
    assert said["generic"].endswith("Answers for any depot that no policy knows")
    assert "Answers for teams" in said["orienteering"]
    listed = json.loads(client("policies", "--json").stdout)["policies"]
    assert [policy["isDefault"] for policy in listed] == [False, True, True]


def test_ones_own_policy_takes_its_depot_from_a_shipped_one(tmp_path, example):
    for name in ("almrrc", "mine"):
        shutil.copytree(ROOT / "policies/almrrc/1", tmp_path / name / "1")
    manifest = tmp_path / "mine/1/manifest.json"
    manifest.write_text(
        json.dumps(json.loads(manifest.read_text()) | {"shipped": False, "depots": ["dla7"]})
    )
    (tmp_path / "mine/PIN").write_text("1")
    with Server("--policies", tmp_path, "--device=cpu") as own:
        (tmp_path / "broken/1").mkdir(parents=True)
        eventually(lambda: "broken" in blocks(own), "the broken policy")
        said = blocks(own)
        example.depot_id = "DLA7"
        assert own.stub.PlanRoute(example).policy.name == "mine"
    assert said["mine"].startswith("version 1 (pinned)")
    assert said["mine"].endswith("Answers for the depots dla7")
    assert said["almrrc"].count("dla7") == 1
    assert said["almrrc"].endswith("Knows dla7, for which another policy comes first")
    assert said["broken"].startswith("not loaded | ")
    assert "manifest.json" in said["broken"]
    assert any(line.startswith("No policy named generic") for line in said)
