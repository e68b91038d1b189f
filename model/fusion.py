"""The product of Gaussians."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .errors import InputError
from .gaussian import Gaussian, log_density
from .language import tr
from .lazy import lazy
from .notation import format_number
from .scalar_solver import ScalarSolver
from .solver import Solver


def chi_squared_tail(value: float, degrees_of_freedom: int) -> float:
    """P(χ² ≥ value). For whole degrees of freedom it is a finite sum, which spares loading scipy.special."""
    half = value / 2
    if half == 0 or degrees_of_freedom == 0:
        return 1.0
    if half == math.inf:
        return 0.0
    count, odd = divmod(degrees_of_freedom, 2)
    powers, log_half = (k + odd / 2 for k in range(count)), math.log(half)
    total = math.fsum(math.exp(power * log_half - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, total + odd * math.erfc(math.sqrt(half)))


@dataclass(frozen=True)
class Conflict:
    """How far the factors disagree: d² = Σᵢ (μᵢ−μ)ᴴΣᵢ⁻¹(μᵢ−μ), or (μ₁−μ₂)ᴴ(Σ₁+Σ₂)⁻¹(μ₁−μ₂) for two.

    If they all measure the same x, then d² (real) or 2d² (complex) is χ² with `degrees_of_freedom`,
    and `p_value` is the chance of at least this much disagreement.
    """

    distance_squared: float
    degrees_of_freedom: int
    p_value: float

    @property
    def is_significant(self) -> bool:
        return self.p_value < 0.01

    @property
    def explanation(self) -> str:
        if self.p_value < 1e-6:
            return tr(
                "The factors conflict: estimates of one quantity would lie this far apart less than once in "
                "a million times. The product is sharp, but not to be trusted."
            )
        if self.is_significant:
            return tr(
                "The factors conflict: estimates of one quantity would lie this far apart only {percent}% "
                "of the time.",
                percent=format_number(100 * self.p_value, 2),
            )
        if self.p_value < 0.05:
            return tr(
                "The factors lie further apart than their spreads suggest, though chance could do that."
            )
        return tr("The factors agree as well as their spreads suggest.")


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Fusion:
    """∏ᵢ N(x; μᵢ, Σᵢ) = Z·N(x; μ, Σ), factorised once. `product` is N(μ, Σ).

    Factors may be singular. Those that leave no x possible raise an `InputError`.
    """

    factors: tuple[Gaussian, ...]
    product: Gaussian
    _solver: Solver | ScalarSolver

    def __init__(self, factors: Iterable[Gaussian]) -> None:
        factors = _alike(tuple(factors))
        if factors[0].dimension == 1:
            self._solve(factors, ScalarSolver([factor.covariance.matrix.item().real for factor in factors]))
        else:
            variances = np.array([factor.covariance.variances for factor in factors])
            least = np.where(variances > 0, variances, variances.max(axis=0)).min(axis=0)
            self._solve(factors, Solver([(None, factor.covariance) for factor in factors], np.sqrt(least)))

    def _solve(self, factors: tuple[Gaussian, ...], solver: Solver | ScalarSolver) -> None:
        mean = solver.solve([factor.mean[:, None] for factor in factors])
        product = Gaussian(mean, solver.covariance, factors[0].field)
        vars(self).update(factors=factors, product=product, _solver=solver)

    def __repr__(self) -> str:
        return "Fusion([\n" + "".join(f"{factor!r},\n" for factor in self.factors) + "])"

    def with_means(self, means: Sequence[ArrayLike]) -> Self:
        """The same covariances about other means, one for each factor, with no new factorisation."""
        if len(means) != len(self.factors):
            message = tr(
                "means must hold one mean for each factor: {expected}, not {count}.",
                expected=len(self.factors),
                count=len(means),
            )
            raise InputError(message, "means")
        moved = object.__new__(type(self))
        factors = (factor.with_mean(mean) for factor, mean in zip(self.factors, means, strict=True))
        moved._solve(tuple(factors), self._solver)
        return moved

    @property
    def gains(self) -> tuple[Array, ...]:
        """An n×n matrix Kᵢ for each factor, with μ = ΣKᵢμᵢ and ΣKᵢ = I."""
        return self._solver.gains

    @property
    def gain(self) -> Array:
        """K = Σ₁(Σ₁+Σ₂)⁻¹ in μ = μ₁ + K(μ₂−μ₁), of shape (n, n). For scalars, `gain.item()` is g."""
        if len(self.factors) != 2:
            raise InputError(tr("A single gain needs exactly two factors. Use gains instead."), "factors")
        return self.gains[1]

    @lazy
    def conflict(self) -> Conflict:
        means = [factor.mean[:, None] for factor in self.factors]
        distance_squared = self._solver.distance_squared(means, self.product.mean[:, None])
        parts = 2 if self.product.field == "complex" else 1
        freedom = parts * self._solver.degrees_of_freedom
        return Conflict(distance_squared, freedom, chi_squared_tail(parts * distance_squared, freedom))

    @property
    def log_normaliser(self) -> float | None:
        """ln Z. None where two factors fix the same direction exactly, so that Z is not finite."""
        log_det, dimension = self._solver.log_det, self._solver.degrees_of_freedom
        if log_det is None:
            return None
        return float(log_density(self.product.field, dimension, log_det, self.conflict.distance_squared))


def fuse(*factors: Gaussian) -> Gaussian:
    """The normalised product of Gaussians: Σ = (ΣᵢΣᵢ⁻¹)⁻¹ and μ = Σ·ΣᵢΣᵢ⁻¹μᵢ, or their singular limits."""
    return Fusion(factors).product


def _alike(factors: tuple[Gaussian, ...]) -> tuple[Gaussian, ...]:
    if not factors:
        raise InputError(tr("A product needs at least one factor."), "factors")
    for number, factor in enumerate(factors, 1):
        if not isinstance(factor, Gaussian):
            message = tr(
                "Factor {number} must be a Gaussian, not {kind}.", number=number, kind=type(factor).__name__
            )
        elif factor.dimension != factors[0].dimension:
            message = tr(
                "Factor {number} has dimension {size}, but factor 1 has dimension {first}.",
                number=number,
                size=factor.dimension,
                first=factors[0].dimension,
            )
        elif factor.field != factors[0].field:
            message = tr(
                "Factor {number} and factor 1 are in different fields: one is real and the other complex. "
                "Give both the same field.",
                number=number,
            )
        else:
            continue
        raise InputError(message, "factors")
    return factors
