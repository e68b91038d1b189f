"""Tab follows the layout. Qt's own order is that of creation, which puts whatever is built late last."""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QWidget


def follow_layout(root: QWidget) -> None:
    for first, second in itertools.pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    """By position, not by `QLayout.itemAt`: PySide keeps its wrappers of items that Qt has deleted."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not isinstance(widget, QScrollArea):
        yield widget
        return
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = [child for child in children if not (child.isHidden() or child.isWindow())]
    is_row = isinstance(widget.layout(), QHBoxLayout)
    for child in sorted(shown, key=lambda child: (0 if is_row else child.y(), child.x())):
        yield from _stops(child)
