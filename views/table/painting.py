"""Painting a whole table, to the screen or to a file."""

from itertools import pairwise, product

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...model.arrays import Array
from .. import theme
from .colours import as_image, palette
from .frame import Axis, Frame
from .headers import paint_headers
from .key import paint_key, paint_side_wheel
from .marks import paint_overlays, tint_small_cells
from .notices import paint_notice
from .numbers import CellTexts
from .sources import Tiles
from .state import TableState

MOST_VECTOR_CELLS = 4096
SMALLEST_RULED_CELL = 8
SMALLEST_RULED_BLOCK = 10


def paint_table(painter: QPainter, state: TableState, frame: Frame, *, vector: bool) -> None:
    """With `vector`, a few cells are drawn as rectangles instead of an image."""
    look = theme.current()
    tiles = state.source.tiles(frame.rows.span, frame.columns.span, state.quantity)
    colours = palette(look.dark, state.stale is not None).take(tiles.codes, mode="wrap")
    tint_small_cells(colours, state, frame, tiles)

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    _paint_cells(painter, frame, tiles, colours, vector)
    if frame.smallest_side >= SMALLEST_RULED_CELL:
        _rule(painter, frame, 1, look.colour("canvas", min(frame.smallest_side / 30, 1)), 1)
    block = state.source.block * frame.smallest_side
    if block >= SMALLEST_RULED_BLOCK:
        colour = look.colour("line" if state.stale is not None else "muted", min(0.1 + block / 90, 1))
        _rule(painter, frame, state.source.block, colour, 2 if block > 100 else 1)
    else:
        painter.setPen(QPen(look.colour("line"), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(frame.cells.adjusted(-1, -1, 0, 0))

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    CellTexts(state, frame).paint(painter, colours)
    if state.has_headers:
        paint_headers(painter, state, frame, vector=vector)
    if state.has_key:
        paint_key(painter, state, frame, vector=vector)
    elif state.has_side_wheel:
        paint_side_wheel(painter, state, frame, vector=vector)
    painter.save()
    bleed = 5 * look.scale
    painter.setClipRect(frame.cells.adjusted(-bleed, -bleed, bleed, bleed), Qt.ClipOperation.IntersectClip)
    paint_overlays(painter, state, frame, tiles, colours)
    painter.restore()
    if state.stale:
        paint_notice(painter, frame, state.stale)
    painter.restore()


def _paint_cells(painter: QPainter, frame: Frame, tiles: Tiles, colours: Array, vector: bool) -> None:
    ys, xs = frame.rows.clipped(tiles.row_edges), frame.columns.clipped(tiles.column_edges)
    if colours.size <= (MOST_VECTOR_CELLS if vector else 64):
        places = product(pairwise(ys.tolist()), pairwise(xs.tolist()))
        for ((top, bottom), (left, right)), colour in zip(places, colours.ravel().tolist(), strict=True):
            painter.fillRect(QRectF(left, top, right - left, bottom - top), QColor.fromRgb(colour))
        return
    # Enlarged here, not by Qt, so that colours change exactly at the ruled lines and no viewer blurs them.
    heights, widths = (np.rint(np.diff(edges) * frame.rows.resolution).astype(int) for edges in (ys, xs))
    pixels = colours.take(np.arange(len(widths)).repeat(widths), 1, mode="wrap").repeat(heights, 0)
    image = as_image(pixels)
    painter.drawImage(frame.cells, image.copy() if vector else image)


def _rule(painter: QPainter, frame: Frame, step: int, colour: QColor, width: float) -> None:
    """Lines between every `step` cells."""

    def positions(axis: Axis) -> list[float]:
        visible = axis.visible
        pixels = axis.pixels(np.arange(visible.start // step, visible.stop // step + 1) * step).tolist()
        return [pixel for pixel in pixels if axis.low - 1 <= pixel <= axis.high + 1]

    view, resolution = frame.cells, frame.rows.resolution
    width = max(round(width * theme.current().scale * resolution), 1) / resolution
    before = int(width * resolution / 2) / resolution
    for y in positions(frame.rows):
        painter.fillRect(QRectF(view.left() - before, y - before, view.width() + width, width), colour)
    for x in positions(frame.columns):
        painter.fillRect(QRectF(x - before, view.top() - before, width, view.height() + width), colour)
