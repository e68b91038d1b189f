"""Buttons whose text holds the user's labels."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from ..workspace import Workspace


def relabel(target: QAbstractButton, text: str, room: int) -> None:
    """Show plain `text` within `room` pixels, so that no label can widen the panel.

    It breaks before an entry's name, then inside it, then before the last word. Cutting is the last resort.
    """
    if (text, room) == (target.accessibleName(), target.property("room")):
        return
    target.setAccessibleName(text)
    target.setProperty("room", room)
    target.ensurePolished()
    metrics, lines = target.fontMetrics(), [" ".join(text.split())]
    for gap in r"(?<!\d\.) (?=\()", r"(?<=,) ", r" (?=\S+$)":
        lines = [
            piece
            for line in lines
            for piece in (
                re.split(gap, line, maxsplit=1) if metrics.horizontalAdvance(line) > room else [line]
            )
        ]
    cut = [metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room) for line in lines]
    target.setToolTip("" if cut == lines else f"<qt>{html.escape(text)}</qt>")
    target.setText("\n".join(cut).replace("&", "&&"))


def room_in(owner: Workspace, side: int) -> int:
    """The width for a button's text in the left (0) or right (2) panel."""
    return max(owner.sizes()[side], 220) - 60
