"""Which checkpoints the server loads, refuses and chooses."""

import pytest

from tests.harness.programs import ANY_PORTS
from tests.harness.server import Server
from tests.system.checkpoint_files import DAMAGE, SHIPPED, install, rewrite
from tests.system.support import run


@pytest.mark.parametrize("cause", DAMAGE)
def test_the_server_will_not_start_on_a_bad_checkpoint(tmp_path, cause):
    DAMAGE[cause](install(tmp_path / "mine" / "1"))
    with pytest.raises(RuntimeError, match=cause), Server("--policies", tmp_path):
        pass


@pytest.mark.parametrize("folder", [SHIPPED, SHIPPED.parent, SHIPPED / "nowhere"])
def test_the_server_will_not_start_on_the_wrong_folder(folder):
    result = run("zoneroute-server", *ANY_PORTS, "--policies", folder)
    assert result.returncode == 1
    assert str(folder) in result.stderr


def test_files_that_the_reference_library_wrote_give_the_same_plan(server, example, tmp_path):
    folder = install(tmp_path / "almrrc" / "1")
    for name in ("weights", "history"):
        rewrite(folder, name, lambda tensors: None)
    example.policy = "almrrc"
    with Server("--device", "cpu", "--policies", tmp_path) as other:
        assert other.stub.PlanRoute(example).route == server.stub.PlanRoute(example).route


def test_which_policy_answers(example, tmp_path):
    def trained(year):
        return {"command": "", "seed": 1, "finished_at": f"{year}-01-01T00:00:00Z"}

    install(tmp_path / "shipped" / "1", depots=["a", "b"], training=trained(2030))
    install(tmp_path / "older" / "1", depots=["b", "c"], shipped=False, training=trained(2020))
    install(tmp_path / "newer" / "10", depots=["c"], shipped=False, training=trained(2021))
    (tmp_path / "newer" / "9").mkdir()
    (tmp_path / "unfinished" / ".training").mkdir(parents=True)
    install(tmp_path / "generic" / "1", depots=[])

    with Server("--policies", tmp_path) as server:

        def answers(depot, policy=""):
            example.depot_id, example.policy = depot, policy
            chosen = server.stub.PlanRoute(example).policy
            return chosen.name, chosen.version

        assert answers("A") == ("shipped", 1)
        assert answers("B") == ("older", 1)
        assert answers("C") == ("newer", 10)
        assert answers("D") == ("generic", 1)
        assert answers("C", policy="shipped") == ("shipped", 1)
