"""Clouds of samples. Every sample is counted into its pixel; none is skipped at any zoom."""

import itertools
import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from ...model.arrays import Array
from .. import theme
from .canvas import Canvas, Mark
from .strokes import polygon

_CHUNK = 32_768  # samples at a time, so that the work stays in the processor's cache
_SAMPLES_A_FRAME = 6_000_000  # for all the clouds of a plot; the rest follow in the next frames
_ROUND_ON_SCREEN, _ROUND_IN_EXPORTS = 2_000, 60_000  # up to these counts, samples are round dots
_MARGIN = 12  # pixels beyond the view, where samples from further out are parked unseen
_CORES, _LEAST_SHARE = min(4, os.cpu_count() or 1), 200_000
_counters = ThreadPoolExecutor(_CORES)
_SINGLE_PRECISION = 1e6  # pixels that float32 still resolves


class Draws:
    """Fixed points z, with shape (2, count). A cloud moves by changing its map, so it never flickers."""

    def __init__(self, z: Array, *, is_normal: bool = False) -> None:
        self.is_normal = is_normal
        self.z = np.ascontiguousarray(z, np.float32)
        self.count: int = self.z.shape[1]
        self.radius = math.sqrt(np.einsum("ij,ij->j", self.z, self.z).max(initial=0))

    @classmethod
    def standard(cls, count: int, seed: int, stream: int) -> Self:
        """Independent standard normal pairs. A larger count adds to the same ones."""
        pairs = np.random.default_rng([seed, stream]).standard_normal((count, 2), np.float32)
        return cls(pairs.T, is_normal=True)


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
        with np.errstate(over="ignore"):
            linear = (self.root * zoom * np.array(mapping.scale)[:, None]).clip(-1e30, 1e30)
        at, area = mapping.pixel(*self.centre) * zoom, mapping.area
        view = QRectF(area.topLeft() * zoom, area.size() * zoom)
        across, down = (self.draws.radius * np.hypot(*linear.T) + _MARGIN * zoom).tolist()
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
        self._draws, self._done, self._exact = cloud.draws, 0, linear
        self._colour = theme.current().colour(cloud.ink.colour)
        # Never opaque, so that a cloud shows through those above it.
        self._opacity = 0.85 if canvas.cloud_count == 1 else 0.62 if canvas.cloud_count <= 3 else 0.4
        reach = self._draws.radius * np.hypot(*linear.T)
        precision: type[np.floating[Any]] = np.float32 if reach.max() < _SINGLE_PRECISION else np.float64
        shift = -np.array(corner, float)
        self._linear, self._shift = linear.astype(precision), shift.astype(precision)[:, None]
        self._spills = ((reach + 1 > shift) | (shift + reach + 1 > (self._width, self._height))).tolist()
        (a, b), (c, d) = linear.tolist()
        area = max(2 * math.pi * abs(a * d - b * c), 2.5 * math.hypot(a, b, c, d), 1)
        self._peak = self._draws.count / area  # samples expected in the central pixel
        self._counts: Array | None = None
        self.image = QImage()

    def resembles(self, linear: Array) -> bool:
        """Whether no sample would move by half a pixel. In a drag, the product often changes that little."""
        return self._draws.radius * math.dist(linear.flat, self._exact.flat) < 0.5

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
        stop = count if canvas.exporting else min(count, self._done + _SAMPLES_A_FRAME // canvas.cloud_count)
        counts = self._count_in_shares(self._done, stop)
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

    def _pixels(self, start: int, stop: int) -> Array:
        pixels: Array = self._linear @ self._draws.z[:, start:stop]
        pixels += self._shift
        for row, spills, size in zip(pixels, self._spills, (self._width, self._height), strict=True):
            if spills:
                row.clip(0, size - 1, out=row)
        return pixels

    def _count_in_shares(self, start: int, stop: int) -> Array:
        """The counts so far. NumPy lets go of the interpreter as it counts, so several cores can share."""
        shares = max(1, min(_CORES, (stop - start) // _LEAST_SHARE))
        first, *others = itertools.pairwise(start + (stop - start) * k // shares for k in range(shares + 1))
        pending = [_counters.submit(self._count, *share) for share in others]
        counts = self._count(*first)
        for more in [future.result() for future in pending] + (
            [] if self._counts is None else [self._counts]
        ):
            counts += more
        return counts

    def _count(self, start: int, stop: int) -> Array:
        # Bytes are quicker, and a count whose mean is under 80 never reaches 256.
        kind = np.uint8 if self._draws.is_normal and self._peak < 80 else np.int32
        counts: Array = np.zeros(self._width * self._height, kind)
        for first in range(start, stop, _CHUNK):
            column, index = self._pixels(first, min(first + _CHUNK, stop)).astype(np.int32)
            index *= self._width
            index += column
            np.add.at(counts, index, kind(1))
        return counts

    def _shade(self, counts: Array, dot: int) -> None:
        """Opacity rises with the logarithm of the count: one sample shows, and the core does not flatten."""
        top = 255 // dot**2
        per_level = max(1, math.ceil(self._peak * 1.2 / top))
        grid = counts if per_level == 1 else (counts + np.int32(per_level - 1)) // per_level
        if dot > 1 or grid.dtype != np.uint8:
            grid = grid.clip(0, top, out=np.empty(counts.size, np.uint8), casting="unsafe")
        for stride in (1, self._width) if dot > 1 else ():
            single, grid = grid, grid.copy()
            for offset in (stride * (k // 2 + 1) * (1 - 2 * (k % 2)) for k in range(dot - 1)):
                grid[max(offset, 0) : min(offset, 0) or None] += single[
                    max(-offset, 0) : min(-offset, 0) or None
                ]
        peak = max(3.0, 1.2 * self._peak * dot**2 / per_level)
        strength = np.minimum(np.log1p(np.arange(256)) / math.log1p(peak), 1)
        alpha = (255 * self._opacity * np.where(strength > 0, 0.12 + 0.88 * strength, 0)).astype(np.uint32)
        indexed = QImage(grid.data, self._width, self._height, self._width, QImage.Format.Format_Indexed8)
        indexed.setColorTable((alpha << 24 | self._colour.rgb() & 0xFFFFFF).tolist())
        self.image = indexed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def _paint_dots(self, diameter: float) -> None:
        self.image = QImage(self._width, self._height, QImage.Format.Format_ARGB32_Premultiplied)
        self.image.fill(0)
        x, y = self._pixels(0, self._draws.count)
        inside = (x > 0) & (x < self._width - 1) & (y > 0) & (y < self._height - 1)
        self._colour.setAlphaF(0.6 if self._draws.count <= _ROUND_ON_SCREEN else 0.42)
        with QPainter(self.image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._colour, diameter, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints(polygon(np.column_stack([x, y])[inside]))
            self._colour.setAlphaF(self._opacity + (0.1 if self._draws.count <= _ROUND_ON_SCREEN else -0.02))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(self.image.rect(), self._colour)
