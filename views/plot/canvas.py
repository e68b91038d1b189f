"""What marks paint on: the map from data to pixels, and the bookkeeping of one frame."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter

from ...model.arrays import Array
from ...model.lazy import lazy
from ...model.scene import Change
from .. import theme
from ..ink import Ink
from .strokes import stroke

Bounds = tuple[float, float, float, float]  # left, right, bottom and top, in data units
_OFF_THE_MAP = 1e30


@dataclass(frozen=True)
class Drag:
    """What dragging a mark does. `change(start, now)` gets data points; a marker's `start` is its centre."""

    label: str  # for undo
    change: Callable[[Array, Array], Change]


@dataclass(frozen=True)
class Mapping:
    """Data to pixels, in double precision: Qt's transforms give up long before 1e±150."""

    area: QRectF
    bounds: Bounds

    @lazy
    def scale(self) -> tuple[float, float]:
        left, right, bottom, top = self.bounds
        return self.area.width() / (right - left), -self.area.height() / (top - bottom)

    @lazy
    def _corner(self) -> tuple[float, float]:
        return self.area.left(), self.area.top()

    def place(self, x: float, y: float) -> tuple[float, float]:
        """As `pixel`, in plain numbers."""
        (across, down), (left, top) = self.scale, self._corner
        x, y = (float(x) - self.bounds[0]) * across, (float(y) - self.bounds[3]) * down
        return left + max(-_OFF_THE_MAP, min(_OFF_THE_MAP, x)), top + max(-_OFF_THE_MAP, min(_OFF_THE_MAP, y))

    def pixel(self, x: float, y: float) -> QPointF:
        return QPointF(*self.place(x, y))

    @np.errstate(over="ignore", invalid="ignore")
    def pixels(self, points: Array) -> Array:
        """(count, 2) data points as pixels."""
        pixels: Array = (points - (self.bounds[0], self.bounds[3])) * self.scale
        pixels.clip(-_OFF_THE_MAP, _OFF_THE_MAP, out=pixels)
        pixels += self._corner
        return pixels

    def data(self, pixel: QPointF) -> Array:
        (across, down), offset = self.scale, pixel - self.area.topLeft()
        return np.array([self.bounds[0] + offset.x() / across, self.bounds[3] + offset.y() / down])


@dataclass(frozen=True)
class Target:
    """Where a drag can begin: one pixel (a marker, whose data point is `anchor`) or a line through many."""

    drag: Drag
    pixels: Array
    anchor: Array | None = None

    def distance(self, point: QPointF) -> float:
        offsets = np.array(point.toTuple()) - self.pixels
        if len(offsets) > 1:
            steps = np.diff(self.pixels, axis=0)
            along = (offsets[:-1] * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-12)
            offsets = offsets[:-1] - along.clip(0, 1)[:, None] * steps
        return float(np.hypot(*offsets.T).min())


@dataclass
class Canvas:
    painter: QPainter
    mapping: Mapping
    resolution: float
    exporting: bool = False
    active: str = ""  # the label of the drag under the pointer
    cloud_count: int = 1
    kept: dict[Hashable, Any] = field(default_factory=dict)  # what the last frame left for this one
    keeping: dict[Hashable, Any] = field(default_factory=dict)
    unfinished: bool = False  # a huge cloud needs another frame
    targets: list[Target] = field(default_factory=list)
    taken: list[QRectF] = field(default_factory=list)  # labels keep clear of these
    _labels: list[tuple[str, Ink, Iterable[QPointF], bool]] = field(default_factory=list)

    def paint(self, marks: Sequence["Mark"], stale: str) -> None:
        """`marks`, the first lowest, then their labels; all greyed out under `stale` unless that is empty."""
        painter, area, look = self.painter, self.mapping.area, theme.current()
        self.cloud_count = max(1, sum(mark.is_cloud for mark in marks))
        painter.setClipRect(area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in marks:
            mark.paint(self)
        self._paint_labels()
        if stale:
            painter.fillRect(area, look.colour("canvas", 0.86))
            painter.setFont(look.font(14))
            painter.setPen(look.colour("text"))
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(area.adjusted(20, 0, -20, 0), centred, stale)

    def stroke(self, pixels: Array, ink: Ink, width: float, drag: Drag | None = None) -> None:
        """A line through (count, 2) pixels. With `drag` it is a handle, and thickens under the pointer."""
        if drag:
            self.targets.append(Target(drag, pixels))
            width += 0.9 * (drag.label == self.active)
        stroke(
            self.painter, pixels, ink, width, self.mapping.area, None if self.exporting else self.resolution
        )

    def label(self, text: str, ink: Ink, places: Iterable[QPointF], *, strong: bool = False) -> None:
        """Write `text`, over all the marks, at the first of `places` where there is room."""
        self._labels.append((text, ink, places, strong))

    def _paint_labels(self) -> None:
        look, painter, area = theme.current(), self.painter, self.mapping.area
        for text, ink, places, strong in sorted(self._labels, key=lambda label: not label[3]):
            box = _label_metrics(text, strong, look)[1]
            for place in places:
                box = box.translated(place - box.center())
                if area.contains(box) and not any(map(box.intersects, self.taken)):
                    self.taken.append(box)
                    if self.exporting:
                        _paint_label(painter, box.topLeft(), text, ink, strong, look)
                    else:
                        painter.drawImage(
                            box.topLeft().toPoint(), _label_picture(text, ink, strong, look, self.resolution)
                        )
                    break


def _label_metrics(text: str, strong: bool, look: theme.Theme) -> tuple[QFont, QRectF]:
    return measured(text, look, 14 if strong else 11, strong)


def _paint_label(
    painter: QPainter, corner: QPointF, text: str, ink: Ink, strong: bool, look: theme.Theme
) -> None:
    font, box = _label_metrics(text, strong, look)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.colour("canvas", 0.85))
    painter.drawRoundedRect(box.translated(corner), 4, 4)
    painter.setFont(font)
    painter.setPen(ink.pen(1).color())
    painter.drawText(box.translated(corner), Qt.AlignmentFlag.AlignCenter, text)


@lru_cache(128)
def _label_picture(text: str, ink: Ink, strong: bool, look: theme.Theme, ratio: float) -> QImage:
    size = (_label_metrics(text, strong, look)[1].size() + QSizeF(1, 1)) * ratio
    picture = QImage(size.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(ratio)
    picture.fill(0)
    with QPainter(picture) as painter:
        _paint_label(painter, QPointF(), text, ink, strong, look)
    return picture


@lru_cache(512)
def measured(text: str, look: theme.Theme, pixels: float, bold: bool = False) -> tuple[QFont, QRectF]:
    """The font for `text`, and a box that holds it with a little room."""
    font = look.font(pixels, bold=bold)
    metrics = QFontMetricsF(font)
    return font, QRectF(0, 0, metrics.horizontalAdvance(text) + 6, font.pixelSize() * 1.3)


@dataclass(frozen=True, eq=False)
class Mark:
    """Something on a plot. With a `name`, it gets an entry in the legend."""

    is_cloud: ClassVar[bool] = False
    ink: Ink
    name: str = field(default="", kw_only=True)
    framed: bool = field(default=True, kw_only=True)  # whether fitting the view makes room for it

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def extent(self) -> Array:
        """(count, 2) data points that a fitted view must show. NaN leaves that axis alone."""
        return np.empty((0, 2))
