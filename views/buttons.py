"""Buttons, and the fold that one opens."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from .parts import Column, named


def finish_typing() -> None:
    """Keep a value that is still being typed, before a command acts on the scene."""
    focused = QApplication.focusWidget()
    if isinstance(focused, QLineEdit | QAbstractSpinBox):
        focused.clearFocus()


def push_button(
    text: str, name: str, action: Callable[[], object], description: str = "", *, primary: bool = False
) -> QPushButton:
    """`description` is its tooltip, and its accessible name in place of `text`."""
    button = named(QPushButton(text), name, description or text)
    button.setToolTip(description)
    button.setProperty("kind", "primary" if primary else "")
    button.clicked.connect(lambda: action())
    return button


def small_button(
    text: str,
    description: str,
    action: Callable[[], object] | None = None,
    *,
    name: str = "",
    link: bool = False,
) -> QToolButton:
    """A flat button. `description` is its tooltip and its accessible name."""
    button = named(QToolButton(), name, description)
    button.setText(text)
    button.setToolTip(description)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.pressed.connect(finish_typing)  # a click takes no focus, which would have ended it
    if link:
        button.setProperty("kind", "link")
    if action:
        button.clicked.connect(lambda: action())
    return button


class Fold(Column):
    """A title that unfolds its contents. Connect `toggled` to the workspace's `outdated`."""

    toggled = Signal()

    def __init__(self, title: str, *items: QWidget, name: str = "", is_open: bool = False) -> None:
        self._title = title
        self.button = small_button("", title, lambda: self.set_open(not self.is_open))
        self.button.setProperty("kind", "fold")
        self.body = Column(*items)
        super().__init__(self.button, self.body, name=name)
        self.set_open(is_open)

    @property
    def is_open(self) -> bool:
        return not self.body.isHidden()

    def set_open(self, is_open: bool) -> None:
        self.body.setVisible(is_open)
        self.button.setText(("▾ " if is_open else "▸ ") + self._title)
        self.toggled.emit()
