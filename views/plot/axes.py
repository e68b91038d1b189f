"""Everything around the marks: title, legend, grid, ticks and the axes' names."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from ...model.notation import format_number
from .. import theme
from ..ink import Ink
from .canvas import Mapping, measured

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_Align = Qt.AlignmentFlag


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


@dataclass(frozen=True)
class Axis:
    name: str = ""
    decades: bool = False  # coordinates are log₁₀ of the values, and ticks read 10ⁿ
    whole: bool = False  # ticks at whole numbers only
    ticks: tuple[tuple[float, str], ...] | None = None  # (position, text), in place of round numbers

    def ticks_between(self, low: float, high: float, count: float) -> list[tuple[float, str]]:
        """About `count` ticks, at round numbers."""
        if self.ticks is not None:
            return [tick for tick in self.ticks if low <= tick[0] <= high]
        rough = (high - low) / max(count, 3.5)
        if self.decades and 1 < rough < 2:  # a skipped decade is easily misread
            rough = 1
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * 0.999)
        if math.floor(high / step) <= math.ceil(low / step):  # one tick alone gives no scale
            step = 2 * power if step == 5 * power else step / 2
        if self.whole or (self.decades and high - low > 1.5):
            step = max(step, 1)
        places = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        if self.decades and step >= 1:
            return [(place, power_of_ten(round(place))) for place in places]
        digits = min(16, max(3, 2 + math.ceil(math.log10(max(abs(low), abs(high)) / step))))
        if self.decades:
            return [(place, format_number(10 ** min(place, 308), max(2, digits - 2))) for place in places]
        return [(place, format_number(place, digits)) for place in places]


@dataclass(frozen=True)
class Frame:
    x: Axis = Axis()
    y: Axis = Axis()
    title: str = ""
    legend: tuple[tuple[str, Ink], ...] = ()

    def area(self, size: QSizeF) -> QRectF:
        """What is left of `size` for the marks."""
        scale = theme.current().scale
        rows = max((row + 1 for row, *_ in self._heading(size.width())), default=0)
        margins = QMarginsF(54 * scale, 10 + 20 * rows * scale, 12, (40 if self.x.name else 22) * scale)
        area = QRectF(QRectF(QPointF(), size).marginsRemoved(margins).toRect())
        return QRectF(area.topLeft(), area.size().expandedTo(QSizeF(10, 10)))

    def paint(self, painter: QPainter, mapping: Mapping, size: QSizeF) -> None:
        look, area = theme.current(), mapping.area
        painter.fillRect(QRectF(QPointF(), size), look.colour("canvas"))
        left, right, bottom, top = mapping.bounds
        spacing = 50 * look.scale
        up = self.y.ticks_between(bottom, top, area.height() / spacing)
        across = self.x.ticks_between(left, right, area.width() / spacing)
        columns = [mapping.pixel(place, top).x() for place, _ in across]
        rows = [mapping.pixel(left, place).y() for place, _ in up]
        for ticks, lines in (
            (across, [QLineF(x, area.top(), x, area.bottom()) for x in columns]),
            (up, [QLineF(area.left(), y, area.right(), y) for y in rows]),
        ):
            for (place, _), line in zip(ticks, lines, strict=True):
                painter.setPen(look.colour("grid" if place else "line"))
                painter.drawLine(line)
        painter.setPen(look.colour("line"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area.adjusted(-1, -1, 0, 0))
        painter.setPen(look.colour("muted"))
        painter.setFont(look.font(11))
        self._paint_numbers(painter, area, size, columns, rows, across, up)
        painter.setFont(look.font(13))
        painter.setPen(look.colour("text"))
        height = 20 * look.scale
        _write(
            painter, QRectF(0, size.height() - height - 2, area.left() + area.right(), height), self.x.name
        )
        painter.save()
        painter.rotate(-90)
        _write(
            painter, QRectF(-area.bottom() - area.top(), 2, area.bottom() + area.top(), height), self.y.name
        )
        painter.restore()
        self._paint_heading(painter, size.width())

    def _paint_numbers(
        self,
        painter: QPainter,
        area: QRectF,
        size: QSizeF,
        columns: list[float],
        rows: list[float],
        across: list[tuple[float, str]],
        up: list[tuple[float, str]],
    ) -> None:
        look, free = theme.current(), 0.0
        for x, (_, text) in zip(columns, across, strict=True):
            box = measured(text, look, 11)[1]
            box = box.translated(x - box.width() / 2, area.bottom() + 4)
            if box.left() >= free and box.right() <= size.width():
                painter.drawText(box, _Align.AlignCenter, text)
                free = box.right()
        room = area.left() - (19 if self.y.name else 4) * look.scale
        sideways = any(measured(text, look, 11)[1].width() > room + 4 for _, text in up)
        last = math.inf
        for y, (_, text) in sorted(zip(rows, up, strict=True), reverse=True):
            box = measured(text, look, 11)[1]
            length = box.width() if sideways else box.height()
            y = max(y, length / 2)  # a turned number would run off the top
            if y + length / 2 > last:
                continue
            last = y - length / 2
            if sideways:  # long numbers, from a deep zoom, are turned and not cut
                painter.save()
                painter.rotate(-90)
                painter.drawText(
                    box.translated(-y - length / 2, area.left() - box.height() - 4), _Align.AlignCenter, text
                )
                painter.restore()
            else:
                painter.drawText(
                    box.translated(area.left() - box.width() - 3, last), _Align.AlignCenter, text
                )

    def _heading(self, width: float) -> list[tuple[int, float, str, Ink | None]]:
        """The title and the legend's entries, flowed into rows: (row, left, text, ink)."""
        joined, apart = self._flowed(width, apart=False), self._flowed(width, apart=True)
        return apart if joined and apart[-1][0] == joined[-1][0] else joined

    def _flowed(self, width: float, *, apart: bool) -> list[tuple[int, float, str, Ink | None]]:
        """With `apart`, the title has a row to itself."""
        look = theme.current()
        start = left = 12.0
        row, placed = 0, []
        for text, ink in ([(self.title, None)] if self.title else []) + list[tuple[str, Ink | None]](
            self.legend
        ):
            length = measured(text, look, 12, ink is None)[1].width() + (30 * look.scale if ink else 0)
            if left > start and left + length > width - 6:
                row, left = row + 1, start
            placed.append((row, left, text, ink))
            left += math.inf if apart and ink is None else length + 10 * look.scale
        return placed

    def _paint_heading(self, painter: QPainter, width: float) -> None:
        look = theme.current()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for row, left, text, ink in self._heading(width):
            y = 5 + (20 * row + 10) * look.scale
            if ink:
                pen: QPen = ink.pen(1.5)
                painter.setPen(pen)
                painter.drawLine(QLineF(left, y, left + 26 * look.scale, y))
                ink.paint_symbol(painter, QPointF(left + 13 * look.scale, y), 4.5)
                left += 30 * look.scale
            painter.setFont(look.font(12, bold=ink is None))
            painter.setPen(look.colour("text"))
            _write(painter, QRectF(left, y - 15, width - left, 30), text, _Align.AlignLeft)


def _write(painter: QPainter, box: QRectF, text: str, across: Qt.AlignmentFlag = _Align.AlignHCenter) -> None:
    shown = QFontMetricsF(painter.font()).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, across | _Align.AlignVCenter, shown)
