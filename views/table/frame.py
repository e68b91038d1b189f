"""Where the cells, the headers and the key go, for a given size and zoom."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF

from ...model.arrays import Array
from .. import theme
from .sources import COLUMNS, ROWS, Span
from .state import Place, TableState

MARGIN = 6
HEADER_GAP = 6
HEADER_TYPE = 13
KEY_HEIGHT = 58
CAPTION_HEIGHT = 20  # all that is left of the key, where the cells need the room
SIDE_WHEEL = 60
LOWEST_WITH_KEY = 200
LARGEST_FITTED_CELL = 220
LARGEST_ZOOMED_CELL = 150
THINNEST_CELL = 18  # a long, thin matrix is stretched to this across its short side


def header_font(pixels: float = HEADER_TYPE, *, bold: bool = False) -> QFont:
    return theme.current().font(pixels, bold=bold)


def has_room_for_key(size: QSizeF) -> bool:
    return size.height() >= LOWEST_WITH_KEY * theme.current().scale


@dataclass(frozen=True)
class Axis:
    """`count` cells of `cell` pixels from `origin`, of which the stretch from `low` to `high` is in view."""

    count: int
    cell: float
    origin: float
    low: float
    high: float
    resolution: float

    @classmethod
    def place(
        cls, count: int, cell: float, centre: float, start: float, room: float, resolution: float
    ) -> "Axis":
        """Centred in the room if it fits, else as near to `centre` as leaves no gap."""
        length = min(count * cell, room)
        low = round((start + (room - length) / 2) * resolution) / resolution
        high = low + max(round(length * resolution), 1) / resolution
        origin = min(max((low + high) / 2 - centre * cell, high - count * cell), low)
        return cls(count, cell, origin, low, high, resolution)

    def coordinate(self, pixel: float) -> float:
        return (pixel - self.origin) / self.cell

    def pixels(self, edges: Array) -> Array:
        """Where these cell edges lie, on whole device pixels so that they are sharp."""
        snapped: Array = np.floor((self.origin + edges * self.cell) * self.resolution + 0.5) / self.resolution
        return snapped

    def pixel(self, edge: float) -> float:
        return math.floor((self.origin + edge * self.cell) * self.resolution + 0.5) / self.resolution

    def clipped(self, edges: Array) -> Array:
        """As `pixels`, for edges that span the view, with the outer two moved onto its ends."""
        pixels: Array = self.pixels(edges).clip(self.low, self.high)
        pixels[0], pixels[-1] = self.low, self.high
        return pixels

    @property
    def centre(self) -> float:
        return self.coordinate((self.low + self.high) / 2)

    @property
    def visible(self) -> range:
        sliver = min(0.5 / self.resolution / self.cell, 0.5)  # less than half a pixel does not count
        first = min(max(math.floor(self.coordinate(self.low) + sliver), 0), self.count - 1)
        last = min(math.ceil(self.coordinate(self.high) - sliver), self.count)
        if self.count * self.cell < self.high - self.low + 1:
            return range(self.count)
        return range(first, max(last, first + 1))

    @property
    def span(self) -> Span:
        return Span(self.visible, math.ceil(1 / (self.cell * self.resolution)))

    def index(self, pixel: float) -> int | None:
        if not self.low <= pixel < self.high:
            return None
        return min(max(math.floor(self.coordinate(pixel)), 0), self.count - 1)


@dataclass(frozen=True)
class Frame:
    size: QSizeF
    rows: Axis
    columns: Axis
    header: QSizeF  # the width of the row headers and the height of the column headers
    rotated: bool  # whether the column headers have room to stand upright
    largest_zoom: float

    @classmethod
    def lay_out(cls, state: TableState, size: QSizeF, resolution: float) -> "Frame":
        scale = theme.current().scale
        source, margin, gap = state.source, MARGIN * scale, HEADER_GAP * scale
        rows, columns = source.shape
        width = size.width() - 2 * margin - state.has_side_wheel * SIDE_WHEEL * scale
        key = KEY_HEIGHT if has_room_for_key(size) else CAPTION_HEIGHT
        height = size.height() - 2 * margin - state.has_key * key * scale
        left = top = 0.0
        rotated = False
        if state.has_headers:
            metrics = QFontMetricsF(header_font(bold=True))
            row_label, column_label = (
                metrics.horizontalAdvance(source.longest_label(axis)) + 2 for axis in (ROWS, COLUMNS)
            )
            left, top = min(row_label, width / 4, 160 * scale) + gap, metrics.height() + gap
            cell = _fitted(rows, columns, width - left, height - top)[1]
            rotated = source.has_names and column_label + gap > cell
            if rotated:
                top = max(min(column_label, height / 5, 130 * scale) + gap, top)
        width, height = max(width - left, 1), max(height - top, 1)
        cell_height, cell_width = _fitted(rows, columns, width, height)
        largest = max(min(LARGEST_ZOOMED_CELL * scale, width, height) / min(cell_height, cell_width), 1)
        zoom = min(state.zoom, largest)
        cell_height, cell_width = (
            max(cell, min(cell_height, cell_width) * zoom) for cell in (cell_height, cell_width)
        )
        return cls(
            size,
            Axis.place(rows, cell_height, state.centre[ROWS], margin + top, height, resolution),
            Axis.place(columns, cell_width, state.centre[COLUMNS], margin + left, width, resolution),
            QSizeF(left, top),
            rotated,
            largest,
        )

    @property
    def cells(self) -> QRectF:
        """The part of the table that is in view."""
        return QRectF(QPointF(self.columns.low, self.rows.low), QPointF(self.columns.high, self.rows.high))

    @property
    def smallest_side(self) -> float:
        """The shorter side of a cell, in pixels of the unscaled theme."""
        return min(self.rows.cell, self.columns.cell) / theme.current().scale

    def rect(self, row: int, column: int) -> QRectF:
        return QRectF(
            QPointF(self.columns.pixel(column), self.rows.pixel(row)),
            QPointF(self.columns.pixel(column + 1), self.rows.pixel(row + 1)),
        )

    def cell_at(self, point: QPointF) -> Place | None:
        row, column = self.rows.index(point.y()), self.columns.index(point.x())
        return None if row is None or column is None else (row, column)

    def header_at(self, point: QPointF) -> tuple[int, int] | None:
        """(axis, index) of the header under `point`."""
        row, column = self.rows.index(point.y()), self.columns.index(point.x())
        if row is not None and 0 < self.columns.low - point.x() <= self.header.width():
            return ROWS, row
        if column is not None and 0 < self.rows.low - point.y() <= self.header.height():
            return COLUMNS, column
        return None


def _fitted(rows: int, columns: int, width: float, height: float) -> tuple[float, float]:
    """The height and width of a cell when all are in view: square, or a little wider to hold text."""
    scale = theme.current().scale
    tallest, widest = max(height, 1) / rows, max(width, 1) / columns
    side = min(tallest, widest, LARGEST_FITTED_CELL * scale)
    stretch = 1.3 if 16 * scale < side < 110 * scale else 1.0
    thinnest = THINNEST_CELL * scale if max(rows, columns) > 4 * min(rows, columns) else 0
    return min(tallest, max(side, thinnest)), min(widest, max(side * stretch, thinnest))
