"""What a drag in the view of real coordinates (i, j) does to a whole Gaussian.

Every new covariance is a congruence TΣTᴴ, or that plus a new variance, and so is always valid. Pass the
Gaussian as it was when the drag began, so that dragging back restores it.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Array, adjoint
from .errors import InputError
from .gaussian import Gaussian
from .language import tr
from .linalg import gram
from .plane import Plane, Point, contour_radius

_LEAST_STRETCH = 1e-4  # one drag onto the centre must not erase the correlations
_LEAST_DEVIATION, _MOST_DEVIATION = 1e-150, 1e150
_ROUND = 1e-9  # axes that differ by less than this share have no direction of their own
_FLAT = 1e-7  # an axis below this share of the other one is rounding noise


def drag_mean(gaussian: Gaussian, i: int, j: int, point: Point) -> Array:
    """The mean, with coordinates i and j moved to `point`."""
    mean = gaussian.mean.copy()
    for coordinate, value in zip((i, j), point, strict=True):
        gaussian.locate(coordinate)
        mean.view(float)[coordinate] = value
    return mean


def drag_rim(gaussian: Gaussian, i: int, j: int, point: Point, probability: float) -> Array:
    """The covariance whose contour of `probability` passes through `point`.

    The viewed components are scaled alike, so every correlation stays. A point mass grows into a circle.
    """
    plane, covariance = gaussian.plane(i, j), gaussian.covariance
    components = sorted({gaussian.locate(i)[0], gaussian.locate(j)[0]})
    if plane.rank == 0:
        cov = gaussian.cov.copy() if not covariance.rank else gram(covariance.root).astype(gaussian.cov.dtype)
        deviation = min(math.dist(point, plane.centre) / _radius(probability, 2), _MOST_DEVIATION)
        cov[components, components] = deviation**2 * (2 if gaussian.field == "complex" else 1)
        return cov
    scale = np.ones(gaussian.dimension)
    scale[components] = _stretch(plane.distance(point) / _radius(probability, plane.rank), plane.axes[0])
    if covariance.is_definite:
        cov = gaussian.cov * scale * scale[:, None]
        return np.asarray(np.tril(cov) + adjoint(np.tril(cov, -1)))
    return gram(covariance.root * scale[:, None]).astype(gaussian.cov.dtype)


@dataclass(frozen=True)
class AxisHandle:
    """The end of one axis of a contour: where it is, and its direction from the centre in radians."""

    position: Point
    angle: float


def axis_handles(plane: Plane, probability: float, near: float = 0.0) -> tuple[AxisHandle, AxisHandle]:
    """Handles on the two axes of a contour, the second a quarter turn after the first.

    The first is the axis end nearest to the angle `near`. Pass its previous angle, and the handles keep
    their places as the ellipse passes through a circle, where major and minor change over.
    """
    contour = plane.contour(probability)
    major, minor = contour.semi_axes
    angle = near if major - minor <= _ROUND * major else contour.angle
    quarters = round((near - angle) / (math.pi / 2))

    def handle(turns: int) -> AxisHandle:
        direction, length = angle + turns * math.pi / 2, contour.semi_axes[turns % 2]
        x, y = contour.centre
        return AxisHandle((x + length * math.cos(direction), y + length * math.sin(direction)), direction)

    return handle(quarters), handle(quarters + 1)


def drag_axis(gaussian: Gaussian, i: int, j: int, angle: float, point: Point, probability: float) -> Array:
    """The covariance after the handle that pointed along `angle` is dragged to `point`. Real field only.

    The ellipse turns with the handle and stretches along it; the other axis keeps its variance.
    """
    if gaussian.field != "real" or i == j:
        raise InputError(tr("Axis handles need two different coordinates of a real Gaussian."), "gaussian")
    plane, covariance = gaussian.plane(i, j), gaussian.covariance
    dx, dy = point[0] - plane.centre[0], point[1] - plane.centre[1]
    root = np.column_stack([covariance.root, np.zeros(gaussian.dimension)])
    along, across = _rotation(-angle) @ root[[i, j]]
    length, width = math.hypot(*along), math.hypot(*across)
    rank = 2 if plane.rank == 2 or width > _FLAT * length else 1
    wanted = math.hypot(dx, dy) / _radius(probability, rank)
    if plane.rank == 2 or length > _FLAT * width:
        along *= _stretch(wanted / length, length)
    else:  # no multiple of nothing will do: give the axis a variance of its own
        along[-1] = min(wanted, _MOST_DEVIATION)
    root[[i, j]] = _rotation(math.atan2(dy, dx) if dx or dy else angle) @ np.array([along, across])
    cov = gram(root)
    if covariance.is_definite:  # what is out of view keeps every digit
        others = np.ix_(*[np.delete(np.arange(len(cov)), [i, j])] * 2)
        cov[others] = gaussian.cov[others]
    return cov


def _radius(probability: float, rank: int) -> float:
    if probability == 0:
        raise InputError(tr("A contour of probability 0 cannot be dragged."), "probability")
    return contour_radius(probability, rank)


def _stretch(wanted: float, deviation: float) -> float:
    """The `wanted` factor on a standard deviation, as far as the variance stays within floating point."""
    return min(max(wanted, _LEAST_STRETCH, _LEAST_DEVIATION / deviation), _MOST_DEVIATION / deviation)


def _rotation(angle: float) -> Array:
    cosine, sine = math.cos(angle), math.sin(angle)
    return np.array([[cosine, -sine], [sine, cosine]])
