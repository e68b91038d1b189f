"""The mouse and the keyboard on a plot: dragging a mark, panning and zooming."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from ...model.arrays import Array
from ...model.scene import Change
from ..edits import Edits
from ..figure import Figure, came_by_tab
from ..holding import hold
from . import framing
from .canvas import Bounds, Drag, Mapping, Target

_MARKER_REACH, _LINE_REACH = 13, 7  # pixels
_ARROWS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1.25, Qt.Key.Key_Equal: 1.25, Qt.Key.Key_Minus: 0.8}


@dataclass
class _Dragging:
    drag: Drag
    start: Array
    grip: QPointF  # from the pointer to the marker, so that grabbing one off-centre does not make it jump
    change: Change | None = None


class InteractiveView(pg.GraphicsView, Figure):  # type: ignore[misc]
    """Turns gestures into edits and view ranges. A subclass paints, and fills `targets`."""

    clicked = Signal(float, float)  # on no handle, in data units

    def __init__(self, edits: Edits, *, equal: bool) -> None:
        pg.GraphicsView.__init__(self, background=None)
        self.equal = equal
        self.targets: list[Target] = []
        self.active = ""
        self.steered = False  # the user chose the view, so edits leave it alone
        self.ignores_handles = False
        self.outlined = False  # focus came by keyboard, and is shown
        self._edits = edits
        self._dragging: _Dragging | None = None
        self._panning: QPointF | None = None
        self._pressed_at = QPointF()
        self._box = pg.ViewBox(enableMenu=False, lockAspect=1 if equal else False, defaultPadding=0)
        self._box.disableAutoRange()
        self._box.sigRangeChanged.connect(self.refresh)
        self.addItem(self._box)
        self.setAcceptDrops(False)

    def getViewBox(self) -> Any:
        return self._box

    @property
    def mapping(self) -> Mapping:
        (left, right), (bottom, top) = self._box.viewRange()
        return Mapping(self._box.geometry(), (float(left), float(right), float(bottom), float(top)))

    @property
    def dragging(self) -> bool:
        return self._dragging is not None

    def set_equal(self, equal: bool) -> None:
        if equal != self.equal:
            self.equal = equal
            self._box.setAspectLocked(equal)

    def close(self) -> bool:
        return QWidget.close(self)  # pyqtgraph's own pulls the viewport from under a pending event

    def refresh(self) -> None:
        self.viewport().update()

    def show_range(self, bounds: Bounds) -> None:
        if framing.usable(bounds):
            self._box.setRange(xRange=bounds[:2], yRange=bounds[2:], padding=0)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        mapping, self.steered = self.mapping, True
        centre = None if about is None else mapping.data(about).tolist()
        self.show_range(framing.scaled(mapping.bounds, 1 / factor, 1 / factor, centre))

    def pan(self, pixels: QPointF) -> None:
        mapping, self.steered = self.mapping, True
        left, right, bottom, top = mapping.bounds
        across, up = pixels.x() / mapping.scale[0], pixels.y() / mapping.scale[1]
        self.show_range((left - across, right - across, bottom - up, top - up))

    def _target_at(self, point: QPointF) -> Target | None:
        if self.ignores_handles or not self.mapping.area.contains(point):
            return None
        # Markers before lines, and of equals the one painted last.
        near = [(target.anchor is None, target.distance(point), target) for target in reversed(self.targets)]
        near = [hit for hit in near if hit[1] <= (_LINE_REACH if hit[0] else _MARKER_REACH)]
        return min(near, key=lambda hit: hit[:2])[2] if near else None

    def _hover(self, target: Target | None) -> None:
        label = target.drag.label if target else ""
        if label != self.active:
            self.active = label
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if target else Qt.CursorShape.ArrowCursor)
            self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.abandon()
            return
        self._edits.catch_up()  # this press may have ended some typing, which the handles must start from
        self.viewport().repaint()
        point = self._pressed_at = event.position()
        target = self._target_at(point) if event.button() == Qt.MouseButton.LeftButton else None
        self._hover(target)
        hold(self)
        if target is None:
            self._panning = point
        elif target.anchor is None:
            self._dragging = _Dragging(target.drag, self.mapping.data(point), QPointF())
        else:
            self._dragging = _Dragging(target.drag, target.anchor, QPointF(*target.pixels[0]) - point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if dragging := self._dragging:
            now = _tidied(self.mapping.data(point + dragging.grip), self.mapping)
            dragging.change = dragging.drag.change(dragging.start, now)
            self._edits.preview(dragging.change)
        elif self._panning is not None:
            self.pan(point - self._panning)
            self._panning = point
        else:
            self._hover(self._target_at(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragging, panned = self._dragging, self._panning is not None
        self._dragging = self._panning = None
        if dragging and dragging.change:
            self.released()
            self._edits.commit(dragging.drag.label, dragging.change)
        elif panned and (event.position() - self._pressed_at).manhattanLength() < 3:
            self.clicked.emit(*self.mapping.data(event.position()).tolist())

    def released(self) -> None:
        """A drag on this plot is about to be committed."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._target_at(event.position()):
            self.mousePressEvent(event)
        else:
            self.fit()

    def leaveEvent(self, event: QEvent) -> None:
        if not self._dragging:
            self._hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._dragging:
            self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self._dragging:
            if key == Qt.Key.Key_Escape:
                self.abandon()
        elif key in _ARROWS:
            self.pan(QPointF(*_ARROWS[key]) * 30)
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_0):
            self.fit()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.outlined = came_by_tab(event)
        self.refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.outlined = False
        self.abandon()
        self.refresh()

    def abandon(self) -> None:
        """End any drag, and keep nothing of it."""
        if self._dragging:
            self._dragging = None
            self._edits.cancel()


def _tidied(point: Array, mapping: Mapping) -> Array:
    """`point` with no more digits than a pixel can tell, so that a dragged value reads like a typed one."""
    places = np.ceil(np.log10(np.abs(mapping.scale))).astype(int).tolist()
    return np.array([round(value, digits) for value, digits in zip(point.tolist(), places, strict=True)])
