"""Numbers that change on every frame of a drag, and so lay nothing out."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QMenu,
    QSizePolicy,
    QWidget,
)

from ..model.language import tr
from ..model.notation import exact_number, format_number
from . import theme
from .parts import Text, named, scaled
from .theme import Role


class Readout(QWidget):
    """`symbol = value`, rounded; its context menu copies the value in full."""

    def __init__(
        self, symbol: str, description: str, *, name: str, ink: Role = "text", indent: int = 30
    ) -> None:
        super().__init__()
        named(self, name, description).setToolTip(description)
        self._symbol = Text(symbol, kind="value", ink=ink)
        self._shown = Text(kind="value")
        self._indent = scaled(indent)
        self.value: complex | None = None
        for label in (self._symbol, self._shown):
            label.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._shown.text().removeprefix("= ")

    def set_symbol(self, symbol: str) -> None:
        self._symbol.setText(symbol)

    def set_value(self, value: complex | None) -> None:
        """None shows a dash: there is no current result."""
        self.value = value
        if value is None:
            self._shown.setText("= —")
            return
        for digits in (6, 5, 4, 3, 2):
            text = f"= {format_number(value, digits)}"
            if (
                self._shown.fontMetrics().horizontalAdvance(text) < self._shown.width()
                or not self.isVisible()
            ):
                break
        self._shown.setText(text)

    def set_logarithm(self, logarithm: float | None) -> None:
        """Show e to this power, even beyond floating point."""
        if logarithm is None or abs(logarithm) < 700:
            self.set_value(None if logarithm is None else math.exp(logarithm))
        else:
            self.value = None
            self._shown.setText(f"= exp({format_number(logarithm)})")

    def sizeHint(self) -> QSize:
        return QSize(scaled(160), scaled(22))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._symbol.setGeometry(0, 0, self._indent, self.height())
        self._shown.setGeometry(self._indent, 0, self.width() - self._indent, self.height())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        text = self.text() if self.value is None else exact_number(self.value)
        menu.addAction(tr("Copy {value}", value=text), lambda: QGuiApplication.clipboard().setText(text))
        menu.popup(event.globalPos())


class Terms(QWidget):
    """One line of numbers, each in its quantity's colour, to stand beside a formula. It shrinks to fit."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setObjectName(name)
        self._runs: Sequence[tuple[str, Role]] = ()
        self.setFixedHeight(scaled(19))

    def text(self) -> str:
        return "".join(text for text, _ in self._runs)

    def set_runs(self, *runs: tuple[str, Role]) -> None:
        if runs != self._runs:
            self._runs = runs
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        with QPainter(self) as painter:
            metrics = painter.fontMetrics()
            widths = [metrics.horizontalAdvance(text) for text, _ in self._runs]
            if sum(widths) > self.width():
                painter.scale(self.width() / sum(widths), self.width() / sum(widths))
            left = 0
            for (text, role), width in zip(self._runs, widths, strict=True):
                painter.setPen(look.colour(role))
                painter.drawText(left, metrics.ascent() + 1, text)
                left += width
