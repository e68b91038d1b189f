"""Cuts through a problem for linked plots: densities along a line, and the band of one reading."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arguments import vector
from .arrays import Array
from .errors import InputError
from .fusion import Fusion
from .gaussian import Gaussian, log_density
from .language import tr
from .linear_model import LinearModel
from .plane import Point, contour_radius

_REACH = np.linspace(-4.5, 4.5, 91)  # standard deviations about each peak


@dataclass(frozen=True, eq=False)
class Section:
    """Densities on the line `origin + position·direction`, the factors' first and the product's last.

    `peaks` holds the position of each one's highest point. A density is None where the variance is 0.
    """

    origin: complex
    direction: complex
    positions: Array
    densities: tuple[Array | None, ...]
    peaks: tuple[float, ...]


def densities_along_segment(fusion: Fusion) -> Section:
    """The densities of scalar factors and their product, on the line through μ₁ and μ₂.

    Positions are x itself in the real field, and distances from μ₁ towards μ₂ in the complex one. They
    are dense about every peak, however narrow it is.
    """
    if fusion.product.dimension != 1:
        raise InputError(tr("Densities along a segment need scalar factors."), "fusion")
    gaussians = (*fusion.factors, fusion.product)
    means = [gaussian.mean.item() for gaussian in gaussians]
    origin, direction = 0.0, 1.0
    if fusion.product.field == "complex":
        origin, step = means[0], means[1] / 4 - means[0] / 4
        direction = step / abs(step) if step else 1.0
    offsets = [(mean - origin) * direction.conjugate() for mean in means]
    # These lie on the line by construction, and rounding must not move a narrow one off it.
    for index in (1, 2) if len(gaussians) == 3 else (1,):
        offsets[index] = offsets[index].real
    deviations = [math.sqrt(gaussian.plane(0, 0).variances[0]) for gaussian in gaussians]
    with np.errstate(over="ignore", invalid="ignore"):
        grids = [
            offset.real + deviation * _REACH for offset, deviation in zip(offsets, deviations, strict=True)
        ]
        positions = np.unique(grids)
        densities = tuple(
            _density(g, positions - offset) for g, offset in zip(gaussians, offsets, strict=True)
        )
    return Section(origin, direction, positions, densities, tuple(offset.real for offset in offsets))


def _density(gaussian: Gaussian, offsets: Array) -> Array | None:
    variance = gaussian.covariance.trace
    if not variance:
        return None
    return np.asarray(
        np.exp(log_density(gaussian.field, 1, math.log(variance), np.abs(offsets) ** 2 / variance))
    )


@dataclass(frozen=True)
class Band:
    """The points within `half_width` of the line through `centre` along the unit vector `direction`."""

    centre: Point
    direction: Point
    half_width: float


def reading_band(
    model: LinearModel, y: ArrayLike, row: int, probability: float, i: int = 0, j: int = 1
) -> Band | None:
    """Where reading `row` alone puts x in the plane of (xᵢ, xⱼ), with that probability.

    None unless the field is real and the reading depends on those two components and on no other.
    """
    reading = vector(y, len(model.A), model.field, "y").item(row)
    if model.field != "real" or i == j:
        return None
    a, b = model.A.item(row, i), model.A.item(row, j)
    length = math.hypot(a, b)
    if not length or np.delete(model.A[row], [i, j]).any():
        return None
    a, b, distance = a / length, b / length, reading / length
    half_width = contour_radius(probability, rank=1) * math.sqrt(model.noise.variances[row]) / length
    return Band((a * distance, b * distance), (-b, a), half_width)
