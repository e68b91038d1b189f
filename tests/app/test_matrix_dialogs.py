import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gausslab.model import parse_matrix
from gausslab.model.scene import Scene
from tests.dialogs import answering, press


@pytest.mark.parametrize("order", ["AC", "CA"])
def test_the_chooser_shows_shapes_and_enter_takes_the_square_matrix(open_window, tmp_path, order):
    def enter(dialog):
        assert set(dialog.comboBoxItems()) == {"A  —  3×5", "C  —  4×4"}
        QTest.keyClick(dialog.focusWidget() or dialog, Qt.Key.Key_Return)

    user, arrays = open_window(Scene(samples=10)), {"A": np.ones((3, 5)), "C": np.eye(4)}
    np.savez(tmp_path / "two.npz", **{name: arrays[name] for name in order})
    with answering(enter):
        user.window.files.keeper.open(tmp_path / "two.npz")
        user.settle()
    assert user.scene.definiteness.size == 4


@pytest.mark.parametrize("path", ["lmmse.A", "matrix_normal.M"])
def test_a_matrix_that_is_not_square_goes_where_the_user_says(open_window, path):
    user = open_window(Scene(samples=10))
    with answering(press(path)):
        user.window.matrix_dialogs.place_oblong(parse_matrix("[1 2 3; 4 5 6]"), "A", pytest.fail)
    assert user.scene.get(path).values.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert path.startswith(user.scene.workspace)
