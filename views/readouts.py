"""Numbers that change on every frame of a drag, and so lay nothing out."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QMenu,
    QSizePolicy,
    QWidget,
)

from ..model.language import tr
from ..model.notation import exact_number, format_number
from . import theme
from .parts import named, scaled
from .theme import Role

_VALUE_PIXELS = 15


class Readout(QWidget):
    """`symbol = value`, rounded; its context menu copies the value in full."""

    def __init__(
        self, symbol: str, description: str, *, name: str, ink: Role = "text", indent: int = 30
    ) -> None:
        super().__init__()
        named(self, name, description).setToolTip(description)
        self._symbol, self._ink, self._indent = symbol, ink, scaled(indent)
        self.value: complex | None = None
        self._beyond = ""  # the text of a value that no float can hold
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        """With as many digits as there is room for."""
        if self.value is None:
            return self._beyond or "—"
        for digits in (6, 5, 4, 3, 2):
            text = format_number(self.value, digits)
            if theme.current().width(f"= {text}", _VALUE_PIXELS) < self.width() - self._indent:
                break
        return text

    def set_symbol(self, symbol: str) -> None:
        if symbol != self._symbol:
            self._symbol = symbol
            self.update()

    def set_value(self, value: complex | None) -> None:
        """None shows a dash: there is no current result."""
        self._show(value, "")

    def set_logarithm(self, logarithm: float | None) -> None:
        """Show e to this power, even beyond floating point."""
        if logarithm is None or abs(logarithm) < 700:
            self.set_value(None if logarithm is None else math.exp(logarithm))
        else:
            self._show(None, f"exp({format_number(logarithm)})")

    def _show(self, value: complex | None, beyond: str) -> None:
        if (value, beyond) != (self.value, self._beyond):
            self.update()
        self.value, self._beyond = value, beyond

    def sizeHint(self) -> QSize:
        return QSize(scaled(160), scaled(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, text = theme.current(), self.text()
        self.setAccessibleDescription(text)
        with QPainter(self) as painter:
            painter.setFont(look.font(_VALUE_PIXELS))
            metrics = painter.fontMetrics()
            base = round((self.height() - metrics.height()) / 2 + metrics.ascent())
            for left, ink, words in (0, self._ink, self._symbol), (self._indent, "text", f"= {text}"):
                painter.setPen(look.colour(ink) if self.isEnabled() else look.colour("muted", 0.55))
                painter.drawText(left, base, words)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        text = self.text() if self.value is None else exact_number(self.value)
        menu.addAction(tr("Copy {value}", value=text), lambda: QGuiApplication.clipboard().setText(text))
        menu.popup(event.globalPos())


class Terms(QWidget):
    """One line of numbers, each in its quantity's colour, to stand beside a formula. It shrinks to fit."""

    def __init__(self, name: str = "", pixels: int = 13) -> None:
        super().__init__()
        self.setObjectName(name)
        self._runs: Sequence[tuple[str, Role]] = ()
        self._pixels = pixels
        self.setFixedHeight(scaled(1.45 * pixels))

    def text(self) -> str:
        return "".join(text for text, _ in self._runs)

    def set_runs(self, *runs: tuple[str, Role]) -> None:
        if runs != self._runs:
            self._runs = runs
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        widths = [round(look.width(text, self._pixels)) for text, _ in self._runs]
        with QPainter(self) as painter:
            painter.setFont(look.font(self._pixels))
            base = painter.fontMetrics().ascent() + 1
            if sum(widths) > self.width():
                painter.scale(self.width() / sum(widths), self.width() / sum(widths))
            left = 0
            for (text, role), width in zip(self._runs, widths, strict=True):
                painter.setPen(look.colour(role))
                painter.drawText(left, base, text)
                left += width
