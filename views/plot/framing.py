"""Which part of the plane a plot shows."""

from collections.abc import Sequence

import numpy as np

from .canvas import Bounds, Mark

_LARGEST, _SMALLEST = 1e305, 1e-300  # spans whose pixels per unit still fit a double
_FINEST = 1e-12  # of the coordinates' size: below this, neighbouring pixels round to one number


def usable(bounds: Bounds) -> bool:
    """Whether every pixel of such a view has its own finite coordinates."""
    return all(
        max(_SMALLEST, _FINEST * max(abs(low), abs(high))) < high - low
        and max(abs(low), abs(high)) < _LARGEST
        for low, high in (bounds[:2], bounds[2:])
    )


def around(marks: Sequence[Mark], *, equal: bool) -> Bounds | None:
    """Usable bounds that hold the marks, with no padding. None if nothing asks for room."""
    extents = [mark.extent() for mark in marks if mark.framed]
    sides = []
    for values in np.concatenate([np.empty((0, 2)), *extents]).T:
        values = values[np.isfinite(values)].clip(-_LARGEST / 1e3, _LARGEST / 1e3)
        sides.append((float(values.min()), float(values.max())) if len(values) else None)
    if not any(sides):
        return None
    (left, right), (bottom, top) = (side or (0.0, 0.0) for side in sides)
    width, height = right - left, top - bottom
    x_size, y_size = max(abs(left), abs(right)), max(abs(bottom), abs(top))
    if equal:
        width = height = max(width, height)
        x_size = y_size = max(x_size, y_size)
    return (*_widened(left, right, width, x_size), *_widened(bottom, top, height, y_size))


def _widened(low: float, high: float, span: float, size: float) -> tuple[float, float]:
    least = max(10 * _FINEST * size, 10 * _SMALLEST, span / 20) if span else max(size, 1.0)
    extra = max(0.0, least - (high - low)) / 2
    return low - extra, high + extra


def scaled(bounds: Bounds, across: float, up: float, about: Sequence[float] | None = None) -> Bounds:
    left, right, bottom, top = bounds
    x, y = about or (left / 2 + right / 2, bottom / 2 + top / 2)
    return x + (left - x) * across, x + (right - x) * across, y + (bottom - y) * up, y + (top - y) * up


def with_aspect(bounds: Bounds, aspect: float) -> Bounds:
    """`bounds` grown until its width is `aspect` times its height."""
    width, height = bounds[1] - bounds[0], bounds[3] - bounds[2]
    return scaled(bounds, max(1.0, aspect * height / width), max(1.0, width / aspect / height))


def union(first: Bounds, second: Bounds) -> Bounds:
    return (
        min(first[0], second[0]),
        max(first[1], second[1]),
        min(first[2], second[2]),
        max(first[3], second[3]),
    )


def shows_well(view: Bounds, content: Bounds) -> bool:
    """Whether `view` holds `content`, and not as a speck."""
    inside = (
        view[0] <= content[0] and content[1] <= view[1] and view[2] <= content[2] and content[3] <= view[3]
    )
    shares = [(content[k + 1] - content[k]) / (view[k + 1] - view[k]) for k in (0, 2)]
    return inside and max(shares) > 0.35
