import pytest

from gausslab.model.scene import WORKSPACES, Scene
from gausslab.views.readouts import Readout
from tests.walk.oracle import check_screen
from tests.walk.walk import Walk


@pytest.mark.parametrize(("seed", "workspace"), list(enumerate(WORKSPACES)))
def test_a_random_walk_finds_no_fault(open_window, tmp_path, seed, workspace):
    with Walk(open_window(Scene(workspace=workspace)), seed, tmp_path) as walk:
        while walk.steps < 120 and not walk.faults:
            walk.step()
    assert not walk.faults, str(walk.faults[0])
    assert len(walk.counts) > 12


def test_the_walk_notices_a_wrong_number(user):
    readout = user.find("fusion.variance", Readout)
    check_screen(user.window, [readout])
    readout.set_value(readout.value * (1 + 1e-6))
    with pytest.raises(AssertionError, match=r"fusion\.variance is wrong"):
        check_screen(user.window, [readout])


def test_the_walk_notices_an_exception_in_a_slot(user, tmp_path):
    with Walk(user, 0, tmp_path) as walk:
        user.window.stage.drawn.connect(lambda: 1 / 0)
        user.enter("fusion.factors.0.mean", "2")
    assert "ZeroDivisionError" in walk.faults[0].text
