import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QTableView,
    QWidget,
)

from gausslab.model.scene import WORKSPACES, Scene
from gausslab.views.formula import Formula
from tests.gestures import pixels

VARIANCE = "fusion.factors.1.cov"


def variance(user):
    return user.scene.get(VARIANCE).values.item()


def steps(user):
    return user.window.document.undo_stack.count()


def test_typing_previews_and_escape_drops_it(user):
    user.click(VARIANCE)
    user.type("9")
    assert user.text("fusion.variance") == "0.9"
    user.keys("Escape")
    assert (user.text(VARIANCE), user.text("fusion.variance"), steps(user)) == ("4", "0.8", 0)


def test_rounded_text_is_never_written_back(user):
    user.enter(VARIANCE, "1/3")
    user.keys("Tab")
    assert user.text(VARIANCE) == "0.333333"
    user.click(VARIANCE)
    user.keys("Return", "Tab")
    assert (variance(user), steps(user)) == (1 / 3, 1)


@pytest.mark.parametrize(("text", "cause"), [("4x", "not a number"), ("2+1j", "real number")])
def test_bad_text_stays_with_its_reason_and_changes_nothing(user, text, cause):
    user.enter(VARIANCE, text)
    assert cause in user.text("fusion.factors.1.problem")
    assert (user.text(VARIANCE), variance(user), steps(user)) == (text, 4, 0)
    user.keys("Escape")
    assert not user.sees("fusion.factors.1.problem")


def slide(user, release):
    track = user.find(f"{VARIANCE}.slider").track
    start = QPointF(9 + (track.width() - 18) * track.value() / track.maximum(), track.height() / 2)
    user.drag_pixels(track, start, start - QPointF(20, 0), start - QPointF(60, 0), release=release)
    return track


def test_a_slider_drag_is_one_step(user):
    slide(user, release=True)
    assert variance(user) < 1
    assert (user.number(VARIANCE), steps(user)) == (variance(user), 1)


def test_escape_cancels_a_slider_drag(user):
    track = slide(user, release=False)
    assert variance(user) < 1
    user.keys("Escape")
    user.release(track)
    assert (variance(user), steps(user)) == (4, 0)


def test_arrow_keys_on_a_slider_merge_into_one_step(user):
    user.find(f"{VARIANCE}.slider").track.setFocus()
    user.keys("Right", "Right", "Right")
    assert variance(user) > 4.5
    assert steps(user) == 1


def test_a_slider_sweeps_until_a_key(user, qtbot):
    user.click(user.find(f"{VARIANCE}.slider").play)
    qtbot.waitUntil(lambda: variance(user) > 4.2)
    user.keys("Space")
    assert not user.find(f"{VARIANCE}.slider").held
    assert user.window.document.committed.get(VARIANCE).values.item() > 4.2


def test_a_formula_follows_the_theme(user):
    formula = user.find("fusion.formula1", Formula)
    formula.finish()
    assert pixels(formula).min() < 60
    user.choose("colours.dark")
    formula.finish()
    assert pixels(formula).max() > 200


@pytest.mark.parametrize("workspace", WORKSPACES)
def test_every_control_has_an_accessible_name(user, workspace):
    user.choose(f"workspace.{workspace}")
    kinds = QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QTableView
    controls = [
        widget
        for widget in user.window.stage.workspace.findChildren(QWidget)
        if isinstance(widget, kinds)
        and not isinstance(widget, QScrollBar)
        and not isinstance(widget.parent(), kinds)
    ]
    assert len(controls) > 5
    spoken = [w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()) for w in controls]
    assert [
        control for control, name in zip(controls, spoken, strict=True) if not name and control.isVisible()
    ] == []


@pytest.mark.parametrize("command", ["language.zh", "workspace.lmmse"])
def test_a_slider_that_vanishes_in_mid_drag_changes_nothing(user, command):
    track, before = user.find("fusion.factors.0.mean_real.slider").track, user.scene.fusion
    start = QPointF(9 + (track.width() - 18) * track.value() / 1000, track.height() / 2)
    user.drag_pixels(track, start, start + QPointF(40, 0), release=False)
    assert user.window.document.previewing
    user.choose(command)
    assert not user.window.document.previewing
    assert user.scene.fusion is before


def test_a_slow_paste_survives_a_change_of_language(open_window, monkeypatch):
    monkeypatch.setattr("gausslab.views.background._PATIENCE", 0)
    user = open_window(Scene(workspace="definiteness"))
    text = "\n".join(" ".join("1.000" if i == j else "0.001" for j in range(100)) for i in range(100))
    QApplication.clipboard().setText(text)
    user.find("definiteness.paste").click()
    user.window.findChild(QAction, "language.zh").trigger()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    user.settle()
    assert user.scene.definiteness.size == 100


def test_fields_built_for_an_excluded_factor_stay_hidden(user):
    user.click("fusion.factors.1.included")
    user.enter("fusion.dimension", "2")
    assert user.sees("fusion.factors.0.cov")
    assert not user.sees("fusion.factors.1.cov")


def test_a_count_past_its_limit_is_refused_and_not_cut_short(user):
    user.enter("fusion.dimension", "300")
    assert (user.scene.fusion.dimension, user.find("fusion.dimension").value()) == (1, 1)
    assert "300 is not from 1 to 256" in user.text("notice")


def test_typing_replaces_a_number_however_its_box_got_the_focus(user):
    user.find(VARIANCE).setFocus()
    user.type("2")
    user.keys("Return", "Ctrl+Z")
    user.click(VARIANCE)
    user.type("3")
    user.keys("Return")
    assert variance(user) == 3


def test_tab_goes_down_the_inputs_and_then_to_the_pictures(user):
    user.click("fusion.add")
    user.find("workspaces").setFocus()
    stops = []
    while "plane" not in stops and len(stops) < 60:
        user.keys("Tab")
        stops.append(user.window.focusWidget().objectName())
    wanted = [f"fusion.factors.{k}.{name}" for k in range(3) for name in ("mean", "cov")] + [
        "samples",
        "plane",
    ]
    assert [stop for stop in stops if stop in wanted] == wanted
