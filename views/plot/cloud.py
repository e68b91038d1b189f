"""Clouds of samples. Every sample is counted into its pixel; none is skipped at any zoom."""

import math
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from ...model.arrays import Array
from .. import theme
from .canvas import Canvas, Mark
from .draws import CHUNK, Draws, Raster
from .strokes import polygon

_SAMPLES_A_FRAME = 6_000_000  # for all the clouds of a plot; the rest follow in the next frames
_ROUND_ON_SCREEN, _ROUND_IN_EXPORTS = 2_000, 60_000  # up to these counts, samples are round dots
_MARGIN = 12  # pixels beyond the view, where samples from further out are parked unseen
_LOGARITHMS = np.log1p(np.arange(256))


@dataclass(frozen=True, eq=False)
class Cloud(Mark):
    """The samples centre + root·z. List wide clouds first: narrow ones then show on top of them."""

    is_cloud = True
    draws: Draws
    centre: Array = field(default_factory=lambda: np.zeros(2))
    root: Array = field(default_factory=lambda: np.eye(2))

    @staticmethod
    def standardised(points: Array) -> tuple[Draws, Array, Array]:
        """`draws`, `centre` and `root` for arbitrary (count, 2) points, whatever their units."""
        centre = points.mean(axis=0) if len(points) else np.zeros(2)
        spread = np.abs(points - centre).mean(axis=0) * 1.25 if len(points) else np.ones(2)
        return Draws(((points - centre) / np.where(spread > 0, spread, 1)).T), centre, np.diag(spread)

    def extent(self) -> Array:
        reach = min(self.draws.radius, 2.9) * np.hypot(*self.root.T)
        return np.array([self.centre - reach, self.centre + reach])

    def paint(self, canvas: Canvas) -> None:
        mapping, zoom = canvas.mapping, canvas.resolution
        rows = [
            [max(-1e30, min(1e30, entry * zoom * scale)) for entry in row]
            for row, scale in zip(self.root.tolist(), mapping.scale, strict=True)
        ]
        linear = np.array(rows)
        at, area = mapping.pixel(*self.centre) * zoom, mapping.area
        view = QRectF(area.topLeft() * zoom, area.size() * zoom)
        across, down = (self.draws.radius * math.hypot(*row) + _MARGIN * zoom for row in rows)
        seen = QRectF(at.x() - across, at.y() - down, 2 * across, 2 * down) & view
        if seen.isEmpty() or not self.draws.count:
            return
        # Whole pixels from the centre, so that a cloud that only moves can keep its image.
        x, y = round(at.x()), round(at.y())
        needed = seen.toAlignedRect()
        corner = needed.x() - x, needed.y() - y
        key = self.draws, self.ink.colour, zoom, theme.current(), canvas.cloud_count
        picture: _Picture | None = canvas.kept.get(key)
        if picture and not picture.resembles(linear):
            picture = None
        if picture is None or not picture.covers(corner, needed):
            spare = _MARGIN if picture is None else 100  # it is moving, and will go on
            box = needed.adjusted(-spare, -spare, spare, spare)
            picture = _Picture(self, canvas, linear, (box.x() - x, box.y() - y), box)
        canvas.keeping[key] = picture
        canvas.unfinished |= picture.advance(canvas)
        source = needed.translated(-QPoint(picture.corner[0] + x, picture.corner[1] + y))
        target = QRectF(needed.x() / zoom, needed.y() / zoom, needed.width() / zoom, needed.height() / zoom)
        if canvas.exporting:  # Qt's SVG writer ignores a source rectangle
            canvas.painter.setBrush(Qt.GlobalColor.black)  # in a PDF, images take on the brush's opacity
            canvas.painter.drawImage(target, picture.for_export(source))
        else:
            canvas.painter.drawImage(target, picture.image, QRectF(source))


class _Picture:
    """A cloud's image. `corner` is its top left, in pixels from the cloud's centre."""

    def __init__(
        self, cloud: Cloud, canvas: Canvas, linear: Array, corner: tuple[int, int], box: QRect
    ) -> None:
        self.corner, self._width, self._height = corner, box.width(), box.height()
        self._draws, self._done = cloud.draws, 0
        self._colour = QColor(theme.current().colour(cloud.ink.colour))
        # Never opaque, so that a cloud shows through those above it.
        self._opacity = 0.85 if canvas.cloud_count == 1 else 0.62 if canvas.cloud_count <= 3 else 0.4
        (a, b), (c, d) = linear.tolist()
        reach = [self._draws.radius * math.hypot(*row) for row in ((a, b), (c, d))]
        self._raster = Raster(linear, (-corner[0], -corner[1]), self._width, self._height, reach)
        area = max(2 * math.pi * abs(a * d - b * c), 2.5 * math.hypot(a, b, c, d), 1)
        self._peak = self._draws.count / area  # samples expected in the central pixel
        self._counts: Array | None = None
        self.image = QImage()

    def resembles(self, linear: Array) -> bool:
        """Whether no sample would move by half a pixel. In a drag, the product often changes that little."""
        return self._draws.radius * math.dist(linear.flat, self._raster.linear.flat) < 0.5

    def covers(self, corner: tuple[int, int], needed: QRect) -> bool:
        x, y = corner[0] - self.corner[0], corner[1] - self.corner[1]
        return _MARGIN <= x <= self._width - needed.width() - _MARGIN and (
            _MARGIN <= y <= self._height - needed.height() - _MARGIN
        )

    def advance(self, canvas: Canvas) -> bool:
        """Add a frame's worth of samples to the image, and say whether any remain."""
        count, size = self._draws.count, canvas.resolution * theme.current().scale
        if self._done == count:
            return False
        if count <= (_ROUND_IN_EXPORTS if canvas.exporting else _ROUND_ON_SCREEN):
            self._paint_dots(size * min(4.5, max(1.7, 16 / count**0.22)))
            self._done = count
            return False
        allowance = math.ceil(_SAMPLES_A_FRAME / canvas.cloud_count / CHUNK) * CHUNK
        stop = count if canvas.exporting else min(count, self._done + allowance)
        counts = self._counted(stop)
        self._done, self._counts = stop, counts if stop < count else None
        dot = size * (2 if count <= 50_000 else 1 if self._peak < 0.5 or canvas.exporting else 0.5)
        self._shade(counts, min(max(1, round(dot)), _MARGIN - 2))
        return stop < count

    def for_export(self, part: QRect) -> QImage:
        """Even transparent pixels get the ink's colour, since PDF viewers blend them into the dots."""
        image = self.image.copy(part).convertToFormat(QImage.Format.Format_ARGB32)
        pixels = np.frombuffer(image.bits(), np.uint32)
        pixels &= 0xFF000000
        pixels |= self._colour.rgb() & 0xFFFFFF
        return image

    def _counted(self, stop: int) -> Array:
        """The counts so far, with the samples up to `stop` added."""
        # Narrow types are quicker, and a count whose mean is under a third of their range never leaves it.
        peak = self._peak if self._draws.is_normal else math.inf
        kind = np.uint8 if peak < 80 else np.uint16 if peak < 20_000 else np.int32
        counts = np.zeros(self._width * self._height, kind) if self._counts is None else self._counts
        for chunk in self._draws.chunks(self._done, stop):
            self._raster.count(chunk, counts)
        return counts

    def _shade(self, counts: Array, dot: int) -> None:
        """Opacity rises with the logarithm of the count: one sample shows, and the core does not flatten."""
        top = 255 // dot**2
        per_level = max(1, math.ceil(self._peak * 1.2 / top))
        grid = counts if per_level == 1 else (counts + (per_level - 1)) // per_level
        if dot > 1 or grid.dtype != np.uint8:
            grid = grid.clip(0, top, out=np.empty(counts.size, np.uint8), casting="unsafe")
        for stride in (1, self._width) if dot > 1 else ():
            single, grid = grid, grid.copy()
            for offset in (stride * (k // 2 + 1) * (1 - 2 * (k % 2)) for k in range(dot - 1)):
                grid[max(offset, 0) : min(offset, 0) or None] += single[
                    max(-offset, 0) : min(-offset, 0) or None
                ]
        peak = max(3.0, 1.2 * self._peak * dot**2 / per_level)
        strength = np.minimum(_LOGARITHMS / math.log1p(peak), 1)
        alpha = (255 * self._opacity * (0.12 + 0.88 * strength)).astype(np.uint32)
        alpha[0] = 0
        indexed = QImage(grid.data, self._width, self._height, self._width, QImage.Format.Format_Indexed8)
        indexed.setColorTable((alpha << 24 | self._colour.rgb() & 0xFFFFFF).tolist())
        self.image = indexed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def _paint_dots(self, diameter: float) -> None:
        self.image = QImage(self._width, self._height, QImage.Format.Format_ARGB32_Premultiplied)
        self.image.fill(0)
        x, y = self._raster.pixels(self._draws.z)
        inside = (x > 0) & (x < self._width - 1) & (y > 0) & (y < self._height - 1)
        self._colour.setAlphaF(0.6 if self._draws.count <= _ROUND_ON_SCREEN else 0.42)
        with QPainter(self.image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._colour, diameter, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints(polygon(np.column_stack([x, y])[inside]))
            self._colour.setAlphaF(self._opacity + (0.1 if self._draws.count <= _ROUND_ON_SCREEN else -0.02))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(self.image.rect(), self._colour)
