"""Painting the lights, the marks and the cursor over the cells."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...model.arrays import Array
from .. import theme
from .colours import ink_on, is_light, tinted
from .frame import Frame
from .overlays import Light
from .sources import Tiles
from .state import TableState

SMALLEST_OUTLINED = 10  # smaller cells are tinted
FEW_TILES = 300  # so few are outlined as well, however small
SMALLEST_PADLOCK = 20
SMALLEST_RING = 9


def tint_small_cells(colours: Array, state: TableState, frame: Frame, tiles: Tiles) -> None:
    """Show patterns and marks in `colours` itself, where the cells are too small to draw on."""
    if frame.smallest_side >= SMALLEST_OUTLINED:
        return
    marks = [(mask, 0.45) for mask in (state.changed, state.locked) if mask]
    for pattern, strength in marks + [(each, 0.8) for each in state.lights if not isinstance(each, Light)]:
        lit = pattern.covers(tiles.row_edges, tiles.column_edges)
        if frame.smallest_side < 2 and np.count_nonzero(lit) * 40 < lit.size:  # lone pixels would be missed
            lit = lit.copy()
            lit[1:] |= lit[:-1]
            lit[:, 1:] |= lit[:, :-1]
        colours[lit] = tinted(colours[lit], theme.current().colour(pattern.role), strength)


def paint_overlays(painter: QPainter, state: TableState, frame: Frame, tiles: Tiles, colours: Array) -> None:
    look = theme.current()
    if frame.smallest_side >= SMALLEST_OUTLINED:
        _paint_marks(painter, state, frame, tiles, colours)
    for pattern in state.lights:
        if not isinstance(pattern, Light):
            lit = pattern.covers(tiles.row_edges, tiles.column_edges)
            if frame.smallest_side >= SMALLEST_OUTLINED or np.count_nonzero(lit) <= FEW_TILES:
                _outline(painter, frame, tiles, lit, look.colour(pattern.role))
    rows, columns = frame.rows.visible, frame.columns.visible
    lights = [each for each in state.lights if isinstance(each, Light)]
    lights = [light for light in lights if light.row in rows and light.column in columns]
    if lights and lights[0].rank is not None and frame.smallest_side < SMALLEST_PADLOCK:
        _guide(painter, frame, lights[0])
    for light in reversed(lights):  # the first is on top
        colour = look.colour(light.role, 0.45 + 0.55 * light.strength)
        _ring(painter, frame, (light.row, light.column), colour, 1.5 + 1.5 * light.strength)
    for place, width in ((state.hovered, 1.2), (state.current, 2.2)):
        if place and place[0] in rows and place[1] in columns:
            is_lit = any(place == (light.row, light.column) for light in lights)
            _ring(painter, frame, place, look.colour("text"), width, outset=2.5 * is_lit)
    for light in reversed(lights):
        if light.rank is not None:
            _badge(painter, frame, light)


def _true_places(flags: Array) -> list[tuple[int, int]]:
    return [divmod(index, flags.shape[1]) for index in np.flatnonzero(flags).tolist()]


def _line_width(frame: Frame, width: float) -> float:
    return min(width, max(frame.smallest_side / 10, 1.6)) * theme.current().scale


def _ring(
    painter: QPainter, frame: Frame, place: tuple[int, int], colour: QColor, width: float, outset: float = 0
) -> None:
    """A ring with a halo, so that it shows on a cell of any colour."""
    look = theme.current()
    rect = frame.rect(*place)
    x, y = (max(SMALLEST_RING * look.scale - side, 0) / 2 + outset for side in (rect.width(), rect.height()))
    rect.adjust(-x, -y, x, y)
    width = _line_width(frame, width)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(look.colour("canvas", 0.9 * colour.alphaF()), width + 2), QPen(colour, width)):
        painter.setPen(pen)
        painter.drawRoundedRect(rect, 2, 2)


def _guide(painter: QPainter, frame: Frame, light: Light) -> None:
    """Lines from a small cell to its two headers."""
    at, view = frame.rect(light.row, light.column).center(), frame.cells
    painter.setPen(QPen(theme.current().colour("text", 0.75), 1, Qt.PenStyle.DashLine))
    painter.drawLines([QLineF(at, QPointF(view.left(), at.y())), QLineF(at, QPointF(at.x(), view.top()))])


def _badge(painter: QPainter, frame: Frame, light: Light) -> None:
    look = theme.current()
    colour, radius = look.colour(light.role), 7 * look.scale
    cell = frame.rect(light.row, light.column)
    # Inside the cell's corner, clear of its number; or over the whole of a cell too small for a number.
    inset = min(max(cell.height() / 2 - 1.8 * radius, radius / 3), radius + 2)
    disc = QRectF(0, 0, 2 * radius, 2 * radius)
    disc.moveCenter(
        cell.center() if frame.smallest_side < SMALLEST_PADLOCK else cell.topLeft() + QPointF(inset, inset)
    )
    painter.setPen(QPen(look.colour("canvas"), 1))
    painter.setBrush(colour)
    painter.drawEllipse(disc)
    painter.setPen(ink_on(colour))
    painter.setFont(look.font(10 if len(str(light.rank)) == 1 else 9, bold=True))
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, str(light.rank))


def _outline(painter: QPainter, frame: Frame, tiles: Tiles, lit: Array, colour: QColor) -> None:
    """Draw the border between lit and unlit cells."""
    ys, xs = frame.rows.pixels(tiles.row_edges).tolist(), frame.columns.pixels(tiles.column_edges).tolist()
    padded = np.pad(lit, 1)
    level, upright = padded[1:, 1:-1] != padded[:-1, 1:-1], padded[1:-1, 1:] != padded[1:-1, :-1]
    lines = [QLineF(xs[b], ys[a], xs[b + 1], ys[a]) for a, b in _true_places(level)]
    lines += [QLineF(xs[b], ys[a], xs[b], ys[a + 1]) for a, b in _true_places(upright)]
    # A speck of a few pixels needs a heavier line to be found at all.
    is_speck = frame.smallest_side < 2 and len(lines) < 50
    width = round(6 * theme.current().scale if is_speck else _line_width(frame, 3))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if is_speck or frame.smallest_side >= SMALLEST_OUTLINED:
        painter.setPen(QPen(theme.current().colour("canvas"), width + 2))
        painter.drawLines(lines)
    painter.setPen(QPen(colour, width))
    painter.drawLines(lines)
    painter.restore()


def _paint_marks(painter: QPainter, state: TableState, frame: Frame, tiles: Tiles, colours: Array) -> None:
    """A folded corner on each changed cell, and a padlock (a dot, when small) on each locked one."""
    look = theme.current()
    ys, xs = frame.rows.pixels(tiles.row_edges).tolist(), frame.columns.pixels(tiles.column_edges).tolist()
    size = min(0.2 * frame.smallest_side + 2, 13) * look.scale
    if state.changed:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour(state.changed.role))
        for a, b in _true_places(state.changed.covers(tiles.row_edges, tiles.column_edges)):
            x, y = xs[b + 1], ys[a + 1]
            painter.drawConvexPolygon([QPointF(x, y), QPointF(x - size, y), QPointF(x, y - size)])
    if state.locked:
        light = is_light(colours)
        for a, b in _true_places(state.locked.covers(tiles.row_edges, tiles.column_edges)):
            ink = QColor(0, 0, 0, 190) if light[a, b] else QColor(255, 255, 255, 220)
            body = QRectF(xs[b + 1] - size, ys[a] + 0.5 * size + 1, 0.7 * size, 0.5 * size)
            if frame.smallest_side >= SMALLEST_PADLOCK:
                painter.setPen(QPen(ink, size / 9))
                shackle = QRectF(body.left() + 0.15 * size, body.top() - 0.34 * size, 0.4 * size, 0.68 * size)
                painter.drawArc(shackle, 0, 180 * 16)
            painter.fillRect(body, ink)
