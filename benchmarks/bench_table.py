"""The V⊗U table alone, from new factors or a pan to the painted widget."""

import os
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import count, cycle

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.peers import SIZE, pg_heatmap
from benchmarks.timing import Row, side_by_side
from gausslab.model.arrays import Array
from gausslab.model.kronecker import exponential_correlation
from gausslab.views.table import DenseSource, HeatTable, KroneckerSource


def _factors(side: int, is_complex: bool) -> tuple[Array, Array]:
    turn = np.exp(0.4j) if is_complex else 1
    return exponential_correlation(side, 0.95 * turn), 2 * exponential_correlation(side, -0.9 * turn)


def _shown(widget: QWidget) -> None:
    widget.resize(*SIZE)
    widget.show()
    QApplication.processEvents()


def _table(U: Array, V: Array) -> HeatTable:
    table = HeatTable("table")
    table.set_source(KroneckerSource(U, V))
    table.set_display("both")
    _shown(table)
    return table


def _edit(side: int, is_complex: bool, *, text: bool, target: float, zoomed: bool = False) -> Row:
    U, V = _factors(side, is_complex)
    table, edits = _table(U, V), count()
    if zoomed:
        table.reveal(side, side, readable=True)
    plot, frame = pg_heatmap(U, V, text)
    _shown(plot)

    def edited() -> Array:
        return U * (1 + 0.0137 * (next(edits) % 997))  # every number changes, so no cached text helps

    def ours() -> None:
        table.set_source(KroneckerSource(edited(), V))
        table.repaint()

    times = side_by_side(ours, lambda: frame(edited(), V), seconds=1, rounds=3)
    table.close()
    plot.close()
    case = f"edit, mn = {side**2:,}, {'complex' if is_complex else 'real'}{', zoomed to numbers' * zoomed}"
    return Row(case, times[0], f"pyqtgraph {'with' if text else 'without'} text", times[1], faster=target)


def _panning(table: HeatTable, zoom: float) -> Callable[[], None]:
    table.fit()
    table.zoom(zoom)
    shifts = cycle([QPointF(-7, -5)] * 30 + [QPointF(7, 5)] * 30)

    def pan() -> None:
        table.pan(next(shifts))
        table.repaint()

    return pan


def measure() -> Iterator[Row]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QApplication.instance() or QApplication([])
    for is_complex in (False, True):
        yield _edit(8, is_complex, text=True, target=25)
        yield _edit(64, is_complex, text=False, target=10)
    yield _edit(8, True, text=True, target=25, zoomed=True)

    small = _table(*_factors(4, True))
    tracemalloc.start()
    large = _table(*_factors(256, True))
    zooms = 1.5, 20, 120, 1000, 3500, 8000
    for zoom in zooms:
        _panning(large, zoom)()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    for zoom in zooms:
        ours, theirs = side_by_side(_panning(large, zoom), _panning(small, 1.2), seconds=0.8)
        case = f"pan, mn = 65,536, {len(large.visible_range()[0]):,} rows in view"
        yield Row(case, ours, "mn = 16", theirs, within=3)
    yield Row("peak memory, mn = 65,536", peak, limit=50e6, unit="B")

    for size in (100, 4096):
        values = np.random.default_rng(0).standard_normal((size, size))

        def replace_all(values: Array = values) -> None:
            large.set_source(DenseSource(values))
            large.repaint()

        yield Row(f"new dense {size:,}×{size:,} matrix", side_by_side(replace_all, seconds=0.5, rounds=3)[0])
    yield Row("pan, dense 4,096×4,096", side_by_side(_panning(large, 1.5), seconds=0.5)[0])
    small.close()
    large.close()
