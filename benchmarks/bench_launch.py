"""Launching, and the commands: from a new process to its result."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from .timing import Row, run_python, side_by_side
from .window import start_qt

# Each program ends as soon as its window has been painted.
_STOP_WHEN_PAINTED = """
import os
from PySide6.QtWidgets import QApplication
def stop(*_):
    window = next(each for each in QApplication.topLevelWidgets() if each.isVisible())
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)
QApplication.exec = stop
"""
_OURS = _STOP_WHEN_PAINTED + "from gausslab.app.cli import main; main([])"
_EMPTY = (
    _STOP_WHEN_PAINTED + "import pyqtgraph as pg; qt = pg.mkQApp(); w = pg.PlotWidget(); w.show(); stop()"
)


def measure() -> Iterator[Row]:
    start_qt()
    ours, empty = side_by_side(partial(run_python, "-c", _OURS), partial(run_python, "-c", _EMPTY), rounds=9)
    yield Row("launch to a painted window", ours, "an empty pyqtgraph window", empty, within=1.8)
    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, tuple[str | Path, ...]] = {"`gausslab examples`": ("examples",)}
        for size in (30, 500):
            noise = np.triu(np.random.default_rng(size).uniform(-1, 1, (size, size)), 1) / size**0.4
            np.savetxt(file := Path(folder, f"{size}.csv"), np.eye(size) + noise + noise.T, "%.4f", ",")
            commands[f"`gausslab check`, n = {size}"] = "check", file
            commands[f"`gausslab repair`, n = {size}"] = "repair", file, "-o", Path(folder, "mended.csv")
        commands["`gausslab export`, a PNG"] = "export", "fusion-scalar", "-o", Path(folder, "figure.png")
        commands["`gausslab export`, a handout"] = (
            "export",
            "lesson-product",
            "-o",
            Path(folder, "handout.pdf"),
        )
        for case, arguments in commands.items():
            yield Row(case, side_by_side(partial(run_python, "main.py", *arguments), seconds=0, rounds=2)[0])
