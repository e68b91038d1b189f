"""Rows, columns and text, from which the panels are put together."""

from typing import Literal, TypeVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QVBoxLayout,
    QWidget,
)

from . import theme
from .ink import Ink
from .theme import Role

W = TypeVar("W", bound=QWidget)
_SHOWN_OR_HIDDEN = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


def scaled(pixels: float) -> int:
    return round(pixels * theme.current().scale)


def named(widget: W, name: str, description: str = "") -> W:
    """`widget`, with the object name by which lessons and tests find it, and its accessible name."""
    widget.setObjectName(name)
    widget.setAccessibleName(description)
    return widget


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


def show_if(widget: QWidget, visible: bool) -> None:
    """`setVisible`, at no cost when nothing changes."""
    # A widget just added counts as hidden, but its layout will show it unless it is told otherwise.
    if widget.isHidden() == visible or not (visible or widget.testAttribute(_SHOWN_OR_HIDDEN)):
        widget.setVisible(visible)


def _filled(layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...]) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


class Row(QWidget):
    """Widgets side by side. None is a stretch."""

    def __init__(self, *items: QWidget | QLayout | None) -> None:
        super().__init__()
        self.box = QHBoxLayout(self)
        _filled(self.box, items)


class Column(QWidget):
    """Widgets one above another. None is a stretch."""

    def __init__(self, *items: QWidget | QLayout | None, name: str = "") -> None:
        super().__init__()
        self.setObjectName(name)
        self.box = QVBoxLayout(self)
        _filled(self.box, items)


def detail(widget: QWidget) -> QWidget:
    """`widget`, in a wrapper that presenter mode leaves out."""
    wrapper = Column(widget)
    wrapper.setProperty("detail", True)
    if theme.current().presenting:
        wrapper.hide()
    return wrapper


class Text(QLabel):
    """Always plain text, so that a user's label can never become markup."""

    def __init__(
        self,
        text: str = "",
        *,
        kind: Literal["body", "heading", "note", "value"] = "body",
        ink: Role = "text",
        wrap: bool = False,
        name: str = "",
    ) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
        self.setObjectName(name)
        self.setProperty("kind", kind)
        self.setProperty("ink", ink)
        if wrap:
            self.setMinimumWidth(1)  # a long word must not widen the window

    def say(self, text: str, ink: Role | None = None) -> None:
        """Show `text`, or take no room when it is empty."""
        self.setText(text)
        show_if(self, bool(text))
        if ink:
            restyle(self, "ink", ink)


def note(text: str = "", *, ink: Role = "muted", name: str = "") -> Text:
    """A small wrapped remark, hidden while it is empty."""
    label = Text(text, kind="note", ink=ink, wrap=True, name=name)
    if not text:
        label.hide()
    return label


class Swatch(QWidget):
    def __init__(self, ink: Ink) -> None:
        super().__init__()
        self._ink = ink
        self.setFixedSize(scaled(15), scaled(15))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._ink.paint_symbol(painter, QPointF(self.width() / 2, self.height() / 2), 5.5)


def heading(title: str, ink: Ink | None = None, *trailing: QWidget) -> Row:
    """A section's title, after the symbol that its quantity has in the plots."""
    return Row(*([Swatch(ink)] if ink else []), Text(title, kind="heading"), None, *trailing)
