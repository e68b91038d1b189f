"""The eigenvalues, on an axis that is linear through zero and logarithmic on both sides."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF

from ...model.arrays import Array
from ...model.language import tr
from ...model.notation import format_number
from .. import theme
from ..edits import Edits
from ..ink import Ink
from ..parts import scaled
from ..plot import Axis, Bars, Curve, Mark, Plot, Points, Rule
from ..plot.axes import power_of_ten
from ..plot.canvas import Canvas, measured

_MOST_BARS = 150
_POSITIVE, _ZERO, _NEGATIVE = Ink("blue", "none"), Ink("warning", "diamond"), Ink("error", "nabla")
_BEFORE = Ink("muted", dashes="none")


@dataclass(frozen=True)
class SignedDecades:
    """height = sign(λ)·log₁₀(1 + |λ|/10^knee), shown from `bottom` to `top`."""

    knee: float
    bottom: float = 0.0
    top: float = 0.0

    @classmethod
    def for_values(cls, values: Array) -> Self:
        decades = _decades(values[values != 0]) if values.any() else np.zeros(1)
        # Even the smallest eigenvalue gets a bar that can be seen, however many decades there are.
        return cls(math.floor(decades.min()) - max(0.3, np.ptp(decades) / 6)).holding(values)

    def holding(self, values: Array) -> Self:
        """The same scale, stretched to show `values` and some room below zero."""
        heights = self.heights(values)
        top = max(self.top, 1.08 * heights.max(), 1.0)
        return replace(self, bottom=min(self.bottom, heights.min() - 0.08 * top, -0.35 * top), top=top)

    def heights(self, values: Array) -> Array:
        heights: Array = np.logaddexp(0, (_decades(values) - self.knee) * math.log(10)) / math.log(10)
        return np.asarray(np.sign(values) * heights)

    def ticks(self) -> tuple[tuple[float, str], ...]:
        gap, ticks = (self.top - self.bottom) / 8, [(0.0, "0")]
        powers = np.arange(max(math.ceil(self.knee), -323), min(self.knee + max(self.top, -self.bottom), 308))
        for sign in (1, -1):
            last, values = 0.0, sign * 10.0**powers
            for value, height in zip(values.tolist(), self.heights(values).tolist(), strict=True):
                if abs(height - last) >= gap:
                    last = height
                    ticks.append(
                        (height, format_number(value, 3) if 0.01 <= abs(value) < 1e4 else _power(value))
                    )
        return tuple(ticks)


def _decades(values: Array) -> Array:
    return np.asarray(np.log10(np.abs(values).clip(5e-324, 1e308)))


def _power(value: float) -> str:
    return ("−" if value < 0 else "") + power_of_ten(round(math.log10(abs(value))))


@dataclass(frozen=True, eq=False)
class _Lowest(Mark):
    """Writes the last eigenvalue where no bar stands. Its extent holds the view open."""

    value: float
    size: int
    negative: int
    scale: SignedDecades

    def extent(self) -> Array:
        return np.array([[0.4, self.scale.bottom], [self.size + 0.6, self.scale.top]])

    def paint(self, canvas: Canvas) -> None:
        text, mapping = f"λ = {format_number(self.value, 3)}", canvas.mapping
        box, foot = measured(text, theme.current(), 14, True)[1], mapping.pixel(self.size, 0)
        across, down = box.width() / 2 + 4, box.height() / 2 + 3
        if self.value >= 0 or self.negative * mapping.scale[0] > box.width():
            side = 1 if self.value >= 0 else -1
            place = QPointF(min(foot.x(), mapping.area.right() - across), foot.y() + side * down)
        else:
            place = foot + QPointF(-across - mapping.scale[0] / 2, down)
        canvas.label(text, self.ink, [place], strong=True)


class _Ranks(Axis):
    def ticks_between(self, low: float, high: float, count: float) -> list[tuple[float, str]]:
        return [tick for tick in super().ticks_between(low, high, count) if tick[0] >= 1]


class Spectrum(Plot):
    def __init__(self, edits: Edits) -> None:
        super().__init__(edits, "definiteness.eigenvalues", tr("Eigenvalues"), equal=False, follows=True)
        self._scale: SignedDecades | None = None
        self.setMinimumHeight(scaled(125))

    def show_nothing(self, reason: str) -> None:
        self.draw([], Axis(ticks=()), Axis(ticks=()), title=tr("Eigenvalues"))
        self.set_stale(reason)

    def show_values(self, ascending: Array, before: Array | None = None) -> None:
        """Largest first. `before` are those that a repair would replace."""
        values, size = ascending[::-1], len(ascending)
        every = values if before is None else np.concatenate([values, before])
        if self._scale and self._edits.previewing:  # the axis holds still during a drag
            scale = self._scale.holding(every)
        else:
            scale = SignedDecades.for_values(every)
        self._scale = scale
        places = np.arange(1.0, size + 1)
        points = np.column_stack([places, scale.heights(values)])
        lowest, negative = values[-1], int((values < 0).sum())
        marks: list[Mark] = [
            _Lowest(
                _NEGATIVE if lowest < 0 else _POSITIVE if lowest else _ZERO, lowest, size, negative, scale
            )
        ]
        for ink, chosen in (_POSITIVE, points[values > 0]), (_NEGATIVE, points[values < 0]):
            if len(chosen) > _MOST_BARS:
                marks.append(Curve(ink, _thinned(chosen, 600), fill=0.55, framed=False))
            elif len(chosen):
                marks.append(Bars(ink, chosen, width=min(0.75, 0.14 * size), framed=False))
        marks.append(Rule(Ink("muted", "none"), (0, 1), 0.0, width=0.8, framed=False))
        if len(zeros := points[values == 0]):
            marks.append(Points(_ZERO, _thinned(zeros, _MOST_BARS), 3.5, name=tr("zero"), framed=False))
        if before is not None and len(before):
            old = _thinned(np.column_stack([places, scale.heights(before[::-1])]), _MOST_BARS)
            marks.append(Points(_BEFORE, old, 3, hollow=True, name=tr("before the repair"), framed=False))
        if lowest < 0 and size > _MOST_BARS / 3:  # one thin bar could be missed
            marks.append(Points(_NEGATIVE, points[-1:], framed=False))
        self.draw(marks, _Ranks(whole=True), Axis(ticks=scale.ticks()), title=_title(negative), subject=size)


def _thinned(points: Array, most: int) -> Array:
    """Evenly spaced points of a monotonic curve, with both its ends."""
    return points.take(np.linspace(0, len(points) - 1, min(len(points), most)).round().astype(int), 0)


def _title(negative: int) -> str:
    if negative > 1:
        return tr("Eigenvalues: {count} are negative", count=negative)
    return tr("Eigenvalues: one is negative") if negative else tr("Eigenvalues: none is negative")
