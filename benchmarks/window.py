"""The real window, driven by real events, for the benchmarks that time it."""

import itertools
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QEvent, QPointF, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QProgressBar

from gausslab.app.startup import application, load_for_good
from gausslab.app.window import MainWindow
from gausslab.model.scene import Scene
from tests.gestures import User

_HOME = tempfile.TemporaryDirectory()
os.environ["GAUSSLAB_HOME"] = _HOME.name  # the user's preferences play no part


@cache
def start_qt() -> QApplication:
    """Off screen, unless QT_QPA_PLATFORM names a platform."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(lambda *_: None)
    load_for_good()
    return application()


@contextmanager
def window_on(scene: Scene, size: tuple[int, int] = (1280, 720)) -> Iterator[User]:
    start_qt()
    window = MainWindow(scene)
    window.resize(*size)
    user = User(window)
    window.stage.settle()
    user.settle()
    try:
        yield user
    finally:
        window.document.cancel()
        window.document.undo_stack.setClean()
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def dragging(
    user: User, plot_name: str, start: tuple[float, float], *, reach: float = 40
) -> Callable[[], None]:
    """Press at the data point `start`. Each call moves the mouse, and returns once all is painted."""
    plot = user.find(plot_name)
    viewport, origin = plot.viewport(), plot.mapping.pixel(*start)
    offsets = itertools.cycle([reach * k / 20 for k in (*range(1, 20), *range(20, 0, -1))])
    user.mouse(viewport, QEvent.Type.MouseButtonPress, origin)
    if not plot.dragging:
        raise RuntimeError(f"{plot_name} has no handle at {start}")

    def frame() -> None:
        step = next(offsets)
        user.mouse(viewport, QEvent.Type.MouseMove, origin + QPointF(step, -step / 2))
        user.settle()

    return frame


def rest(user: User) -> None:
    """What a lull of a second or two lets the window do."""
    while user.window.stage.do_chore():
        user.settle()
    user.window.stage.settle()
    user.settle()


def longest_block(
    user: User, action: Callable[[], object], *, seconds: float = 0.0, unannounced: bool = False
) -> float:
    """The longest time for which the event loop stood still, from `action` until all work is drawn.

    It is watched for at least so many `seconds`. With `unannounced`, only while no progress is on show.
    """
    window, bar = user.window, user.window.findChild(QProgressBar, "progress")
    ticks = [(time.perf_counter(), False)]
    clock = QTimer(interval=1)
    clock.timeout.connect(lambda: ticks.append((time.perf_counter(), unannounced and bar.isVisible())))
    clock.start()
    action()
    idle_rounds = 0
    while idle_rounds < 5 or time.perf_counter() < ticks[0][0] + seconds:
        QApplication.processEvents()
        time.sleep(0.001)
        idle_rounds = 0 if window.background.running or window.stage.is_behind else idle_rounds + 1
    clock.stop()
    return max(end - start for (start, shown), (end, _) in itertools.pairwise(ticks) if not shown)
