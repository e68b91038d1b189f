"""Everyday gestures: from the event to the painted window, background work included."""

import itertools
import time
from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPointF, QTimer
from PySide6.QtGui import QGuiApplication

from gausslab.model import format_matrix
from gausslab.model.matrix import Matrix
from gausslab.model.scene import WORKSPACES, Scene
from gausslab.model.scene.examples import EXAMPLES
from gausslab.views.header import TITLES
from gausslab.views.plot import Marker
from tests.gestures import User

from .timing import Row, side_by_side
from .window import dragging, longest_block, rest, window_on

_EDITORS = {
    "fusion": "fusion.factors.0.cov",
    "lmmse": "lmmse.prior_cov",
    "matrix_normal": "matrix_normal.U",
    "definiteness": "definiteness.matrix",
}


def _median(action: Callable[[], object]) -> float:
    return side_by_side(action, seconds=0.3, rounds=3)[0]


def _in_turn(action: Callable[..., object], *values: object) -> Callable[[], object]:
    turns = itertools.cycle(values)
    return lambda: action(next(turns))


def _covariance(size: int, seed: int) -> str:
    samples = np.random.default_rng(seed).standard_normal((size, 3 * size))
    return format_matrix(Matrix(np.cov(samples)), "excel")


def _idle(seconds: int) -> float:
    """After two more seconds, in which a last lull may come."""
    loop = QEventLoop()
    for span in 2, seconds:
        QTimer.singleShot(1000 * span, loop.quit)
        start = time.process_time()
        loop.exec()
    return time.process_time() - start


def _window(user: User) -> Iterator[Row]:
    rest(user)
    yield Row("processor time in five idle seconds", _idle(5))
    for name in WORKSPACES[1:]:
        start = time.perf_counter()
        user.choose(f"workspace.{name}")
        yield Row(f"first switch to {TITLES[name]}, after a lull", time.perf_counter() - start)
    yield Row(
        "switch workspace", _median(_in_turn(user.choose, *(f"workspace.{name}" for name in WORKSPACES)))
    )
    user.choose("workspace.fusion")
    plot = user.find("plane")
    yield Row(
        "zoom", _median(_in_turn(lambda turn: user.wheel(plot.viewport(), plot.rect().center(), turn), 1, -1))
    )

    def resize(size: tuple[int, int]) -> None:
        user.window.resize(*size)
        user.settle()

    yield Row("resize", _median(_in_turn(resize, (1900, 1050), (1280, 720))))
    yield Row("change of theme", _median(_in_turn(user.choose, "colours.dark", "colours.light")))
    yield Row("change of language", _median(_in_turn(user.choose, "language.zh", "language.en")))
    user.choose("colours.light")
    user.choose("language.en")
    user.choose("lesson-product")
    yield Row("lesson step", _median(_in_turn(user.keys, *["PgDown"] * 4, *["PgUp"] * 4)))


def _drags() -> Iterator[Row]:
    for example, case in (
        ("fusion-line", "a mean on a line"),
        ("fusion-ellipses", "an axis handle"),
        ("fusion-vector", "a mean in three linked views"),
    ):
        with window_on(EXAMPLES[example].apply(Scene())) as user:
            markers = [mark for mark in user.find("plane").marks if isinstance(mark, Marker)]
            yield Row(f"drag {case}", _median(dragging(user, "plane", tuple(markers[0].point))))
    with window_on(Scene()) as user:
        track = user.find("fusion.factors.0.cov.slider").track
        middle = QPointF(track.rect().center())
        user.mouse(track, QEvent.Type.MouseButtonPress, middle)

        def slide(offset: int) -> None:
            user.mouse(track, QEvent.Type.MouseMove, middle + QPointF(offset, 0))
            user.settle()

        yield Row("drag a slider", _median(_in_turn(slide, *range(-30, 30, 3))))
    with window_on(Scene(samples=10_000_000)) as user:
        frame, plot = dragging(user, "plane", (5.46, -1)), user.find("plane")

        def in_full() -> None:
            frame()
            while not plot.complete:
                user.settle()

        yield Row("drag a rim, 3 × 10⁷ samples, until all are painted", _median(in_full))


def _editing(workspace: str, size: int) -> Iterator[Row]:
    editor, where = _EDITORS[workspace], f"{TITLES[workspace]}, {size}×{size}"
    with window_on(EXAMPLES["fusion-ellipses"].apply(Scene()).set("workspace", workspace)) as user:
        texts = [_covariance(size, seed) for seed in (1, 2)]
        yield Row(f"paste, {where}", _median(_in_turn(lambda text: user.paste(editor, text), *texts)))

        def enter(digit: str) -> None:
            user.type(digit)
            user.keys("Return")
            user.find(editor).select(0, 0)

        yield Row(f"type in a cell, {where}", _median(_in_turn(enter, "3", "4")))
        if size > 100:
            QGuiApplication.clipboard().setText(texts[0])
            block = longest_block(user, user.find(editor).paste_asked.emit)
            yield Row(f"longest block after a paste, {where}", block, limit=0.1)


def measure() -> Iterator[Row]:
    with window_on(Scene()) as user:
        yield from _window(user)
    yield from _drags()
    for workspace, size in itertools.product(WORKSPACES, (7, 200)):
        yield from _editing(workspace, size)
