"""The table under the pointer and the keyboard."""

import html
import math

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from ..figure import came_by_tab, outline
from .canvas import TableCanvas
from .sources import ROWS
from .state import Place

Key = Qt.Key
_ARROWS = {Key.Key_Up: (-1, 0), Key.Key_Down: (1, 0), Key.Key_Left: (0, -1), Key.Key_Right: (0, 1)}
_ZOOM_PER_NOTCH = 1.4


class HeatTable(TableCanvas):
    """A matrix as coloured, labelled cells, with a key. It is a `Figure`.

        table = HeatTable(tr("Covariance table"))
        table.set_source(KroneckerSource(U, V))  # or DenseSource(values, labels)
        table.set_display("both")
        table.current_changed.connect(explain)

    `name` is the accessible name. For a small picture, turn off `key`, `headers` or `zoomable` (the wheel
    then scrolls whatever holds the table). `TableCanvas` has the setters for overlays and the view, and
    `state` holds all that was set. No setter emits a signal other than `view_changed`.

    The wheel or a pinch zooms, and dragging pans. Arrows, Home, End, Page Up and Page Down move the current
    cell (Ctrl+arrow by a block), + and − zoom, 0 fits, Enter or Space activates, and Esc deselects.
    """

    hover_changed = Signal(object)  # (row, column), or None when the pointer leaves the cells
    current_changed = Signal(object)  # (row, column) by click or keyboard, or None after Esc
    activated = Signal(int, int)  # row, column: by Enter, Space or a double click
    row_clicked = Signal(int)  # a row header
    column_clicked = Signal(int)  # a column header

    def __init__(
        self,
        name: str,
        parent: QWidget | None = None,
        *,
        key: bool = True,
        headers: bool = True,
        zoomable: bool = True,
    ) -> None:
        super().__init__(key, headers, parent)
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._zoomable = zoomable
        self._held: QPointF | None = None  # where the pointer last was with its button down
        self._dragging = self._outlined = False
        self._anchor = QPointF()
        self._glide = QVariantAnimation(self)  # of the logarithm of the zoom still to come
        self._glide.setDuration(140)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.setEndValue(0.0)
        self._glide.valueChanged.connect(self._glide_to)
        self._zoom_to_come = 0.0

    @property
    def current(self) -> Place | None:
        return self.state.current

    @property
    def hovered(self) -> Place | None:
        return self.state.hovered

    def set_current(self, place: Place | None) -> None:
        """Move the cursor to (row, column), or take it away, without a signal and without panning."""
        self._change(current=place if self.state.holds(place) else None)
        self.setAccessibleDescription(self.describe(*self.current) if self.current else "")

    def fit(self) -> None:
        self._glide.stop()
        self._zoom_to_come = 0.0
        super().fit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and self._zoomable:
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), event.position())
                return True
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            if text := self._tip(QPointF(event.pos())):
                QToolTip.showText(event.globalPos(), f"<nobr>{html.escape(text)}</nobr>", self)
                return True
            QToolTip.hideText()
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._outlined = came_by_tab(event)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._outlined and self.hasFocus():
            with QPainter(self) as painter:
                outline(painter, self.rect().toRectF().adjusted(2, 2, -2, -2))

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / 120
        if not self._zoomable or not notches or self.frame().largest_zoom == 1:
            event.ignore()
        elif abs(notches) < 1:  # a touchpad is smooth already
            self.zoom(_ZOOM_PER_NOTCH**notches, event.position())
        else:
            self._glide.stop()
            self._anchor = event.position()
            whole_way = math.log(self.frame().largest_zoom)
            wanted = self._zoom_to_come + notches * math.log(_ZOOM_PER_NOTCH)
            self._zoom_to_come = min(max(wanted, -whole_way), whole_way)
            self._glide.blockSignals(True)
            self._glide.setCurrentTime(0)
            self._glide.setStartValue(self._zoom_to_come)
            self._glide.blockSignals(False)
            self._glide.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._held, self._dragging = event.position(), False
        elif place := self.cell_at(event.position()):  # a context menu acts on the cell under it
            self._select(place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._held is None or self.state.zoom == 1:
            self._hover(self.cell_at(point))
        elif self._dragging or (point - self._held).manhattanLength() >= QApplication.startDragDistance():
            self._dragging = True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(point - self._held)
            self._held = point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._held is not None and not self._dragging
        self._held, self._dragging = None, False
        self.unsetCursor()
        if not clicked or event.button() != Qt.MouseButton.LeftButton:
            return
        if place := self.cell_at(event.position()):
            self._select(place)
        elif header := self.frame().header_at(event.position()):
            (self.row_clicked if header[0] == ROWS else self.column_clicked).emit(header[1])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (place := self.cell_at(event.position())):
            self._select(place)
            self.activated.emit(*place)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Key(event.key())
        if place := self._destination(key, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)):
            self._hover(None)  # the keyboard takes over from a resting pointer
            self.reveal(*place)
            self._select(place)
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space) and self.current:
            self.activated.emit(*self.current)
        elif key == Key.Key_Escape and self.current:
            self._select(None)
        elif key in (Key.Key_Plus, Key.Key_Equal, Key.Key_Minus) and self._zoomable:
            self.zoom(0.5 if key == Key.Key_Minus else 2)
        elif key == Key.Key_0:
            self.fit()
        else:
            super().keyPressEvent(event)

    def _destination(self, key: Qt.Key, control: bool) -> Place | None:
        """Where a key moves the current cell; None if it is not that kind of key."""
        (rows, columns), visible = self.state.source.shape, self.visible_range()
        stride = (self.state.source.block or max(rows, columns)) if control else 1
        page = max(len(visible[ROWS]) - 1, 1)
        moves = {arrow: (down * stride, across * stride) for arrow, (down, across) in _ARROWS.items()} | {
            Key.Key_PageUp: (-page, 0),
            Key.Key_PageDown: (page, 0),
            Key.Key_Home: (-rows * control, -columns),
            Key.Key_End: (rows * control, columns),
        }
        if key not in moves:
            return None
        if self.current is None and key in _ARROWS:
            return visible[0].start, visible[1].start
        (row, column), (down, across) = self.current or (visible[0].start, visible[1].start), moves[key]
        return min(max(row + down, 0), rows - 1), min(max(column + across, 0), columns - 1)

    def _tip(self, point: QPointF) -> str:
        if place := self.cell_at(point):
            return self.describe(*place)
        header = self.frame().header_at(point)
        return self.state.source.label(*header) if header else ""

    def _glide_to(self, zoom_to_come: float) -> None:
        step, self._zoom_to_come = self._zoom_to_come - zoom_to_come, zoom_to_come
        self.zoom(math.exp(step), self._anchor)
        if self.hovered:
            self._hover(self.cell_at(self._anchor))

    def _hover(self, place: Place | None) -> None:
        if place != self.hovered:
            self._change(hovered=place)
            self.hover_changed.emit(place)

    def _select(self, place: Place | None) -> None:
        if place != self.current:
            self.set_current(place)
            self.current_changed.emit(place)
