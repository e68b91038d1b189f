"""The definiteness workspace: from an edit to the painted window, and how long a huge matrix blocks it."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gausslab.model.arrays import Array
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene
from gausslab.model.scene.definiteness import DefinitenessScene
from gausslab.views.editor.grid import Grid
from tests.gestures import User

from .timing import Row, side_by_side
from .window import longest_block, window_on

_EDITOR = "definiteness.matrix"


def _correlations(size: int) -> Array:
    loadings = np.random.default_rng(size).standard_normal((size, 3))
    loadings /= np.sqrt((loadings**2).sum(axis=1, keepdims=True) + 1)
    values = loadings @ loadings.T
    np.fill_diagonal(values, 1)
    return values


def _scene(values: Array) -> Scene:
    return Scene("definiteness", definiteness=DefinitenessScene(matrix=Matrix(values), entry=(1, 2)))


def _start_typing(user: User, text: str) -> None:
    grid = user.find(_EDITOR, Grid)
    grid.setFocus()
    grid.select(1, 2)
    for character in text:
        QTest.keyClicks(QApplication.focusWidget(), character)


def _press(key: Qt.Key, modifier: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> Callable[[], None]:
    return lambda: QTest.keyClick(QApplication.focusWidget(), key, modifier)


def _edit(size: int) -> Row:
    """Each edit types into a cell and presses Enter; it breaks the matrix and mends it in turn."""
    values = _correlations(size)
    texts = itertools.cycle([f"{-np.sign(values[1, 2]):.0f}", f"{values[1, 2]:.1f}"])
    with window_on(_scene(values)) as user:
        verdicts = set()

        def edit() -> None:
            _start_typing(user, next(texts))
            _press(Qt.Key.Key_Return)()
            user.settle()
            verdicts.add(user.text("definiteness.verdict"))

        def peer() -> None:
            np.linalg.eigh(values)
            user.window.grab()  # paints every widget once, which repaint() does not

        ours, theirs = side_by_side(edit, peer, seconds=3)
    if len(verdicts) != 2:
        raise RuntimeError(f"the edits gave the verdicts {verdicts}")
    return Row(f"an edit, n = {size}", ours, "one eigh and one repaint", theirs, within=5)


def _blocking(size: int) -> Iterator[Row]:
    control = Qt.KeyboardModifier.ControlModifier
    with window_on(_scene(_correlations(size))) as user:
        _start_typing(user, "0.99")
        actions = {
            "an edit": _press(Qt.Key.Key_Return),
            "previewing a repair": lambda: user.find("definiteness.repair.entry").click(),
            "discarding it": lambda: user.find("definiteness.discard").click(),
            "selecting an entry": _press(Qt.Key.Key_Right),
            "selecting all": _press(Qt.Key.Key_A, control),
            "locking all": user.find("definiteness.lock").click,
            "undoing the lock": user.window.document.undo_stack.undo,
            "undoing the edit": user.window.document.undo_stack.undo,
            "turning complex": user.find("field").buttons["complex"].click,
            "turning real": user.find("field").buttons["real"].click,
            "a copy of everything": user.find("definiteness.copy").click,
            "a paste of everything": user.find("definiteness.paste").click,
        }
        for name, action in actions.items():
            yield Row(f"longest block after {name}, n = {size:,}", longest_block(user, action), limit=0.1)


def measure() -> Iterator[Row]:
    yield _edit(100)
    yield _edit(30)
    yield from _blocking(1500)
