"""What every plot and table offers to an export."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter


@runtime_checkable
class Figure(Protocol):
    def paint_figure(self, painter: QPainter, size: QSizeF, resolution: float) -> None:
        """Paint what the widget shows, with its key, from (0, 0) to `size` in logical pixels.

        The painter may be scaled and moved, and may write SVG or PDF, so lines and text are drawn as
        such. Whatever must be an image gets `resolution` image pixels to each logical one.
        """
