"""Workspaces are made in steps and ahead of time, which must never show."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from gausslab.model.matrix import Matrix
from gausslab.model.scene import WORKSPACES, Scene, setting
from gausslab.model.scene.examples import EXAMPLES
from gausslab.views import theme
from gausslab.views.workspace import Workspace
from tests.gestures import pixels
from tests.walk.hands import Hands


def rest(user):
    while user.window.stage.do_chore():
        user.settle()


def picture(user):
    user.window.stage.settle()
    user.settle()
    return pixels(user.window.stage.workspace)


@pytest.mark.parametrize("name", WORKSPACES[1:])
def test_a_workspace_made_in_a_lull_and_another_theme_looks_like_a_new_one(open_window, name):
    user = open_window()
    rest(user)
    user.choose("colours.dark")
    user.choose(f"workspace.{name}")
    assert (picture(user) != picture(open_window(Scene(name)))).any(axis=2).mean() < 1e-3


def test_a_lull_comes_by_itself_and_starts_none_of_the_users_work(open_window, qtbot):
    user = open_window(Scene().set("definiteness.matrix", Matrix(np.eye(900))))
    begun = []
    user.window.background.changed.connect(lambda: begun.extend(user.window.background.running))
    qtbot.waitUntil(lambda: len(user.window.findChildren(Workspace)) == len(WORKSPACES), timeout=20_000)
    rest(user)
    assert not begun
    assert user.sees("plane")
    assert not user.window.document.undo_stack.count()


def test_every_workspace_is_fitted_to_a_scene_that_was_opened(user):
    user.choose("workspace.lmmse")
    fitted = (plot := user.find("lmmse.x_space")).mapping.bounds
    user.wheel(plot.viewport(), plot.rect().center(), 5)
    user.choose("workspace.fusion")
    user.choose("new")
    user.choose("workspace.lmmse")
    assert plot.mapping.bounds == pytest.approx(fitted, abs=0.05)


@pytest.mark.parametrize("commands", [("presenter", "presenter"), ("language.zh", "language.en")])
@pytest.mark.parametrize("dimension", [1, 20])  # the larger is worked out in the background
def test_a_zoom_outlives_presenting_and_another_language(open_window, commands, dimension):
    user = open_window(Scene("matrix_normal").set("matrix_normal.m", 30).set("fusion.dimension", dimension))
    user.choose("zoom_in")
    cells = user.find("matrix_normal.table").visible_range()
    assert cells != (range(60), range(60))
    user.choose("workspace.fusion")
    fitted = (plot := user.find("plane")).mapping.bounds
    user.wheel(plot.viewport(), QPoint(120, 90), 9)
    left, right, bottom, top = zoomed = plot.mapping.bounds
    user.choose(commands[0])
    shown = user.find("plane").mapping.bounds
    assert shown[0] + shown[1] == pytest.approx(left + right)
    assert shown[2] + shown[3] == pytest.approx(bottom + top)
    user.choose(commands[1])
    user.window.resize(1280, 720)  # it was shrunk to the nominal screen
    user.settle()
    assert user.find("plane").mapping.bounds == pytest.approx(zoomed, abs=0.02)
    user.choose("fit")
    assert user.find("plane").mapping.bounds == pytest.approx(fitted, abs=0.05)
    user.choose("workspace.matrix_normal")
    assert user.find("matrix_normal.table").visible_range() == cells


def test_a_workspace_on_its_way_out_takes_no_input(user):
    hands, box = Hands(user.window), user.find("fusion.factors.0.mean")
    hands.click(box)
    user.window.document.reset(EXAMPLES["lmmse-scalar"].apply(Scene()))
    assert box.isVisible()
    assert not box.hasFocus()
    assert user.window.childAt(box.mapTo(user.window, QPoint(5, 5))) is user.window.stage


def test_switching_gives_the_focus_only_to_what_had_it_before(user):
    user.find("plane").setFocus()
    user.keys("Ctrl+2")
    assert QApplication.focusWidget() is user.window.stage
    user.keys("Ctrl+1")
    assert user.find("plane").hasFocus()


def test_discarded_workspaces_are_deleted(user):
    for language in ["zh", "en"] * 2:
        user.choose(f"language.{language}")
    assert len(user.window.findChildren(Workspace)) < 4
    rest(user)
    assert len(user.window.findChildren(Workspace)) == len(WORKSPACES)


def test_a_dialog_follows_the_theme(user):
    user.window.findChild(QAction, "shortcuts").trigger()
    dialog = user.find("shortcut_list", QDialog)
    assert theme.Theme().hex("line") in dialog.styleSheet()
    user.choose("colours.dark")
    assert theme.Theme(dark=True).hex("line") in dialog.styleSheet()


def test_an_idle_lesson_falls_silent(user, qtbot):
    class Listener(QObject):
        heard = 0

        def eventFilter(self, watched, event):
            self.heard += event.type() in (QEvent.Type.Timer, QEvent.Type.Paint)
            return False

    def is_silent():
        listener.heard = 0
        QTest.qWait(300)
        return not listener.heard

    user.choose("lesson-product")
    assert user.sees("spotlight")
    rest(user)
    QApplication.instance().installEventFilter(listener := Listener())
    try:
        qtbot.waitUntil(is_silent, timeout=20_000)
    finally:
        QApplication.instance().removeEventFilter(listener)


def test_tab_just_after_a_switch_enters_the_new_workspace(user):
    user.window.findChild(QAction, "workspace.lmmse").trigger()
    user.window.stage.catch_up()
    Hands(user.window).keys(*["Tab"] * 6)
    assert user.window.stage.workspace.isAncestorOf(QApplication.focusWidget())


def test_a_number_that_a_switch_ends_reaches_the_next_workspace(user):
    user.choose("lmmse-qam")
    user.find("seed").setFocus()  # it will have the focus again, and lose it as its panel closes
    tabs = user.find("workspaces")
    user.click(tabs, tabs.tabRect(0).center())
    user.window.document.navigate(setting("lmmse.panel", "estimate"))
    user.find("seed").setFocus()
    user.keys("Ctrl+A")
    user.type("7")
    user.click(tabs, tabs.tabRect(1).center())
    assert user.find("seed").value() == user.scene.seed == 7
