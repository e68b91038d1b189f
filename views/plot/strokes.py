"""Lines that are quick to draw, however wide they are and however far they reach."""

import math
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen, QPolygonF

from ...model.arrays import Array
from .. import theme
from ..ink import Ink

FAR = 1e4  # pixels. Qt takes seconds to dash a line that reaches much further
_WIDEST_BUNDLE = 3.6  # device pixels
_SPARE = QMarginsF(5, 5, 5, 5)  # beyond a plot's area, but within its widget


def polygon(pixels: Array) -> QPolygonF:
    result: QPolygonF = create_qpolygonf(len(pixels))
    if len(pixels):
        ndarray_from_qpolygonf(result)[:] = pixels
    return result


def stroke(
    painter: QPainter, pixels: Array, ink: Ink, width: float, area: QRectF, ratio: float | None
) -> None:
    """A line through (count, 2) pixels, which NaN breaks. `ratio` is the screen's, or None in an export."""
    if not np.abs(pixels).max(initial=0) < FAR:
        painter.setPen(ink.pen(width))
        painter.drawLines([QLineF(*line) for line in _clipped(pixels, area).tolist()])
        return
    pen, offsets = _bundle(ink, width, ratio, theme.current())
    painter.setPen(pen)
    # Qt cuts each hairline at another place on the window's edge, which puts their dashes out of step.
    may_blur = len(offsets) > 1 and ink.dashes != "solid"
    line = polygon(pixels)
    is_whole = not may_blur or (area + _SPARE).contains(line.boundingRect())
    for part in [line] if is_whole else map(polygon, _joined(_clipped(pixels, area))):
        for offset in offsets:
            painter.drawPolyline(part.translated(offset))


@lru_cache(128)
def _bundle(ink: Ink, width: float, ratio: float | None, look: theme.Theme) -> tuple[QPen, list[QPointF]]:
    """Hairlines that together look like one wider line. Qt draws a hairline some twenty times faster."""
    pen = ink.pen(width)
    if ratio is None or (thickness := pen.widthF() * ratio) > _WIDEST_BUNDLE:
        return pen, [QPointF()]
    if ink.dashes in ("dashed", "dotted"):
        pen.setDashPattern([length * max(thickness, 1.5) for length in pen.dashPattern()])
    pen.setWidth(0)
    if thickness < 1.1:
        return pen, [QPointF()]
    radius = (thickness - 1) / 2
    count = max(2, math.ceil(6 * radius + 0.5))
    turns = [math.tau * k / count + math.pi / 4 for k in range(count)]
    ring = [QPointF(math.cos(turn), math.sin(turn)) * radius / ratio for turn in turns]
    return pen, [*ring, QPointF()] if radius > 0.6 else ring


def _clipped(pixels: Array, area: QRectF) -> Array:
    """The parts of the segments that lie near `area`, as rows (x₁, y₁, x₂, y₂) (Liang–Barsky)."""
    area = area + _SPARE
    start, step = pixels[:-1], np.diff(pixels, axis=0)
    with np.errstate(all="ignore"):
        low, high = ((np.array(c.toTuple()) - start) / step for c in (area.topLeft(), area.bottomRight()))
        enter = np.minimum(low, high).max(axis=1, initial=0)[:, None]
        leave = np.maximum(low, high).min(axis=1, initial=1)[:, None]
        lines: Array = np.hstack([start + enter * step, start + leave * step])[(enter < leave)[:, 0]]
    return lines.clip(-FAR, FAR)


def _joined(segments: Array) -> list[Array]:
    """The (count, 2) corners of each unbroken run of `segments`."""
    gaps = np.flatnonzero(np.abs(segments[1:, :2] - segments[:-1, 2:]).max(axis=1) > 1e-3)
    return [np.vstack([run[:, :2], run[-1, 2:]]) for run in np.split(segments, gaps + 1) if len(run)]
