"""The 2-D real marginal that every picture shows, and its contours."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from .arrays import Array, frozen
from .errors import InputError
from .language import tr
from .lazy import lazy
from .linalg import EPS

Point = tuple[float, float]

_FULL_CORRELATION = 1 - 12 * EPS  # beyond it, the width of an ellipse is rounding noise


def contour_radius(probability: float, rank: int = 2) -> float:
    """The Mahalanobis radius that holds `probability`: in a plane (rank 2), on a line (1) or at a point."""
    if not 0 <= probability < 1:
        message = tr("probability must be at least 0 and less than 1, not {value}.", value=probability)
        raise InputError(message, "probability")
    if rank == 2:
        return math.sqrt(-2 * math.log1p(-probability))
    return abs(NormalDist().inv_cdf((1 - probability) / 2)) if rank else 0.0


@dataclass(frozen=True)
class Ellipse:
    """`semi_axes` is (major, minor); `angle` turns the first coordinate to the major axis, in radians."""

    centre: Point
    semi_axes: tuple[float, float]
    angle: float

    def points(self, count: int = 129) -> Array:
        """A closed outline, with shape (count, 2)."""
        turn = np.linspace(0, 2 * math.pi, count)
        major, minor = self.semi_axes
        outline = major * np.cos(turn) + 1j * minor * np.sin(turn)
        outline = outline * complex(math.cos(self.angle), math.sin(self.angle)) + complex(*self.centre)
        outline[-1] = outline[0]
        return np.asarray(outline.view(float).reshape(count, 2))


@dataclass(frozen=True)
class Plane:
    """A real Gaussian in two coordinates, perhaps singular. `Gaussian.plane` makes them.

    Planes compare and hash by value.
    """

    centre: Point
    variances: tuple[float, float]
    covariance: float

    @lazy
    def mean(self) -> Array:
        return frozen(self.centre)

    @lazy
    def cov(self) -> Array:
        return frozen([[self.variances[0], self.covariance], [self.covariance, self.variances[1]]])

    @lazy
    def _shape(self) -> tuple[float, float, float, float]:
        """(σ₁, σ₂, ρ, √(1−ρ²)). Formulas in these never multiply two variances, which could overflow."""
        first, second = map(math.sqrt, self.variances)
        rho = self.covariance / first / second if first and second else 0.0
        if abs(rho) >= _FULL_CORRELATION:
            rho = math.copysign(1.0, rho)
        return first, second, rho, math.sqrt((1 - rho) * (1 + rho))

    @property
    def correlation(self) -> float:
        """ρ, or 0 where a variance is 0."""
        return self._shape[2]

    @property
    def rank(self) -> int:
        """2 for a cloud, 1 for a line, 0 for a point."""
        first, second, _, free = self._shape
        return 2 if first and second and free else 1 if first or second else 0

    @lazy
    def root(self) -> Array:
        """The symmetric square root (C + √det C·I)/√(tr C + 2√det C), which is continuous in C.

        With fixed standard normals z, the cloud `mean + z @ root.T` therefore never jumps.
        """
        first, second, rho, free = self._shape
        total = math.hypot(first + second * free, second * rho) or 1.0
        a, b = first / total, second / total
        cross = rho * min(first, second) * max(a, b)
        return frozen([[first * (a + b * free), cross], [cross, second * (b + a * free)]])

    @lazy
    def axes(self) -> tuple[float, float, float]:
        """The standard deviations along the major and minor axes, and the major axis's angle."""
        first, second, rho, free = self._shape
        larger = max(first, second)
        if not larger:
            return 0.0, 0.0, 0.0
        a, b = first / larger, second / larger
        stretch = (math.hypot(a + b * free, b * rho) + math.hypot(a - b * free, b * rho)) / 2
        angle = math.atan2(2 * rho * a * b + 0.0, (a - b) * (a + b)) / 2
        return larger * stretch, min(first, second) * free / stretch, angle

    def radius(self, probability: float) -> float:
        """The Mahalanobis radius that holds `probability`. A line needs a smaller one than a cloud."""
        return contour_radius(probability, self.rank)

    def contour(self, probability: float) -> Ellipse:
        """The smallest region that holds `probability`."""
        major, minor, angle = self.axes
        radius = self.radius(probability)
        return Ellipse(self.centre, (radius * major, radius * minor), angle)

    def distance(self, point: Point) -> float:
        """The Mahalanobis distance from the mean. On a line, that of the nearest point of the line."""
        dx, dy = float(point[0]) - self.centre[0], float(point[1]) - self.centre[1]
        if self.rank == 2:
            first, second, rho, free = self._shape
            return math.hypot(dx / first, (dy / second - (rho and rho * dx / first)) / free)
        major, _, angle = self.axes
        return abs(dx * math.cos(angle) + dy * math.sin(angle)) / major if major else 0.0
