"""Tab follows the layout. Qt's own order is that of creation, which puts whatever is built late last."""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def follow_layout(root: QWidget) -> None:
    for first, second in itertools.pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for index in range(part.count()):
            if item := part.itemAt(index):
                yield from _stops(item.widget() or item.layout())
    elif part is None or part.isHidden():
        return
    elif isinstance(part, QScrollArea):
        yield from _stops(part.widget())
    elif isinstance(part, QSplitter):
        for index in range(part.count()):
            yield from _stops(part.widget(index))
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    else:
        yield from _stops(part.layout())
