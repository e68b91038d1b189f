"""Rings round the widgets that a lesson points at."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from . import theme
from .buttons import Fold
from .parts import show_if
from .stage import Stage

_THICKNESS = 5
_SETTLING = 3  # ticks for which a new step's layout may still move


class _Ring(QWidget):
    """Masked to its outline, so that what is painted within it never has it painted too."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("spotlight")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def resizeEvent(self, event: QResizeEvent) -> None:
        inside = self.rect().adjusted(_THICKNESS, _THICKNESS, -_THICKNESS, -_THICKNESS)
        self.setMask(QRegion(self.rect()) - QRegion(inside))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.current().colour("highlight"), 2.5))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)


class Spotlight(QObject):
    """It unfolds what hides its targets, scrolls to them, and follows them as the layout changes."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage = stage
        self._names: Sequence[str] = ()
        self._rings: dict[str, tuple[QWidget, _Ring]] = {}
        self._revealed: list[QWidget] = []
        self._ticks = 0
        self._timer = QTimer(self, singleShot=True, interval=60)
        self._timer.timeout.connect(self.follow)
        stage.window().installEventFilter(self)
        stage.drawn.connect(self._begin)

    def point_at(self, names: Sequence[str]) -> None:
        """Object names, the most important first. No names puts everything back."""
        for _, ring in self._rings.values():
            if isValid(ring):
                ring.hide()
                ring.deleteLater()
        for widget in filter(isValid, self._revealed):
            widget.set_open(False) if isinstance(widget, Fold) else widget.hide()
        self._names, self._rings, self._revealed, self._ticks = names, {}, [], 0
        self.follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Nothing moves without being painted, so an idle window needs no watching."""
        if event.type() == QEvent.Type.UpdateRequest and self._names and not self._timer.isActive():
            self._timer.start()
        return False

    def _begin(self) -> None:
        if not self._ticks:
            self.follow()

    def follow(self) -> None:
        if not self._names or not self._stage.is_set:
            return
        if self._ticks < _SETTLING:
            self._timer.start()
        if not self._ticks:
            for each in self._stage.workspace.findChildren(QScrollArea):
                each.verticalScrollBar().setValue(0)
        self._ticks += 1
        for name in reversed(self._names):
            if name not in self._rings and not self._find(name):
                continue
            target, ring = self._rings[name]
            if not isValid(target):
                continue
            host = ring.parentWidget() or self._stage
            place = QRect(target.mapTo(host, QPoint()), target.size())
            room = place.adjusted(-_THICKNESS, -_THICKNESS, _THICKNESS, _THICKNESS) & host.rect()
            if ring.geometry() != room:
                ring.setGeometry(room)
                ring.raise_()
            show_if(ring, target.isVisible())
            if self._ticks <= _SETTLING and (side := _side_of(target)):
                bar = side.verticalScrollBar()
                bar.setValue(min(room.top(), max(bar.value(), room.bottom() + 12 - side.viewport().height())))

    def _find(self, name: str) -> bool:
        """A widget may be built late, once some background work has ended."""
        found = self._stage.workspace.findChildren(QWidget, name) or self._stage.header.findChildren(
            QWidget, name
        )
        if not found:
            return False
        target = max(found, key=QWidget.isVisible)
        for widget in _upwards(target):
            if isinstance(widget, Fold) and not widget.is_open:
                widget.set_open(True)
                self._revealed.append(widget)
            elif widget.property("detail") and widget.isHidden():
                widget.show()
                self._revealed.append(widget)
        side = _side_of(target)
        self._rings[name] = target, _Ring((side and side.widget()) or self._stage)
        return True


def _upwards(widget: QWidget | None) -> Iterator[QWidget]:
    while widget is not None:
        yield widget
        widget = widget.parentWidget()


def _side_of(target: QWidget) -> QScrollArea | None:
    return next((each for each in _upwards(target.parentWidget()) if isinstance(each, QScrollArea)), None)
