"""What every plot and table offers to the window and to an export."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPen

from . import theme

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget as _Widget
else:
    _Widget = object  # a class can have only one Qt base

# Paints from (0, 0) to a size in logical pixels. The painter may be scaled and moved, and may write SVG or
# PDF, so lines and text are drawn as such. The number is the pixels of an image to each logical one.
Snapshot = Callable[[QPainter, QSizeF, float], None]


class Figure(_Widget):
    """To be mixed into a widget."""

    def snapshot(self, *, selection: bool = False) -> Snapshot:
        """What the widget shows now, with its key, and perhaps with what the user has selected in it.

        A snapshot touches no widget, so any thread may paint it.
        """
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def chosen_view(self) -> Any:
        """Where the user has zoomed or panned to, for `resume` in this figure's successor; else None."""
        raise NotImplementedError

    def resume(self, view: Any) -> None:
        raise NotImplementedError

    def zoom(self, factor: float) -> None:
        raise NotImplementedError


def came_by_tab(event: QFocusEvent) -> bool:
    """Only then does a figure show that it has the focus."""
    return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def outline(painter: QPainter, area: QRectF) -> None:
    painter.setPen(QPen(theme.current().colour("accent"), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area)
