"""The linear model y = Ax + w, and its LMMSE and least-squares estimates."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arguments import generator, vector, vectors
from .arrays import Array, Field, Seed, frozen, in_field, numbers
from .covariance import Covariance, CovarianceLike, as_covariance, standard_normal
from .directions import Direction, directions
from .errors import InputError
from .gaussian import Gaussian
from .language import tr
from .lazy import lazy
from .linalg import EPS, balanced_rank, power_of_two, read_only
from .power import noise_db, signal_db
from .solver import Contradiction, Solver, out_of_range

_BLOCK = 1 << 19  # bytes of a batch that are solved at a time, which bounds the working memory


@dataclass(frozen=True, eq=False)
class _Covariances:
    """All that depends on Σ₁, A and Σ₂ alone. Models that differ only in their prior mean share one."""

    prior: Covariance
    A: Array
    noise: Covariance

    @lazy
    def solver(self) -> Solver:
        scale = np.sqrt(self.prior.variances)
        if not self.prior.is_definite:  # its constraints are sound only at the sizes that the readings leave
            with np.errstate(all="ignore"):
                left = np.sqrt(self.noise.variances)[:, None] / np.abs(self.A)
            scale = np.minimum(scale, left.min(axis=0, where=left > 0, initial=np.inf))
        return Solver([(None, self.prior), (self.A, self.noise)], scale)

    @lazy
    def least_squares(self) -> Solver | None:
        if len(self.A) < self.prior.dimension or balanced_rank(self.A) < self.prior.dimension:
            return None
        try:
            return Solver([(self.A, self.noise)], 1 / power_of_two(np.abs(self.A).max(axis=0)))
        except InputError:  # beyond the range or the precision of floating point, unlike the posterior
            return None

    @lazy
    def signal_root(self) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            L = self.prior.root[:, : self.prior.rank]
            root: Array = self.A @ L
            terms = np.abs(self.A) @ np.abs(L)
        if not np.isfinite(root).all():
            raise out_of_range()
        root[np.abs(root) < 8 * EPS * terms] = 0  # a reading of what the prior fixes, but for rounding
        return read_only(root)

    @lazy
    def predicted(self) -> Covariance:
        factor = np.hstack([self.signal_root, self.noise.root])
        return Covariance.from_factor(factor, len(self.A) - self.solver.redundant, "AΣ₁Aᴴ + Σ₂")

    @lazy
    def directions(self) -> tuple[Direction, ...]:
        return directions(self.prior, self.solver.readings[1], self.signal_root)

    @lazy
    def snr_db(self) -> float:
        return signal_db(self.signal_root) - noise_db(self.noise.matrix)


@dataclass(frozen=True, eq=False, init=False, repr=False)
class LinearModel:
    """y = Ax + w, with x from `prior` = N(r, Σ₁) and independent noise w ~ N(0, Σ₂), factorised once.

    A is m×n, of any rank. Σ₁ and Σ₂ may be singular, and a number for Σ₂ means σ²I. The field is the prior's.
    """

    prior: Gaussian
    A: Array
    noise: Covariance
    _shared: _Covariances

    def __init__(self, prior: Gaussian, A: ArrayLike, noise_cov: CovarianceLike) -> None:
        if not isinstance(prior, Gaussian):
            raise InputError(tr("prior must be a Gaussian, not {kind}.", kind=type(prior).__name__), "prior")
        A = _reading_matrix(A, prior)
        noise = as_covariance(noise_cov, "noise_cov", len(A))
        if noise.dimension != len(A):
            message = tr(
                "{name} must be {rows}×{rows}, to match the rows of A, not {size}×{size}.",
                name=noise.name,
                rows=len(A),
                size=noise.dimension,
            )
            raise InputError(message, noise.name)
        if prior.field == "real":
            in_field(noise.matrix, "real", noise.name)
        vars(self).update(prior=prior, A=A, noise=noise, _shared=_Covariances(prior.covariance, A, noise))

    def __repr__(self) -> str:
        return f"LinearModel(\nprior={self.prior!r},\nA={self.A!r},\nnoise_cov={self.noise!r})"

    def with_prior_mean(self, r: ArrayLike) -> Self:
        """The same model about another prior mean, with no new factorisation."""
        moved = copy.copy(self)
        vars(moved).update(prior=self.prior.with_mean(r))
        return moved

    @property
    def field(self) -> Field:
        return self.prior.field

    @property
    def gain(self) -> Array:
        """K = Σ₁Aᴴ(AΣ₁Aᴴ + Σ₂)⁻¹ in x̂ = r + K(y − Ar), with shape (n, m)."""
        return self._shared.solver.gains[1]

    @property
    def posterior_cov(self) -> Array:
        """Σₓ, with shape (n, n). It does not depend on y."""
        return self._shared.solver.covariance.matrix

    @property
    def mse(self) -> float:
        """E‖x̂ − x‖² = tr Σₓ."""
        return self._shared.solver.covariance.trace

    def estimate(self, y: ArrayLike) -> Array:
        """x̂ = E[x | y], with shape (..., n) for y of shape (..., m)."""
        solver, r = self._shared.solver, self.prior.mean[:, None]
        return self._in_blocks(y, lambda block: solver.solve([r, block]))

    def posterior(self, y: ArrayLike) -> Gaussian:
        """N(x̂, Σₓ), for one y."""
        mean = self.estimate(vector(y, len(self.A), self.field, "y"))
        return Gaussian(mean, self._shared.solver.covariance, self.field)

    @property
    def predicted(self) -> Gaussian:
        """The distribution of y before it is seen: N(Ar, AΣ₁Aᴴ + Σ₂)."""
        with np.errstate(over="ignore", invalid="ignore"):
            mean = numbers(self.A @ self.prior.mean, "Ar")
        return Gaussian(mean, self._shared.predicted, self.field)

    @property
    def signal_root(self) -> Array:
        """AL, with LLᴴ = Σ₁ and one column for each of Σ₁'s rank."""
        return self._shared.signal_root

    @property
    def directions(self) -> tuple[Direction, ...]:
        """What was learnt: n combinations of x, uncorrelated before and after, the best learnt first."""
        return self._shared.directions

    def least_squares(self, y: ArrayLike) -> Array | None:
        """(AᴴΣ₂⁻¹A)⁻¹AᴴΣ₂⁻¹y, the estimate with no prior, with the shapes of `estimate`.

        None where there is none: A has dependent columns, or noise-free readings contradict each other.
        """
        solver = self._shared.least_squares
        try:
            return None if solver is None else self._in_blocks(y, lambda block: solver.solve([block]))
        except Contradiction:
            return None

    @property
    def least_squares_gain(self) -> Array | None:
        """The n×m matrix that takes y to the least-squares estimate."""
        solver = self._shared.least_squares
        return None if solver is None else solver.gains[0]

    @property
    def least_squares_cov(self) -> Covariance | None:
        """(AᴴΣ₂⁻¹A)⁻¹, the covariance of the least-squares estimate's error."""
        solver = self._shared.least_squares
        return None if solver is None else solver.covariance

    def draw(self, rng: Seed = None) -> tuple[Array, Array]:
        """A truth x from the prior, and its reading y = Ax + w."""
        rng = generator(rng)
        x = self.prior.sample(1, rng)[0]
        with np.errstate(over="ignore", invalid="ignore"):
            y = self.A @ x + self.noise.root @ standard_normal(rng, (len(self.A),), self.field)
        return x, numbers(y, "y")

    @property
    def snr_db(self) -> float:
        """10 log₁₀(tr AΣ₁Aᴴ / tr Σ₂): +∞ with no noise, −∞ with no signal, NaN with neither.

        The prior mean is known, so it does not count as signal.
        """
        return self._shared.snr_db

    def noise_scale(self, snr_db: float) -> float:
        """The factor on Σ₂ that brings the SNR to `snr_db`."""
        if not math.isfinite(self.snr_db):
            raise InputError(tr("The SNR cannot be set while the signal or the noise is zero."), "snr_db")
        decades = (self.snr_db - float(numbers(snr_db, "snr_db"))) / 10
        if abs(decades) > 307:
            raise out_of_range()
        return math.pow(10, decades)

    def at_snr(self, snr_db: float) -> Self:
        """The same model, with its noise scaled to that SNR."""
        return type(self)(self.prior, self.A, self.noise.scaled(self.noise_scale(snr_db)))

    def _in_blocks(self, y: ArrayLike, solve: Callable[[Array], Array]) -> Array:
        m, n = self.A.shape
        y = vectors(y, m, self.field, "y")
        rows, step = y.reshape(-1, m), max(_BLOCK // y.itemsize // max(m, n), 256)
        x = np.empty((len(rows), n), y.dtype)
        for start in range(0, len(rows), step):
            x[start : start + step] = solve(np.ascontiguousarray(rows[start : start + step].T)).T
        return x.reshape(*y.shape[:-1], n)


def lmmse(prior: Gaussian, A: ArrayLike, noise_cov: CovarianceLike, y: ArrayLike) -> Gaussian:
    """The posterior of x given y = Ax + w. Its mean is the LMMSE estimate."""
    return LinearModel(prior, A, noise_cov).posterior(y)


def _reading_matrix(values: ArrayLike, prior: Gaussian) -> Array:
    """A as a read-only m×n matrix. A flat list is one row, or one column if x is a scalar."""
    A, n = numbers(values, "A"), prior.dimension
    matrix = A.reshape(-1, 1) if A.ndim < 2 and n == 1 else np.atleast_2d(A)
    if matrix.shape[1:] != (n,) or not A.size:
        message = tr("A must have shape (m, {size}), to match the prior, not {shape}.", size=n, shape=A.shape)
        raise InputError(message, "A")
    return frozen(in_field(matrix, prior.field, "A"))
