"""Push buttons, and buttons whose text holds the user's labels."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QPushButton

from ..parts import named


def button(text: str, name: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    made = named(QPushButton(text), f"definiteness.{name}", text)
    made.setProperty("kind", "primary" if primary else "")
    made.clicked.connect(lambda: action())
    return made


def relabel(target: QAbstractButton, text: str, room: int) -> None:
    """Show plain `text`, cut in the middle to `room` pixels so that no label can widen the panel."""
    if text != target.accessibleName():
        target.setAccessibleName(text)
        target.ensurePolished()
        cut = target.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, room)
        target.setToolTip("" if cut == text else f"<qt>{html.escape(text)}</qt>")
        target.setText(cut.replace("&", "&&"))
