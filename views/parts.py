"""Small widgets that hold no part of the scene: text, headings, buttons, folds and readouts."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ..model.language import tr
from ..model.notation import exact_number, format_number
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


def finish_typing() -> None:
    """Keep a value that is still being typed, before a command acts on the scene."""
    focused = QApplication.focusWidget()
    if isinstance(focused, QLineEdit | QAbstractSpinBox):
        focused.clearFocus()


def small_button(
    text: str, description: str, action: Callable[[], object] | None = None, *, link: bool = False
) -> QToolButton:
    """A flat button. `description` is its tooltip and its accessible name."""
    button = named(QToolButton(), "", description)
    button.setText(text)
    button.setToolTip(description)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.pressed.connect(finish_typing)  # a click takes no focus, which would have ended it
    if link:
        button.setProperty("kind", "link")
    if action:
        button.clicked.connect(lambda: action())
    return button


class Fold(QWidget):
    """A title that unfolds its contents. Connect `toggled` to the workspace's `outdated`."""

    toggled = Signal()

    def __init__(self, title: str, *items: QWidget, name: str = "", is_open: bool = False) -> None:
        super().__init__()
        self.setObjectName(name)
        self._title = title
        self.button = small_button("", title, lambda: self.set_open(not self.is_open))
        self.button.setProperty("kind", "fold")
        self.body = Column(*items)
        _filled(QVBoxLayout(self), (self.button, self.body))
        self.set_open(is_open)

    @property
    def is_open(self) -> bool:
        return not self.body.isHidden()

    def set_open(self, is_open: bool) -> None:
        self.body.setVisible(is_open)
        self.button.setText(("▾ " if is_open else "▸ ") + self._title)
        self.toggled.emit()


class Readout(QWidget):
    """`symbol = value`, rounded; its context menu copies the value in full.

    It has no layout, so that a new number on every frame of a drag lays nothing out again.
    """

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

    def set_value(self, value: complex | None, unit: str = "") -> None:
        """None shows a dash: there is no current result."""
        self.value = value
        if value is None:
            self._shown.setText("= —")
            return
        for digits in (6, 5, 4, 3, 2):
            text = f"= {format_number(value, digits)}{unit}"
            if (
                self._shown.fontMetrics().horizontalAdvance(text) < self._shown.width()
                or not self.isVisible()
            ):
                break
        self._shown.setText(text)

    def set_text(self, text: str) -> None:
        self.value = None
        self._shown.setText(f"= {text}")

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
