"""Row and column headers, which stay at the edges of the view."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from .. import theme
from .frame import HEADER_GAP, Frame, header_font
from .sources import COLUMNS, ROWS
from .state import TableState


def label_step(least: float, block: int) -> int:
    """A round step of at least `least` cells, which keeps time with the blocks."""
    least = max(math.ceil(least), 1)
    if least <= block:
        return next(step for step in range(least, block + 1) if block % step == 0)
    unit = max(block, 1)
    decade = unit * 10 ** math.floor(math.log10(least / unit))
    return int(next(decade * multiple for multiple in (1, 2, 5, 10) if decade * multiple >= least))


def paint_headers(painter: QPainter, state: TableState, frame: Frame) -> None:
    for axis in (ROWS, COLUMNS):
        _paint_header(painter, state, frame, axis)


def _paint_header(painter: QPainter, state: TableState, frame: Frame, axis: int) -> None:
    look, source = theme.current(), state.source
    along, gap = (frame.rows, frame.columns)[axis], HEADER_GAP * look.scale
    plain, bold = header_font(), header_font(bold=True)
    metrics = QFontMetricsF(bold)
    longest = metrics.horizontalAdvance(source.longest_label(axis))
    upright = axis == COLUMNS and frame.rotated and longest + gap > along.cell
    level = axis == COLUMNS and not upright
    extent = longest + gap if level else 0.9 * metrics.height()
    step = (
        1
        if extent <= along.cell
        else label_step(extent * (1 if source.has_names else 1.5) / along.cell, source.block)
    )
    depth = (frame.header.width() if axis == ROWS else frame.header.height()) - gap
    room = step * along.cell - 2 if level else depth

    # Numbers read best as 10, 20, 30; blocks and names are labelled from their first row.
    offset = 0 if source.block or source.has_names else step - 1
    visible = along.visible
    regular = range(visible.start + (offset - visible.start) % step, visible.stop, step)
    pointed = state.hovered or state.current
    marked = [pointed[axis]] if pointed and pointed[axis] in visible else []
    taken = -math.inf  # the middle of the marked label, which its neighbours make room for
    for index in (*marked, *regular):
        middle = along.pixel(index + 0.5)
        is_marked = index in marked
        if along.cell > 2 * extent:  # the label of a large cell slides to stay in view
            start, end = max(along.pixel(index), along.low), min(along.pixel(index + 1), along.high)
            middle = min(max(middle, start + extent / 2), end - extent / 2) if end - start > extent else -1
        if abs(middle - taken) < min(extent, step * along.cell - 1) or not along.low <= middle <= along.high:
            continue
        if is_marked:
            taken = middle
        painter.setFont(bold if is_marked else plain)
        painter.setPen(look.colour("text" if is_marked else "muted"))
        metrics = QFontMetricsF(painter.font())
        text = metrics.elidedText(source.label(axis, index), Qt.TextElideMode.ElideRight, room)
        width, drop = metrics.horizontalAdvance(text), metrics.capHeight() / 2
        if axis == ROWS:
            painter.drawText(QPointF(frame.columns.low - gap - width, middle + drop), text)
        elif upright:
            painter.save()
            painter.translate(middle + drop, frame.rows.low - gap)
            painter.rotate(-90)
            painter.drawText(QPointF(), text)
            painter.restore()
        elif width / 2 <= middle <= frame.size.width() - width / 2:
            painter.drawText(QPointF(middle - width / 2, frame.rows.low - gap - metrics.descent() / 2), text)
        if step > 1:
            edge = frame.columns.low if axis == ROWS else frame.rows.low
            ends = [(edge - gap * reach, middle) for reach in (0.15, 0.6)]
            painter.drawLine(*(QPointF(*(end if axis == ROWS else end[::-1])) for end in ends))
