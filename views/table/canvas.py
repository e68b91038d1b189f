"""The table as its owner sees it: content, overlays and the part in view."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from .. import theme
from ..figure import Figure, Snapshot
from .frame import MARGIN, Frame
from .notices import paint_title, title_box
from .numbers import number_lines
from .overlays import CellMask, Light, Pattern
from .painting import paint_table
from .sources import COLUMNS, ROWS, DenseSource, Quantity, Source
from .state import Display, Place, TableState

_READABLE_CELL = 64


class TableCanvas(Figure, QWidget):
    """The drawing half of `HeatTable`. Rows and columns count from zero."""

    view_changed = Signal(object, object)  # the new `visible_range()`: rows, columns

    def __init__(self, key: bool, headers: bool, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.state = TableState(DenseSource(np.zeros((1, 1))), has_key=key, has_headers=headers)
        self._title = ""
        self._lights_follow_cursor = False
        self._in_view = range(1), range(1)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_source(self, source: Source) -> None:
        """Show other numbers. The view and the overlays stay, unless the shape changes."""
        if source.shape == self.state.source.shape:
            self._change(source=source)
            return
        current = self.state.current if replace(self.state, source=source).holds(self.state.current) else None
        self._change(
            source=source, zoom=1.0, current=current, hovered=None, lights=(), locked=None, changed=None
        )
        self._announce_view()

    def set_display(self, display: Display, *, polar: bool = False) -> None:
        """Show "covariance" (the values as they are), "correlation", or "both".

        "both" colours by covariance and writes ρ under it. `polar` writes 0.5∠30° for a complex value.
        """
        self._change(display=display, polar=polar)

    def set_caption(self, caption: str | None) -> None:
        """Name the quantity in the key. None names it after the display."""
        self._change(caption=caption)

    def set_title(self, title: str) -> None:
        """Head the exported figure with this. On screen, the table's surroundings say what it is."""
        self._title = title

    def set_lights(self, lights: Iterable[Light | Pattern] = (), *, selection: bool = False) -> None:
        """Replace what is lit: single `Light`s (the first on top), `Crossings` and `CellMask`s.

        With `selection`, they only show what the user has picked, and exports leave them out.
        """
        self._lights_follow_cursor = selection
        self._change(lights=tuple(lights))

    def set_marks(self, *, locked: ArrayLike | None = None, changed: ArrayLike | None = None) -> None:
        """Replace the marks, given as boolean arrays of a `DenseSource`'s shape."""
        self._change(
            locked=None if locked is None else CellMask(locked, "muted"),
            changed=None if changed is None else CellMask(changed, "highlight"),
        )

    def set_stale(self, message: str | None) -> None:
        """Grey the table under this plain-text message ("" for none). None makes it current again."""
        self._change(stale=message)

    def fit(self) -> None:
        """Show the whole table."""
        self._look(1.0, self.state.centre)

    def chosen_view(self) -> TableState | None:
        return self.state if self.state.zoom > 1 else None

    def resume(self, view: TableState) -> None:
        if view.source.shape == self.state.source.shape:
            self._look(view.zoom, view.centre)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Magnify by `factor` about a point: by default the current cell, or else the middle."""
        before = self.frame()
        if about is None:
            cell = before.rect(*self.state.current).center() if self.state.current else None
            about = cell if cell is not None and before.cells.contains(cell) else before.cells.center()
        zoom = min(max(min(self.state.zoom, before.largest_zoom) * factor, 1.0), before.largest_zoom)
        after = self._frame_of(replace(self.state, zoom=zoom))
        row, column = (
            old.coordinate(pixel) + ((new.low + new.high) / 2 - pixel) / new.cell
            for old, new, pixel in (
                (before.rows, after.rows, about.y()),
                (before.columns, after.columns, about.x()),
            )
        )
        self._look(zoom, (row, column))

    def pan(self, shift: QPointF) -> None:
        """Move the cells by this many pixels."""
        frame = self.frame()
        rows, columns = frame.rows, frame.columns
        self._look(
            self.state.zoom, (rows.centre - shift.y() / rows.cell, columns.centre - shift.x() / columns.cell)
        )

    def reveal(self, row: int, column: int, *, readable: bool = False) -> None:
        """Pan as little as brings a cell into view. With `readable`, zoom in on it until numbers fit."""
        frame = self.frame()
        if readable and frame.smallest_side < _READABLE_CELL:
            zoom = min(self.state.zoom * _READABLE_CELL / frame.smallest_side, frame.largest_zoom)
            self._look(zoom, (row + 0.5, column + 0.5))
            return
        down, across = (
            max(axis.low - axis.pixel(index), 0) + min(axis.high - axis.pixel(index + 1), 0)
            for axis, index in ((frame.rows, row), (frame.columns, column))
        )
        self.pan(QPointF(across, down))

    def visible_range(self) -> tuple[range, range]:
        """The rows and the columns that are wholly or partly in view."""
        frame = self.frame()
        return frame.rows.visible, frame.columns.visible

    def cell_rect(self, row: int, column: int) -> QRectF:
        return self.frame().rect(row, column)

    def cell_at(self, point: QPointF) -> Place | None:
        return self.frame().cell_at(point)

    def describe(self, row: int, column: int) -> str:
        """One cell in plain text, as in "X₁₁, X₂₁: 2, ρ = 0.5"."""
        source = self.state.source

        def number(quantity: Quantity) -> str:
            value, exponent = source.numbers(range(row, row + 1), range(column, column + 1), quantity)
            return number_lines((value.item(), exponent.item()), 6, self.state.polar)[0]

        text = f"{source.label(ROWS, row)}, {source.label(COLUMNS, column)}: {number(self.state.quantity)}"
        return f"{text}, ρ = {number('correlation')}" if self.state.display == "both" else text

    def frame(self) -> Frame:
        return self._frame_of(self.state)

    def snapshot(self, *, selection: bool = False) -> Snapshot:
        state, title = replace(self.state, hovered=None), self._title
        if not selection:
            state = replace(state, current=None, lights=() if self._lights_follow_cursor else state.lights)

        def paint(painter: QPainter, size: QSizeF, resolution: float) -> None:
            box = title_box(title, size.width())
            frame = Frame.lay_out(state, size - QSizeF(0, box.height()), resolution)
            painter.save()
            painter.translate(0, math.ceil(box.height()))
            paint_table(painter, state, frame, vector=True)
            if title:
                box.moveBottom(frame.rows.low - frame.header.height() - MARGIN)
                paint_title(painter, box, title)
            painter.restore()

        return paint

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.current().colour("canvas"))
            paint_table(painter, self.state, self.frame(), vector=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._announce_view()

    def sizeHint(self) -> QSize:
        return QSize(360, 360)

    def minimumSizeHint(self) -> QSize:
        return QSize(150, 110) if self.state.has_key else QSize(60, 60)

    def _frame_of(self, state: TableState) -> Frame:
        return Frame.lay_out(state, QSizeF(self.size()), self.devicePixelRatioF())

    def _change(self, **changes: Any) -> None:
        if any(getattr(self.state, name) != value for name, value in changes.items()):
            self.state = replace(self.state, **changes)
            self.update()

    def _look(self, zoom: float, centre: tuple[float, float]) -> None:
        self._change(zoom=zoom, centre=centre)
        self._announce_view()

    def _announce_view(self) -> None:
        if (in_view := self.visible_range()) != self._in_view:
            self._in_view = in_view
            self.view_changed.emit(*in_view)
