"""What the window remembers, how it first opens, and its list of keys."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QTextBrowser

from gausslab.app.appearance import Appearance
from gausslab.app.window import MainWindow
from gausslab.model.scene import Scene
from gausslab.views import theme


def test_the_next_window_has_the_size_of_the_last_but_is_not_presenting(open_window):
    user = open_window(Scene("definiteness"))
    user.window.resize(790, 640)  # within the nominal screen, since Qt shrinks what is not
    user.settle()
    size = user.window.size()
    user.keys("F5")
    user.window.close()
    window = open_window(Scene("definiteness")).window
    assert not window.isFullScreen()
    assert not theme.current().presenting
    assert window.size() == size


@pytest.mark.parametrize(("room", "fills"), [((1280, 720), True), ((1366, 728), True), ((1920, 1040), False)])
def test_a_screen_with_no_room_for_the_title_bar_is_filled(open_window, monkeypatch, room, fills):
    screen = type("Screen", (), {"availableSize": lambda _: QSize(*room)})()
    with monkeypatch.context() as patch:
        patch.setattr(QApplication, "platformName", lambda: "xcb")
        patch.setattr(MainWindow, "screen", lambda _: screen)
        window = MainWindow(Scene())
    assert window.isMaximized() == fills
    assert window.height() + 30 < room[1]


def test_the_colours_are_remembered(user):
    user.choose("colours.dark")
    theme.use(theme.Theme())
    Appearance().deleteLater()
    assert theme.current().dark


def test_help_lists_every_key_and_no_two_commands_share_one(user):
    user.keys("F1")
    lines = user.find("shortcut_list").findChild(QTextBrowser).toPlainText().splitlines()
    commands = [action for action in user.window.findChildren(QAction) if action.shortcuts()]
    keys = [key.toString() for action in commands for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 20
    for action in commands:
        assert action.shortcut().toString(QKeySequence.SequenceFormat.NativeText) in lines
