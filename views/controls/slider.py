"""A slider that previews as it moves, and can sweep by itself."""

import math
import time

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from ...model.language import tr
from ...model.scene import Scene
from ..buttons import small_button
from ..edits import Edits
from ..holding import hold
from ..parts import Row, restyle, scaled
from ..theme import Role
from ..workspace import Workspace
from .binding import Binding, Target

_STEPS = 1000
_SWEEP_SECONDS = 8.0  # there and back
_INTERRUPTIONS = QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress, QEvent.Type.Shortcut, QEvent.Type.Close


class _Track(QSlider):
    def __init__(self, edits: Edits) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.edits = edits

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.edits.catch_up()  # this press may have ended some typing, which the drag must start from
        if self.isVisible():
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Space):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():  # else the drag was abandoned, though the button is still held
            super().mouseMoveEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a value on the way


class Slider(Row):
    """From `low` to `high`, evenly or in ratio. The range shifts to hold a value that was typed beyond it.

    It shows and edits the number at `path`. With a `target`, the path only names it: values go to the
    target, and come in through `show_value`.
    """

    def __init__(
        self,
        owner: Workspace,
        path: str,
        description: str,
        low: float,
        high: float,
        *,
        logarithmic: bool = False,
        ink: Role = "accent",
        target: Target | None = None,
    ) -> None:
        self.track = _Track(owner.edits)
        self.track.setRange(0, _STEPS)
        self.track.setSingleStep(_STEPS // 100)
        self.track.setPageStep(_STEPS // 10)
        self.play = small_button(
            "▸", tr("Sweep {name}; any click or key stops it", name=description), self.sweep
        )
        super().__init__(self.track, self.play)
        self.box.setSpacing(0)
        self._target = target or Binding(self, owner, path, description)
        self.setObjectName(f"{path}.slider")
        self._logarithmic = logarithmic
        self._previewed = False
        self._swept_from = 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._sweep_on)
        self.set_range(low, high)
        self.play.setFixedWidth(scaled(20))
        self.track.setMinimumWidth(50)
        self.track.setAccessibleName(description)
        restyle(self.track, "ink", ink)
        self.track.actionTriggered.connect(self._moved)
        self.track.sliderPressed.connect(self._hold)
        self.track.sliderReleased.connect(self._released)

    def _hold(self) -> None:
        hold(self)

    def set_range(self, low: float, high: float) -> None:
        self._home = self._low, self._high = self._along(low), self._along(high)

    @property
    def held(self) -> bool:
        """Whether a drag or a sweep is moving it."""
        return self.track.isSliderDown() or self._timer.isActive()

    def draw(self, scene: Scene) -> None:
        if isinstance(self._target, Binding):
            self.show_value(self._target.read(scene))

    def show_value(self, value: complex | None) -> None:
        """Move the handle, unless it is held or there is no value."""
        if value is None or self.held:
            return
        place = self._along(value.real) if value.real > 0 or not self._logarithmic else self._low
        if not math.isfinite(place):
            place = self._high if place > 0 else self._low
        if self._home[0] <= place <= self._home[1]:
            self._low, self._high = self._home
        elif not self._low <= place <= self._high:
            half = max((self._home[1] - self._home[0]) / 2, 0 if self._logarithmic else abs(place) / 4)
            self._low, self._high = place - half, place + half
        self.track.setValue(round(_STEPS * ((place - self._low) / (self._high - self._low or 1))))

    def pixel(self, value: float) -> float:
        """Where the handle's middle stands at `value`, along the track."""
        knob, share = 2 * scaled(9), (self._along(value) - self._low) / (self._high - self._low or 1)
        return knob / 2 + min(max(share, -1.0), 2.0) * (self.track.width() - knob)

    def _along(self, value: float) -> float:
        return math.log10(value) if self._logarithmic else value

    def _value(self) -> float:
        """The number under the handle, with no more digits than a step can tell."""
        span = self._high - self._low
        place = self._low + span * (self.track.sliderPosition() / _STEPS)
        if self._logarithmic:
            return float(f"{10 ** min(place, 308):.3g}")
        return round(place, 2 - math.floor(math.log10(span / 3))) if 0 < span < math.inf else self._low

    def _moved(self) -> None:
        if self.track.isSliderDown():
            self._preview()
        else:
            self._target.commit(self._value(), merge=True)

    def _preview(self) -> None:
        self._previewed = True
        self._target.preview(self._value())

    def _released(self) -> None:
        previewed, self._previewed = self._previewed, False
        if previewed:
            self._target.commit(self._value())
        else:
            self._target.cancel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.track.isSliderDown():
            self.abandon()
        elif event.key() == Qt.Key.Key_Space:
            self.sweep()
        else:
            event.ignore()

    def sweep(self) -> None:
        """Move to and fro, from where the handle stands, until a click or a key."""
        self.track.edits.catch_up()
        if self.track.isSliderDown() or not self.isVisible():
            return
        turn = math.acos(1 - 2 * self.track.value() / _STEPS)
        self._swept_from = time.monotonic() - turn / math.tau * _SWEEP_SECONDS
        self.play.setText("▪")
        hold(self)
        self._timer.start()
        if application := QCoreApplication.instance():
            application.installEventFilter(self)

    def _sweep_on(self) -> None:
        turn = math.tau * (time.monotonic() - self._swept_from) / _SWEEP_SECONDS
        self.track.setValue(round(_STEPS * (1 - math.cos(turn)) / 2))
        self._preview()

    def _stop(self, *, keep: bool) -> None:
        self._timer.stop()
        self.play.setText("▸")
        if application := QCoreApplication.instance():
            application.removeEventFilter(self)
        self._previewed &= keep
        self._released()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _INTERRUPTIONS or (
            not watched.isWidgetType() and event.type() != QEvent.Type.Shortcut
        ):
            return False
        key = event.key() if isinstance(event, QKeyEvent) else None
        self._stop(keep=key != Qt.Key.Key_Escape)
        return watched is self.play or key in (Qt.Key.Key_Space, Qt.Key.Key_Escape)

    def hideEvent(self, event: QHideEvent) -> None:
        self.abandon()

    def abandon(self) -> None:
        """End any drag or sweep, and keep nothing of it."""
        if self._timer.isActive():
            self._stop(keep=False)
        elif self.track.isSliderDown():
            self._previewed = False
            self.track.setSliderDown(False)
