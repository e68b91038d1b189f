"""Row and column headers, which stay at the edges of the view."""

import math
from collections import deque

from PySide6.QtCore import QPointF, QSize, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from .. import theme
from .frame import HEADER_GAP, HEADER_TYPE, Frame, header_font
from .overlays import Light
from .sources import COLUMNS, ROWS
from .state import TableState

_SMALLEST_TYPE = 9  # names shrink to this before any is left out
_MOST_LIT = 6  # lights whose row and column are sure of a label


def label_step(least: float, block: int) -> int:
    """A round step of at least `least` cells, which keeps time with the blocks."""
    least = max(math.ceil(least), 1)
    if least <= block:
        return next(step for step in range(least, block + 1) if block % step == 0)
    unit = max(block, 1)
    decade = unit * 10 ** math.floor(math.log10(least / unit))
    return int(next(decade * multiple for multiple in (1, 2, 5, 10) if decade * multiple >= least))


_recent: deque[tuple[object, QImage]] = deque(maxlen=4)  # an edit changes no header


def paint_headers(painter: QPainter, state: TableState, frame: Frame, *, vector: bool) -> None:
    for axis in (ROWS, COLUMNS):
        header = Header(state, frame, axis)
        if vector:
            header.paint(painter)
        else:
            painter.drawImage(0, 0, header.picture())


class Header:
    """The labels along one axis: those of the pointed and the lit cells, and as many others as fit."""

    def __init__(self, state: TableState, frame: Frame, axis: int) -> None:
        scale, source = theme.current().scale, state.source
        self._source, self._frame, self._axis = source, frame, axis
        along = self._along = (frame.rows, frame.columns)[axis]
        self._gap = HEADER_GAP * scale
        metrics = QFontMetricsF(header_font(bold=True))
        longest = metrics.horizontalAdvance(source.longest_label(axis)) + self._gap
        self._level = axis == COLUMNS and not (frame.rotated and longest > along.cell)
        self._extent = longest if self._level else 0.9 * metrics.height()  # of a label, along the axis
        self._type = HEADER_TYPE
        fitting = math.floor(0.95 * along.cell / scale)
        if source.has_names and not self._level and along.cell < self._extent and fitting >= _SMALLEST_TYPE:
            self._type, self._extent = min(fitting, HEADER_TYPE), along.cell
        crowding = self._extent / along.cell
        self._step = (
            1 if crowding <= 1 else label_step(crowding * (1 if source.has_names else 1.5), source.block)
        )
        pointed = state.hovered or state.current
        self._pointed = pointed[axis] if pointed else None
        lit = [(each.row, each.column)[axis] for each in state.lights if isinstance(each, Light)]
        self._marked = sorted(
            index
            for index in {self._pointed, *lit[:_MOST_LIT]}
            if index is not None and index in along.visible
        )

    def places(self) -> dict[int, float]:
        """The middle of each label that is shown, by index."""
        along, step, source = self._along, self._step, self._source
        room = min(self._extent, step * along.cell - 1)
        marked = {index: middle for index in self._marked if (middle := self._middle(index)) is not None}
        # Marked labels that would collide move apart: onwards, and then back from the far end.
        free = -math.inf
        for index in marked:
            marked[index] = max(marked[index], free)
            free = marked[index] + room
        free = along.high
        for index in reversed(marked):
            marked[index] = min(marked[index], free)
            free = marked[index] - room
        # Numbers read best as 10, 20, 30; blocks and names are labelled from their first row.
        offset, visible = 0 if source.block or source.has_names else step - 1, along.visible
        regular = {
            index: middle
            for index in range(visible.start + (offset - visible.start) % step, visible.stop, step)
            if (middle := self._middle(index)) is not None
            and all(abs(middle - taken) >= room for taken in marked.values())
        }
        return regular | marked

    def _middle(self, index: int) -> float | None:
        along, extent = self._along, self._extent
        middle = along.pixel(index + 0.5)
        if along.cell > 2 * extent:  # the label of a large cell slides to stay in view
            start, end = max(along.pixel(index), along.low), min(along.pixel(index + 1), along.high)
            return min(max(middle, start + extent / 2), end - extent / 2) if end - start > extent else None
        return middle if along.low <= middle <= along.high else None

    def picture(self) -> QImage:
        """The strip from the widget's corner to the cells' edge."""
        frame, ratio = self._frame, self._along.resolution
        labels = [(self._source.label(self._axis, index), at) for index, at in self.places().items()]
        key = self._axis, frame, labels, self._marked, self._type, self._step, self._level, theme.current()
        for known, image in _recent:
            if known == key:
                return image
        width, height = frame.size.width(), frame.size.height()
        size = QSizeF(frame.columns.low, height) if self._axis == ROWS else QSizeF(width, frame.rows.low)
        image = QImage((size * ratio).toSize() + QSize(1, 1), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)
        _recent.append((key, image))
        return image

    def paint(self, painter: QPainter) -> None:
        look, frame = theme.current(), self._frame
        plain, bold = header_font(self._type), header_font(self._type, bold=True)
        edge = frame.columns.low if self._axis == ROWS else frame.rows.low
        for index, middle in self.places().items():
            is_marked = index in self._marked
            painter.setFont(bold if is_marked else plain)
            painter.setPen(look.colour("text" if is_marked else "muted"))
            self._write(painter, self._source.label(self._axis, index), middle, edge - self._gap)
            if self._step > 1:  # a tick joins the label to its cell
                ends = (
                    (edge - 0.15 * self._gap, self._along.pixel(index + 0.5)),
                    (edge - 0.7 * self._gap, middle),
                )
                painter.drawLine(*(QPointF(*(end if self._axis == ROWS else end[::-1])) for end in ends))

    def _write(self, painter: QPainter, label: str, middle: float, edge: float) -> None:
        frame, metrics = self._frame, QFontMetricsF(painter.font())
        depth = (frame.header.width() if self._axis == ROWS else frame.header.height()) - self._gap
        room = self._step * self._along.cell - 2 if self._level else depth
        text = metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, room)
        width, drop = metrics.horizontalAdvance(text), metrics.capHeight() / 2
        if self._axis == ROWS:
            painter.drawText(QPointF(edge - width, middle + drop), text)
        elif self._level:
            left = min(max(middle - width / 2, 0), frame.size.width() - width)
            painter.drawText(QPointF(left, edge - metrics.descent() / 2), text)
        else:
            painter.save()
            painter.translate(middle + drop, edge)
            painter.rotate(-90)
            painter.drawText(QPointF(), text)
            painter.restore()
