"""The V⊗U table, from an edit or a pan to the painted window."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from benchmarks.peers import pg_heatmap
from benchmarks.timing import Row, side_by_side
from benchmarks.window import longest_block, window_on
from gausslab.model.kronecker import exponential_correlation
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene, setting
from gausslab.model.scene.matrix_normal import MatrixNormalScene
from tests.gestures import User

_TABLE = "matrix_normal.table"


def _scene(side: int, is_complex: bool) -> Scene:
    turn = np.exp(0.4j) if is_complex else 1
    U, V = exponential_correlation(side, 0.95 * turn), 2 * exponential_correlation(side, -0.9 * turn)
    M = np.zeros((side, side))
    part = MatrixNormalScene("complex" if is_complex else "real", Matrix(M), Matrix(U), Matrix(V))
    return Scene("matrix_normal", matrix_normal=part)


def _edit(side: int, is_complex: bool, *, text: bool, target: float, zoomed: bool = False) -> Row:
    """All of U is replaced, so every number changes. Its verdict, the samples and the draw all follow."""
    scene, edits = _scene(side, is_complex), count(1)
    U, V = scene.matrix_normal.U, scene.matrix_normal.V

    def edited() -> Matrix:
        return U.with_values(U.values * (1 + 0.0137 * (next(edits) % 997)))

    with window_on(scene) as user:
        if zoomed:
            user.find(_TABLE).reveal(side, side, readable=True)

        def ours() -> None:
            user.window.document.commit("edit", setting("matrix_normal.U", edited()))
            user.settle()

        plot, frame = pg_heatmap(U.values, V.values, text)
        plot.show()
        QApplication.processEvents()
        # Long turns: the first frame of each pays for a second paint that the peer has queued.
        times = side_by_side(ours, lambda: frame(edited().values, V.values), seconds=7)
        plot.close()
    case = f"edit, mn = {side**2:,}, {'complex' if is_complex else 'real'}{', zoomed to numbers' * zoomed}"
    return Row(case, times[0], f"pyqtgraph {'with' if text else 'without'} text", times[1], faster=target)


def _panning(user: User, zoom: float) -> Callable[[], None]:
    table = user.find(_TABLE)
    table.fit()
    table.zoom(zoom, middle := QPointF(table.rect().center()))
    places = cycle([middle + QPointF(3, 2) * k for k in (*range(5, 25), *range(25, 5, -1))])
    user.mouse(table, QEvent.Type.MouseButtonPress, middle)

    def pan() -> None:
        user.mouse(table, QEvent.Type.MouseMove, next(places))
        user.settle()

    return pan


def _peak_memory(side: int, zooms: tuple[float, ...]) -> int:
    """From the first scene to the last pan."""
    tracemalloc.start()
    with window_on(_scene(side, True)) as user:
        for zoom in zooms:
            _panning(user, zoom)()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure() -> Iterator[Row]:
    for is_complex in (False, True):
        yield _edit(8, is_complex, text=True, target=25)
        yield _edit(64, is_complex, text=False, target=10)
    yield _edit(8, True, text=True, target=25, zoomed=True)

    zooms = 1.5, 20, 120, 1000, 3500, 8000
    extra = _peak_memory(256, zooms) - _peak_memory(4, zooms)
    yield Row("memory at mn = 65,536, beyond that at mn = 16", extra, limit=50e6, unit="B")
    with window_on(_scene(4, True)) as small, window_on(_scene(256, True)) as large:
        for zoom in zooms:
            ours, theirs = side_by_side(_panning(large, zoom), _panning(small, 1.6), seconds=0.6)
            case = f"pan, mn = 65,536, {len(large.find(_TABLE).visible_range()[0]):,} rows in view"
            yield Row(case, ours, "mn = 16", theirs, within=3)
        large.release(large.find(_TABLE))
        large.find(_TABLE).fit()
        document = large.window.document
        for case, path, value in (
            ("a new 256×256 U", "U_preset.kind", "high"),
            ("a new scale", "scale", 3.0),
            *(
                (f"unfolding {panel}", "panel", panel)
                for panel in ("lines", "construction", "density", "separability")
            ),
        ):
            change = partial(document.commit, case, setting(f"matrix_normal.{path}", value))
            yield Row(f"longest block, mn = 65,536, {case}", longest_block(large, change), limit=0.1)
