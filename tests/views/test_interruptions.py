"""One gesture in the middle of another."""

import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSlider

from gausslab.model import parse_matrix
from gausslab.model.scene import Scene
from tests.walk.hands import Hands


def grab_mean(user, hands, index):
    plot, mean = user.find("plane"), user.scene.fusion.factors[index].mean.vector
    point = (mean[0].real, mean[0].imag) if len(mean) == 1 else mean[:2]
    hands.point_at(plot.viewport(), plot.mapping.pixel(*point).toPoint())
    hands.press()
    assert plot.dragging


def move_on(user, hands):
    hands.move_to(hands.pointer + QPoint(25, 0))
    user.settle()


def test_undo_ends_the_drag_of_a_factor_that_it_removes(user):
    hands, before = Hands(user.window), user.scene
    user.click("fusion.add")
    grab_mean(user, hands, 2)
    move_on(user, hands)
    hands.keys("Ctrl+Z")
    move_on(user, hands)
    hands.release()
    assert user.scene == before


@pytest.mark.parametrize("command", ["undo", "definiteness-triangle"])
def test_a_smaller_matrix_ends_the_drag_of_an_entry(user, command):
    hands = Hands(user.window)
    user.choose("workspace.definiteness")
    user.enter("definiteness.size", "5")
    user.click_cell("definiteness.matrix", 4, 3)
    hands.point_at(user.find("definiteness.matrix.range.real").findChild(QSlider))
    hands.press()
    move_on(user, hands)
    assert user.window.document.previewing
    user.choose(command)
    after = user.scene
    move_on(user, hands)
    hands.release()
    assert user.scene is after
    assert after.definiteness.size == 3


def test_a_drag_keeps_the_value_whose_typing_it_ends(user):
    hands = Hands(user.window)
    user.find("field").buttons["real"].click()
    user.enter("fusion.dimension", "3")
    user.click_cell("fusion.factors.0.mean", 2)
    user.type("7")
    grab_mean(user, hands, 0)
    move_on(user, hands)
    hands.release()
    assert user.scene.fusion.factors[0].mean.vector[2] == 7


@pytest.fixture
def slow_paste(user, monkeypatch):
    """Begins to paste into a selection of the third factor's mean. Calling it lets the paste end."""
    gate = threading.Event()
    monkeypatch.setattr("gausslab.views.editor.editor._INSTANT_BYTES", 0)
    monkeypatch.setattr(
        "gausslab.views.editor.editor.parse_matrix", lambda text, **_: gate.wait() and parse_matrix(text)
    )
    user.click("fusion.add")
    user.enter("fusion.dimension", "3")
    user.click_cell("fusion.factors.2.mean", 2)
    QApplication.clipboard().setText("7")
    user.find("fusion.factors.2.mean").paste_asked.emit()

    def end():
        gate.set()
        user.settle()

    yield end
    gate.set()


@pytest.mark.parametrize("undone", [1, 2])
def test_a_slow_paste_into_entries_that_are_gone_changes_nothing(user, slow_paste, undone):
    for _ in range(undone):
        user.window.document.steps.undo()
    before = user.scene
    slow_paste()
    assert user.scene is before


def test_a_slow_paste_does_not_land_in_another_scene(user, slow_paste):
    other = Scene(fusion=user.scene.fusion)
    user.window.document.reset(other)
    slow_paste()
    assert user.scene is other


def test_a_key_just_after_redo_reaches_no_control_of_the_scene_before(user):
    user.enter("fusion.dimension", "3")
    user.choose("undo")
    track = user.find("fusion.factors.0.cov.slider").track
    track.setFocus()
    user.window.findChild(QAction, "redo").trigger()
    assert not track.isVisible()
    assert not track.hasFocus()


def test_a_button_acts_on_the_value_that_is_being_typed(user):
    user.click("fusion.factors.1.cov")
    user.type("9")
    user.click(user.find("field").buttons["real"])
    assert (user.scene.fusion.field, user.text("fusion.variance")) == ("real", "0.9")


def test_a_press_that_ends_a_typed_size_drags_an_entry_that_is_left(open_window):
    user = open_window(Scene("matrix_normal").set("matrix_normal.n", 3))
    hands = Hands(user.window)
    user.click_cell("matrix_normal.V", 2, 2)
    hands.click(user.find("matrix_normal.n").lineEdit())
    hands.keys("Ctrl+A")
    hands.type("1")
    hands.point_at(user.find("matrix_normal.V.range.real").track)
    hands.press()
    user.settle()
    hands.move_to(hands.pointer + QPoint(30, 0))
    hands.release()
    user.settle()
    assert user.scene.matrix_normal.V.shape == (1, 1)
    assert user.scene.matrix_normal.V.values.item() > 4


def test_escape_and_undo_take_back_half_a_number_in_a_stepper_first(user):
    user.choose("lmmse-qam")
    for ending in "Escape", "Ctrl+Z":
        user.find("seed").setFocus()
        user.keys("Ctrl+A")
        user.type("12")
        user.keys(ending)
        assert user.text("seed") == "0"
        assert (user.scene.workspace, user.scene.seed) == ("lmmse", 0)
    user.keys("Ctrl+Z")
    assert user.scene == Scene()
