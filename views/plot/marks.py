"""Lines, markers and bars. Coordinates are in data units; sizes are in pixels."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ...model.arrays import Array
from .. import theme
from ..ink import Ink
from .canvas import Canvas, Drag, Mark, Target, measured
from .strokes import FAR, polygon


def _circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


_TURN = np.linspace(0, 2 * np.pi, 97)
_RING = _circle(_TURN)
_LABEL_STEPS = 0, 5, -5, 12, -12, 24, -24, 48  # along the ring, from the best place


@dataclass(frozen=True, eq=False)
class Contour(Mark):
    """The ellipse centre + root·u, for unit vectors u. `root` is 2×2 and may be singular."""

    centre: Array
    root: Array
    label: str = ""
    width: float = 1.6
    drag: Drag | None = None
    crowd: Array | None = None  # a data point for the label to keep away from; else it goes on top

    def extent(self) -> Array:
        reach = np.hypot(*self.root.T)
        return np.array([self.centre - reach, self.centre + reach])

    def paint(self, canvas: Canvas) -> None:
        mapping, ((a, b), (c, d)) = canvas.mapping, self.root.tolist()
        across, down = mapping.scale
        size = 2 * max(math.hypot(a, b) * across, -math.hypot(c, d) * down)
        if size <= 700:
            ring = pixels = _RING @ np.array([[a * across, c * down], [b * across, d * down]])
            ring += mapping.place(*self.centre.tolist())
        else:
            ring = mapping.pixels(self.centre + _RING @ self.root.T)
            pixels = self._smooth(canvas, ring)
        canvas.stroke(pixels, self.ink, self.width, self.drag)
        if self.label and size > 50:
            best = self._best_place(canvas, ring)
            places = (QPointF(*ring[(best + step) % 96].tolist()) for step in _LABEL_STEPS)
            canvas.label(self.label, self.ink, places)

    def _best_place(self, canvas: Canvas, ring: Array) -> int:
        if self.crowd is None:
            return 24
        return int(np.hypot(*(ring - canvas.mapping.place(*self.crowd.tolist())).T).argmax())

    def _smooth(self, canvas: Canvas, ring: Array) -> Array:
        """More corners, crowded where the ellipse passes the view, so that no zoom shows a polygon."""
        middle = np.array(canvas.mapping.area.center().toTuple())
        angles, pixels, spread = _TURN, ring, 4 * _TURN[1]
        while True:
            nearest = angles[np.hypot(*(pixels - middle).T).argmin()]
            crowd = (nearest + np.linspace(-spread, spread, 65)) % (2 * np.pi)
            angles = np.union1d(np.union1d(angles, crowd), np.linspace(0, 2 * np.pi, 289))
            pixels = canvas.mapping.pixels(self.centre + _circle(angles) @ self.root.T)
            if spread**2 * np.abs(ring - middle).max() < 1e3 or spread < 1e-8:
                return pixels
            spread /= 16


@dataclass(frozen=True, eq=False)
class Bracket(Contour):
    """A contour on a line: two uprights, at centre ± root[0, 0], each reaching ± root[1, 1]."""

    def paint(self, canvas: Canvas) -> None:
        for side in (-1, 1):
            ends = canvas.mapping.pixels(self.centre + np.array([[side, 1], [side, -1]]) @ self.root)
            canvas.stroke(ends, self.ink, self.width + 0.6, self.drag)
        if self.label:
            canvas.label(self.label, self.ink, [QPointF(*end) for end in ends.tolist()])


@dataclass(frozen=True, eq=False)
class Marker(Mark):
    """One symbol, with an optional label beside it. With `drag` it is a handle."""

    point: Array
    label: str = ""
    radius: float = 6.0
    hollow: bool = False
    drag: Drag | None = None

    def extent(self) -> Array:
        return self.point[None]

    def paint(self, canvas: Canvas) -> None:
        at, look = canvas.mapping.pixel(*self.point), theme.current()
        if not canvas.mapping.area.adjusted(-9, -9, 9, 9).contains(at):
            return
        reach = (self.radius + 5) * look.scale
        if self.drag and not canvas.exporting:
            canvas.targets.append(Target(self.drag, np.array([at.toTuple()]), self.point))
            halo = reach + 3 * look.scale * (self.drag.label == canvas.active)
            canvas.painter.setPen(look.colour(self.ink.colour, 0.7))
            canvas.painter.setBrush(look.colour("canvas", 0.65))
            canvas.painter.drawEllipse(at, halo, halo)
        self.ink.paint_symbol(canvas.painter, at, self.radius, hollow=self.hollow)
        canvas.taken.append(QRectF(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach))
        if self.label:
            box = measured(self.label, look, 14, True)[1]
            across, down = reach + box.width() / 2 + 1, reach + box.height() / 2 + 1
            sides = (1, -0.6), (-1, -0.6), (0, -1), (0, 1), (1, 0.6), (-1, 0.6)
            places = (at + QPointF(x * across, y * down) for x, y in sides)
            canvas.label(self.label, self.ink, places, strong=True)


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """A symbol at each of up to a few hundred (count, 2) points. For more, use `Cloud`."""

    points: Array
    radius: float = 4.0
    hollow: bool = False

    def extent(self) -> Array:
        return self.points

    def paint(self, canvas: Canvas) -> None:
        pixels = canvas.mapping.pixels(self.points)
        for x, y in pixels[(np.abs(pixels) < FAR).all(axis=1)].tolist():
            self.ink.paint_symbol(canvas.painter, QPointF(x, y), self.radius, hollow=self.hollow)


@dataclass(frozen=True, eq=False)
class Curve(Mark):
    """A line through (count, 2) points. `fill` is the opacity of the area between it and y = 0."""

    points: Array
    width: float = 1.8
    fill: float = 0.0

    def extent(self) -> Array:
        return self.points

    def paint(self, canvas: Canvas) -> None:
        pixels = canvas.mapping.pixels(self.points)
        if self.fill:
            floor = canvas.mapping.pixel(0, 0).y()
            _fill(canvas, self, np.vstack([[pixels[0, 0], floor], pixels, [pixels[-1, 0], floor]]), self.fill)
        canvas.stroke(pixels, self.ink, self.width)


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """The endless line normal·p = offset: (1, 0) makes it upright and (0, 1) level."""

    normal: tuple[float, float]
    offset: float
    label: str = ""
    width: float = 1.2
    drag: Drag | None = None

    def extent(self) -> Array:
        if all(self.normal):
            return super().extent()
        return np.array([[self.offset / part if part else np.nan for part in self.normal]])

    def paint(self, canvas: Canvas) -> None:
        ends = _line(canvas, self.normal, self.offset)
        canvas.stroke(ends, self.ink, self.width, self.drag)
        if self.label:
            stops = np.linspace(ends[0], ends[1], 41).tolist()
            canvas.label(self.label, self.ink, (QPointF(*stop) for stop in stops))


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The endless strip |normal·p − offset| ≤ half_width, tinted."""

    normal: tuple[float, float]
    offset: float
    half_width: float
    opacity: float = 0.14

    def paint(self, canvas: Canvas) -> None:
        low, high = (_line(canvas, self.normal, self.offset + side * self.half_width) for side in (-1, 1))
        _fill(canvas, self, np.vstack([low, high[::-1]]), self.opacity)


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    """Upright bars, `width` data units wide, from `base` to each of (count, 2) `tops`."""

    tops: Array
    width: float = 0.7
    base: float = 0.0
    opacity: float = 0.85

    def extent(self) -> Array:
        across = self.tops[:, 0]
        corners = (
            [[across.min() - self.width, self.base], [across.max() + self.width, self.base]]
            if len(across)
            else []
        )
        return np.vstack([self.tops, *corners])

    def paint(self, canvas: Canvas) -> None:
        mapping = canvas.mapping
        half = min(max(0.5, self.width * mapping.scale[0] / 2), FAR)
        floor = max(-FAR, min(FAR, mapping.pixel(0, self.base).y()))
        tops = mapping.pixels(self.tops).clip(-3 * FAR, 3 * FAR).tolist()
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(theme.current().colour(self.ink.colour, self.opacity))
        canvas.painter.drawRects(
            [QRectF(x - half, min(y, floor), 2 * half, max(abs(y - floor), 1)) for x, y in tops]
        )


@dataclass(frozen=True, eq=False)
class ErrorBars(Mark):
    """A whisker at each `x`, from `low` to `high`."""

    x: Array
    low: Array
    high: Array

    def paint(self, canvas: Canvas) -> None:
        lows, highs = (canvas.mapping.pixels(np.column_stack([self.x, end])) for end in (self.low, self.high))
        for (x, low), (_, high) in zip(lows.tolist(), highs.tolist(), strict=True):
            path = [(x - 3, low), (x + 3, low), (x, low), (x, high), (x - 3, high), (x + 3, high)]
            canvas.stroke(np.array(path), Ink(self.ink.colour), 1.2)


def _fill(canvas: Canvas, mark: Mark, pixels: Array, opacity: float) -> None:
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(theme.current().colour(mark.ink.colour, opacity))
    # The edge is hidden by a line, or too faint to need smoothing, which is slow.
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, canvas.exporting)
    canvas.painter.drawPolygon(polygon(pixels.clip(-FAR, FAR)))
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _line(canvas: Canvas, normal: tuple[float, float], offset: float) -> Array:
    """Two pixels on the line normal·p = offset, far enough apart to cross the whole view."""
    mapping = canvas.mapping
    middle = mapping.area.center()
    x, y = mapping.data(middle).tolist()
    a, b = (float(part) / scale for part, scale in zip(normal, mapping.scale, strict=True))
    length, reach = math.hypot(a, b), math.hypot(mapping.area.width(), mapping.area.height()) / 2
    if not length:
        return np.full((2, 2), -FAR)
    distance = (float(offset) - float(normal[0]) * x - float(normal[1]) * y) / length
    unit = np.array([a, b]) / length
    foot = np.array(middle.toTuple()) + max(-2 * reach, min(2 * reach, distance)) * unit
    along = reach * np.array([unit[1], -unit[0]])
    return np.array([foot + along, foot - along])
