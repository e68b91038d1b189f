"""The plot widget."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from .. import theme
from ..edits import Edits
from ..figure import Snapshot, outline
from . import framing
from .axes import Axis, Frame
from .canvas import Bounds, Canvas, Mapping, Mark
from .gestures import InteractiveView

_PADDING = 1.06


class Plot(InteractiveView):
    """A `Figure` that shows a list of marks.

    With `equal`, both axes have one scale. The view holds still during a drag, and follows an edit
    only if that would be lost from sight; with `follows`, it fits every edit, and grows during a
    drag elsewhere to keep everything in sight.
    """

    def __init__(
        self, edits: Edits, name: str, description: str, *, equal: bool = True, follows: bool = False
    ) -> None:
        self._frame = Frame()
        self._box = None
        super().__init__(edits, equal=equal)
        self.setObjectName(name)
        self.setAccessibleName(description)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(150, 120)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.marks: Sequence[Mark] = ()
        self.stale = ""
        self._follows, self._caption = follows, ""
        self._leader: Plot | None = None
        self._subject: Hashable = object()
        self._seen: Bounds | None = None  # the content when the view was last reviewed
        self._just_dragged = False
        self._kept: dict[Hashable, Any] = {}
        self._backdrop: tuple[object, QPixmap] | None = None
        self._next_frame = QTimer(self, singleShot=True)
        self._next_frame.timeout.connect(self.refresh)

    def draw(
        self,
        marks: Sequence[Mark],
        x: Axis,
        y: Axis,
        *,
        title: str = "",
        caption: str = "",
        subject: Hashable = None,
    ) -> None:
        """Show `marks`, the first lowest. The view is fitted afresh to each new `subject`.

        `caption` is the title of an export, which cannot lean on the panels beside the plot.
        """
        self._caption = caption
        self.marks, self.stale, self.ignores_handles = marks, "", False
        legend = tuple({mark.name: mark.ink for mark in marks if mark.name}.items())
        if (frame := Frame(x, y, title, legend)) != self._frame:
            self._frame = frame
            self._lay_out()
        if subject != self._subject:
            self._subject, self._seen, self.steered = subject, None, False
        if not self.dragging and (self._follows or self._seen is None or not self._edits.previewing):
            self._review()
        self.refresh()

    def share_x_with(self, leader: "Plot | None") -> None:
        """Show the same stretch of the x axis as `leader`, or stop doing so."""
        if leader is not self._leader:
            if self._leader:
                self._leader.getViewBox().sigXRangeChanged.disconnect(self.fit)
            self._leader = leader
            if leader:
                leader.getViewBox().sigXRangeChanged.connect(self.fit)

    def set_stale(self, message: str) -> None:
        """Grey out the picture under `message`, until the next `draw`."""
        self.stale, self.ignores_handles = message, True
        self.refresh()

    @property
    def complete(self) -> bool:
        """Whether every sample has been painted."""
        return not self._next_frame.isActive()

    def fit(self) -> None:
        self.steered, self._seen = False, None
        self._review()

    def chosen_view(self) -> tuple[Hashable, Bounds] | None:
        # The range asked for: the one on show is widened to the plot's shape, and would grow each time.
        (left, right), (bottom, top) = self.getViewBox().targetRange()
        return (self._subject, (left, right, bottom, top)) if self.steered else None

    def resume(self, view: tuple[Hashable, Bounds]) -> None:
        subject, bounds = view
        if subject == self._subject or not self.marks:  # a slow result has yet to bring its subject
            self._subject, self.steered = subject, True
            self.show_range(bounds)

    def released(self) -> None:
        self._just_dragged = not self._follows

    def _review(self) -> None:
        held, self._just_dragged = self.steered or self._just_dragged, False
        content = framing.around(self.marks, equal=self.equal)
        if content is None or (content == self._seen and not self._follows):
            return
        first, self._seen, view = self._seen is None, content, self.mapping.bounds
        if held or not (first or self._follows or not framing.shows_well(view, content)):
            return
        wanted = framing.scaled(content, _PADDING, _PADDING)
        if self._edits.previewing and not first:
            wanted = framing.union(wanted, view)
        if self._leader:
            wanted = self._leader.mapping.bounds[:2] + wanted[2:]
        if wanted != view:
            self.show_range(wanted)

    def _lay_out(self) -> None:
        if self._box is not None and (area := self._frame.area(QSizeF(self.size()))) != self._box.geometry():
            self._box.setGeometry(area)

    def sizeHint(self) -> QSize:
        return QSize(300, 200)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.ignore()  # the window offers one menu for every figure

    def paintEvent(self, event: QPaintEvent) -> None:
        # The marks are painted directly: a graphics item for each would cost more than all the rest.
        self.scene().prepareForPaint()
        mapping, ratio, size = self.mapping, self.devicePixelRatioF(), self.size()
        key = mapping, self._frame, size, ratio, theme.current()
        if self._backdrop is None or self._backdrop[0] != key:
            backdrop = QPixmap(size * ratio)
            backdrop.setDevicePixelRatio(ratio)
            with QPainter(backdrop) as painter:
                self._frame.paint(painter, mapping, QSizeF(size))
            self._backdrop = key, backdrop
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._backdrop[1])
            canvas = Canvas(painter, mapping, ratio, active=self.active, kept=self._kept)
            canvas.paint(self.marks, self.stale)
            if self.outlined:
                outline(painter, mapping.area)
        self._kept, self.targets = canvas.keeping, canvas.targets
        if canvas.unfinished:
            self._next_frame.start()

    def snapshot(self, *, selection: bool = False) -> Snapshot:
        frame = replace(self._frame, title=self._caption or self._frame.title)
        marks, stale, bounds, equal = self.marks, self.stale, self.mapping.bounds, self.equal

        def paint(painter: QPainter, size: QSizeF, resolution: float) -> None:
            area = frame.area(size)
            mapping = Mapping(
                area, framing.with_aspect(bounds, area.width() / area.height()) if equal else bounds
            )
            painter.save()
            frame.paint(painter, mapping, size)
            Canvas(painter, mapping, resolution, exporting=True).paint(marks, stale)
            painter.restore()

        return paint
