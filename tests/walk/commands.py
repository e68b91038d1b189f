"""Gestures on the window as a whole: menus, shortcuts, files, its size and its background work."""

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QTabBar

from gausslab.app.window import MainWindow
from gausslab.model.matrix import Matrix
from gausslab.model.scene import WORKSPACES, Scene

from .repertoire import gesture

_SIZES = (1280, 720), (1280, 720), (1024, 768), (1920, 1080), (900, 500), (200, 200)


def _run(walk, *names):
    """One of the menu commands whose names begin so: by its keys, if it has any."""
    actions = walk.window.findChildren(QAction)
    return _trigger(walk, [action for action in actions if action.objectName().startswith(names)])


def _trigger(walk, actions):
    if not (actions := [action for action in actions if action.isEnabled() and not action.isSeparator()]):
        return None
    action = walk.random.choice(actions)
    done = action.objectName() or action.text()
    if action.shortcuts():
        walk.hands.keys(action.shortcut())
    else:
        action.trigger()
    return done


def _leaves(menu):
    for action in menu.actions():
        yield from _leaves(action.menu()) if action.menu() else [action]


@gesture(2)
def pause(walk):
    """Long enough for some of the work that waits for a lull."""
    if walk.window.document.previewing:
        return None
    return str(sum(walk.window.stage.do_chore() for _ in range(walk.random.choice((1, 3, 20)))))


@gesture(0.7, 0.5)
def resize(walk):
    walk.window.resize(*(size := walk.random.choice(_SIZES)))
    return str(size)


@gesture(1.5, 3)
def switch_workspace(walk):
    if walk.hands.holding or walk.random.random() < 0.5 or not (tabs := walk.pick(QTabBar)):
        return _run(walk, "workspace.")
    index = walk.random.randrange(tabs.count())
    walk.hands.click(tabs, tabs.tabRect(index).center())
    return WORKSPACES[index]


@gesture(5, 10)
def undo_or_redo(walk):
    return _run(walk, walk.random.choice(("undo", "undo", "redo")))


@gesture(2, 2)
def open_example(walk):
    return _trigger(walk, _leaves(walk.window.menus.examples))


@gesture(0.8, 0.8)
def teach(walk):
    """Seldom a handout, which takes seconds."""
    menu = walk.window.menus.lessons
    for submenu in menu.findChildren(QMenu):
        submenu.aboutToShow.emit()
    handouts = walk.random.random() < 0.02
    return _trigger(walk, [each for each in _leaves(menu) if ("handout" in each.objectName()) == handouts])


@gesture(3, 2)
def step_through(walk):
    return _run(walk, walk.random.choice(("step.next", "step.next", "step.next", "step.back")))


@gesture(1, 1)
def use_view_menu(walk):
    return _trigger(walk, _leaves(walk.window.menus.view))


@gesture(0.2, 0.6)
def change_language(walk):
    return _run(walk, "language.")


@gesture(0.5, 0.3)
def copy(walk):
    return _run(walk, "copy")


@gesture(0.3, 0.3)
def use_file_menu(walk):
    walk.window.files.recent.aboutToShow.emit()
    menus = walk.window.menus
    actions = [*_leaves(menus.file), *_leaves(menus.help)]
    return _trigger(walk, [action for action in actions if action.objectName() != "quit"])


@gesture(0.15)
def save_and_reopen(walk):
    keeper = walk.window.files.keeper
    walk.hands.keys("Ctrl+S")
    walk.settle()
    if keeper.path is None or keeper.modified:  # a dialog was cancelled
        return "not saved"
    saved = walk.window.document.own
    keeper.open(keeper.path)
    walk.settle()
    for before, after in zip(saved.matrices(), walk.window.document.own.matrices(), strict=True):
        assert before.same_as(after), "a matrix changed on its way through a file"
    return keeper.path.name


@gesture(60)
def cancel_or_resume(walk):
    if walk.user.sees("cancel") and walk.random.random() < 0.3:
        done = walk.user.text("cancel")
        walk.hands.click(walk.user.find("cancel"))
        return done
    return None


@gesture(0.08)
def close_a_busy_window(walk):
    """A second one, so that the first keeps its history."""
    values = np.random.default_rng(walk.random.getrandbits(32)).normal(size=(400, 400))
    window = MainWindow(Scene(workspace="definiteness").set("definiteness.matrix", Matrix(values + values.T)))
    window.show()
    QApplication.processEvents()
    window.close()
    return ""
