"""The real Gaussian, and the circularly symmetric complex one."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .arguments import generator, vector, vectors, whole_number
from .arrays import Array, Field, Seed, choose_field, frozen, in_field, numbers
from .covariance import Covariance, CovarianceLike, as_covariance, standard_normal
from .errors import InputError
from .language import tr
from .lazy import lazy
from .linalg import read_only
from .plane import Plane


def log_density(field: Field, dimension: int, log_det: float, distance_squared: Any) -> Any:
    """The logarithm of a Gaussian density, from ln det Σ and (x−μ)ᴴΣ⁻¹(x−μ)."""
    if field == "complex":
        return -(distance_squared + (log_det + dimension * math.log(math.pi)))
    return -0.5 * (distance_squared + (log_det + dimension * math.log(2 * math.pi)))


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Gaussian:
    """N(μ, Σ) or CN(μ, Σ), with Σ = E[(x−μ)(x−μ)ᴴ], which may be singular.

    A number for `mean` fills the vector. A number for `cov` stands for σ²I, and a flat list for the diagonal.
    `field` is "real" or "complex"; None follows the inputs' types. Real coordinates are numbered k for
    xₖ in the real field, and 2k for Re xₖ and 2k+1 for Im xₖ in the complex one.
    """

    mean: Array
    covariance: Covariance
    field: Field

    def __init__(self, mean: ArrayLike, cov: CovarianceLike, field: Field | None = None) -> None:
        mean = numbers(mean, "mean")
        covariance = as_covariance(cov, "cov", mean.size or 1)
        mean = mean if mean.ndim else mean.repeat(covariance.dimension)
        field = choose_field(field, mean, covariance.matrix)
        if field == "real":
            in_field(covariance.matrix, field, covariance.name)
        mean = frozen(vector(mean, covariance.dimension, field, "mean"))
        vars(self).update(mean=mean, covariance=covariance, field=field)

    def __repr__(self) -> str:
        if self.dimension == 1:
            return f"Gaussian({self.mean.item()}, {self.cov.item().real}, field={self.field!r})"
        mean, cov = (np.array2string(a, separator=", ", prefix="Gaussian(") for a in (self.mean, self.cov))
        return f"Gaussian({mean},\n         {cov}, field={self.field!r})"

    @lazy
    def cov(self) -> Array:
        """Σ, read-only, with shape (n, n)."""
        return read_only(in_field(self.covariance.matrix, self.field, "cov"))

    @property
    def dimension(self) -> int:
        return len(self.mean)

    @property
    def coordinates(self) -> int:
        """The number of real coordinates."""
        return self.dimension * (2 if self.field == "complex" else 1)

    def with_mean(self, mean: ArrayLike) -> Self:
        """The same covariance, neither checked nor factorised again, about another mean."""
        return type(self)(mean, self.covariance, self.field)

    def logpdf(self, x: ArrayLike) -> Any:
        """The log-density at x, of shape (n,) or (..., n): a number, or an array of shape (...)."""
        x = vectors(x, self.dimension, self.field, "x")
        whitener = self.covariance.whitener
        with np.errstate(over="ignore", invalid="ignore"):
            white = ((x - self.mean).reshape(-1, self.dimension) @ whitener.T).view(float)
            distance_squared = np.einsum("ij,ij->i", white, white)
        distance_squared[np.isnan(distance_squared)] = np.inf  # x is finite, so only overflow gives NaN
        values = log_density(self.field, self.dimension, self.covariance.log_det, distance_squared)
        return values.reshape(x.shape[:-1]) if x.ndim > 1 else values.item()

    def pdf(self, x: ArrayLike) -> Any:
        """The density at x, with the shapes of `logpdf`."""
        with np.errstate(over="ignore"):
            density = np.exp(self.logpdf(x))
        return density if density.ndim else density.item()

    def sample(self, count: int, rng: Seed = None) -> Array:
        """Independent draws μ + Lz, with shape (count, n)."""
        shape = whole_number(count, "count"), self.dimension
        samples: Array = standard_normal(generator(rng), shape, self.field) @ self.covariance.root.T
        samples += self.mean
        return samples

    def marginal(self, indices: ArrayLike) -> "Gaussian":
        """The distribution of the components at `indices`, in that order."""
        chosen, size = np.atleast_1d(indices), self.dimension
        is_index = chosen.ndim == 1 and chosen.size and chosen.dtype.kind in "iu"
        if not (is_index and -size <= chosen.min() and chosen.max() < size):
            message = tr("indices must be whole numbers from 0 to {last}.", last=size - 1)
            raise InputError(message, "indices")
        chosen = chosen % size
        return Gaussian(self.mean[chosen], self.covariance.marginal(chosen), self.field)

    def real_form(self) -> "Gaussian":
        """The real Gaussian of (Re x₁, Im x₁, Re x₂, …). A real Gaussian is its own real form."""
        if self.field == "real":
            return self
        return Gaussian(self.mean.view(float), self.covariance.real_form())

    def locate(self, coordinate: int) -> tuple[int, int]:
        """The component that a real coordinate belongs to, and 0 for its real part or 1 for the other."""
        if not (isinstance(coordinate, int | np.integer) and 0 <= coordinate < self.coordinates):
            message = tr(
                "There is no coordinate {value}: they run from 0 to {last}.",
                value=coordinate,
                last=self.coordinates - 1,
            )
            raise InputError(message, "coordinate")
        return divmod(int(coordinate), 2 if self.field == "complex" else 1)

    def plane(self, i: int = 0, j: int = 1) -> Plane:
        """The marginal of real coordinates i and j."""
        (a, part_a), (b, part_b) = self.locate(i), self.locate(j)
        entry, share = self.covariance.matrix.item, 0.5 if self.field == "complex" else 1.0
        first, second, cross = self.mean.item(a), self.mean.item(b), entry(a, b)
        return Plane(
            (first.imag if part_a else first.real, second.imag if part_b else second.real),
            (share * entry(a, a).real, share * entry(b, b).real),
            share * (cross.real if part_a == part_b else (part_a - part_b) * cross.imag),
        )
