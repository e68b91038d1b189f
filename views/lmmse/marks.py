"""Marks that speak: captions, and what a plot says about things that lie outside it."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from ...model.arrays import Array
from ...model.language import tr
from .. import theme
from ..parts import scaled
from ..plot import Mark
from ..plot.canvas import Canvas, measured

_ARROWS = "→↘↓↙←↖↑↗"


def _half_size(text: str) -> QPointF:
    return measured(text, theme.current(), 11)[1].center() + QPointF(scaled(4), scaled(4))


@dataclass(frozen=True, eq=False)
class Caption(Mark):
    """Asks for room up to its `points`, and writes `text` above the first."""

    points: Array
    text: str = ""

    def extent(self) -> Array:
        return self.points

    def paint(self, canvas: Canvas) -> None:
        if self.text:
            canvas.label(self.text, self.ink, [canvas.mapping.pixel(*self.points[0]) - QPointF(0, scaled(9))])


@dataclass(frozen=True, eq=False)
class FootNote(Mark):
    """`text` at the foot of the upright line at `x`, beside it."""

    x: float
    text: str

    def paint(self, canvas: Canvas) -> None:
        half = _half_size(self.text)
        x, y = canvas.mapping.pixel(self.x, 0).x(), canvas.mapping.area.bottom() - half.y()
        canvas.label(self.text, self.ink, [QPointF(x + side * half.x(), y) for side in (-1, 1)])


@dataclass(frozen=True, eq=False)
class ShareOutside(Mark):
    """Says how many of the (count, 2) `points` the view misses, once that is a tenth or more."""

    points: Array

    def share(self, bounds: tuple[float, float, float, float]) -> float:
        inside = (self.points >= bounds[::2]) & (self.points <= bounds[1::2])
        return 1 - np.count_nonzero(inside[:, 0] & inside[:, 1]) / len(inside)

    def paint(self, canvas: Canvas) -> None:
        if (share := self.share(canvas.mapping.bounds)) >= 0.1:
            percent = ">99" if share > 0.99 else round(100 * share)
            text, area = tr("{share}% lie outside this view", share=percent), canvas.mapping.area
            canvas.label(text, self.ink, [QPointF(area.center().x(), area.top() + _half_size(text).y())])


@dataclass(frozen=True, eq=False)
class Signpost(Mark):
    """While `point` is out of view, `text` and an arrow stand at the edge on the way to it."""

    point: Array
    text: str

    def paint(self, canvas: Canvas) -> None:
        area, at = canvas.mapping.area, canvas.mapping.pixel(*self.point)
        if area.contains(at):
            return
        way = at - area.center()
        text = f"{self.text} {_ARROWS[round(math.atan2(way.y(), way.x()) * 4 / math.pi) % 8]}"
        room = area.bottomRight() - area.center() - _half_size(text)
        if min(room.x(), room.y()) > 0:
            beyond = max(abs(way.x()) / room.x(), abs(way.y()) / room.y())
            at, aside = area.center() + way / beyond, QPointF(0, scaled(20))
            canvas.label(text, self.ink, [at + aside * steps for steps in (0, 1, -1, 2, -2, 3, -3)])
