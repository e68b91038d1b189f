"""A slider for one part of one entry, with the valid stretch marked on it."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from .. import theme
from ..controls import Slider
from ..controls.binding import Target
from ..parts import restyle
from ..workspace import Workspace

Stretch = tuple[float, float]


class RangeSlider(Slider):
    def __init__(self, owner: Workspace, name: str, description: str, target: Target) -> None:
        super().__init__(owner, name, description, -1, 1, target=target)
        self.setObjectName(name)
        self.valid: Stretch | None = None

    def show_range(self, value: float, span: Stretch, valid: Stretch | None, *, inside: bool) -> None:
        """The track covers `span`. `inside` says whether the whole entry is valid."""
        self.valid = valid
        if not self.held:
            self.set_range(*span)
            self.show_value(value)
        restyle(self.track, "ink", "good" if inside else "error" if valid else "muted")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.valid and self.isEnabled()):
            return
        look, track = theme.current(), self.track.geometry()
        left, right = (track.left() + self.pixel(end) for end in self.valid)
        band = QRectF(left, track.top() + 1, max(right - left, 1), track.height() - 2)
        with QPainter(self) as painter:
            painter.setClipRect(track)
            painter.fillRect(band, look.colour("good", 0.28))
            painter.setPen(QPen(look.colour("good"), 1.5))
            painter.drawLines([QLineF(x, band.top(), x, band.bottom()) for x in (band.left(), band.right())])
