"""A slider for one part of one entry, with the valid stretch marked on it."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from ...model.scene import Scene
from .. import theme
from ..controls import Slider
from ..controls.binding import Binding
from ..parts import restyle, scaled
from ..workspace import Workspace

Stretch = tuple[float, float]


class RangeSlider(Slider):
    """`moved(value)` previews a value, or drops the preview if that is None; `kept(value, merge)` commits."""

    def __init__(
        self,
        owner: Workspace,
        name: str,
        description: str,
        moved: Callable[[float | None], None],
        kept: Callable[[float, bool], None],
    ) -> None:
        super().__init__(owner, name, description, -1, 1)
        self.setObjectName(name)
        self._binding = self._relay = _Relay(self._binding, moved, kept)
        self.valid: Stretch | None = None

    def show_value(self, value: float, span: Stretch, valid: Stretch | None, *, inside: bool) -> None:
        self._relay.value, self.valid = value, valid
        if not self.held:
            self.set_range(*span)
            self.draw(self._relay.edits.scene)
        restyle(self.track, "ink", "good" if inside else "error" if valid else "muted")
        self.update()

    def pixel(self, value: float) -> float:
        """Where the handle's middle stands at `value`, along the track."""
        knob, share = 2 * scaled(9), (value - self._low) / (self._high - self._low or 1)
        return knob / 2 + min(max(share, -1.0), 2.0) * (self.track.width() - knob)

    def _released(self) -> None:
        abandoned, self._abandoned = self._abandoned, False
        if self._relay.previewed and not abandoned:
            self._relay.commit(self._value())
        else:
            self._relay.drop()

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


class _Relay(Binding):
    """Stands in for a slider's binding, since an entry of a matrix has no path of its own."""

    def __init__(
        self, replaced: Binding, moved: Callable[[float | None], None], kept: Callable[[float, bool], None]
    ) -> None:
        self.path, self.description, self.edits = replaced.path, replaced.description, replaced.edits
        self._moved, self._kept = moved, kept
        self.value = 0.0
        self.previewed = False

    def read(self, scene: Scene) -> float:
        return self.value

    def preview(self, value: float) -> None:
        self.previewed = True
        self._moved(value)

    def drop(self) -> None:
        self.previewed = False
        self._moved(None)

    def commit(self, value: float, *, merge: bool = False) -> bool:
        self.previewed, self.value = False, value
        self._kept(value, merge)
        return True
