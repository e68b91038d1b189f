"""A covariance matrix that is checked once and factorised once."""

import math
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .arrays import Array, Field, adjoint, check_variables, numbers
from .definiteness import Diagnosis, diagnose, require_covariance
from .errors import InputError
from .language import tr
from .lazy import lazy
from .linalg import gram, lapack, power_of_two, read_only, real_form, solve_triangular
from .matrix import Matrix

_ALIKE = 16  # costs within this ratio are not worth another order
_LEAST_PIVOT = 1e-3  # of the largest. A smaller one would magnify the rounding of a singular matrix


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Covariance:
    """A Hermitian positive semidefinite n×n `matrix`, read-only and in double precision.

    C is judged at its own precision; a `Diagnosis` is not judged again. Errors call the matrix `name`.
    The factors are real whenever the matrix has no imaginary part, whatever its type.
    """

    matrix: Array
    rank: int
    name: str
    _factor: Array | None

    def __init__(self, C: ArrayLike | Matrix | Diagnosis, name: str = "cov") -> None:
        C = require_covariance(C, name)
        matrix = C.matrix.astype(complex if C.matrix.dtype.kind == "c" else float, copy=False)
        vars(self).update(matrix=read_only(matrix), rank=C.rank, name=name, _factor=None)

    @classmethod
    def _computed(cls, matrix: Array, rank: int, name: str, factor: Array | None = None) -> Self:
        """A matrix that is valid by construction, unless it has overflowed."""
        if not np.isfinite(matrix).all():
            raise InputError(tr("{name} is too large for floating point.", name=name), name)
        self = object.__new__(cls)
        vars(self).update(matrix=read_only(matrix), rank=rank, name=name, _factor=factor)
        return self

    @classmethod
    def from_factor(cls, factor: Array, rank: int, name: str = "cov") -> Self:
        """FFᴴ, for an n×k factor F of known rank. Later work uses F, which holds twice the digits."""
        with np.errstate(over="ignore", invalid="ignore"):
            return cls._computed(gram(factor), rank, name, factor.copy())

    def scaled(self, scale: float) -> "Covariance":
        """The matrix times a number that is not negative."""
        if not scale >= 0:
            raise InputError(tr("The scale of {name} must not be negative.", name=self.name), "scale")
        with np.errstate(over="ignore", invalid="ignore"):
            factor = None if self._factor is None else self._factor * math.sqrt(scale)
            matrix = self.matrix * scale
        if np.count_nonzero(matrix.diagonal()) < np.count_nonzero(self.variances):  # zero, or underflow
            return Covariance(matrix, self.name)
        return self._computed(matrix, self.rank, self.name, factor)

    def marginal(self, indices: Array) -> "Covariance":
        """The rows and columns at `indices`."""
        matrix = self.matrix[np.ix_(indices, indices)]
        if self.is_definite and len(set(indices.tolist())) == len(indices):
            factor = None if self._factor is None else self._factor[indices]
            return self._computed(matrix, len(indices), self.name, factor)
        # Judged through the root: the entries may be semidefinite only to single precision.
        root = self.root[indices]
        return self._computed(matrix, min(self.rank, diagnose(gram(root)).rank), self.name, root)

    def real_form(self) -> "Covariance":
        """The covariance of (Re x₁, Im x₁, Re x₂, …), for a circularly symmetric x."""
        factor = None if self._factor is None else real_form(self._factor) * math.sqrt(0.5)
        return self._computed(real_form(self.matrix) / 2, 2 * self.rank, self.name, factor)

    def __repr__(self) -> str:
        return f"Covariance({np.array2string(self.matrix, separator=', ', prefix='Covariance(')})"

    @property
    def dimension(self) -> int:
        return len(self.matrix)

    @property
    def is_definite(self) -> bool:
        return self.rank == len(self.matrix)

    @lazy
    def is_complex(self) -> bool:
        """Whether any entry has an imaginary part."""
        return self.matrix.dtype.kind == "c" and bool(self.matrix.imag.any())

    @property
    def variances(self) -> Array:
        return self.matrix.diagonal().real

    @property
    def trace(self) -> float:
        return float(sum(self.variances.tolist()))

    @lazy
    def root(self) -> Array:
        """An n×n L with LLᴴ = C: Cholesky's when C is definite, else with zeros beyond column `rank`."""
        order, L = self.cholesky(np.arange(self.dimension))
        root = np.zeros(self.matrix.shape, L.dtype)
        root[order, : L.shape[1]] = L
        return read_only(root)

    @lazy
    def whitener(self) -> Array:
        """L⁻¹, which turns x − μ into independent standard normals. A singular matrix has none."""
        if not self.is_definite:
            message = tr(
                "{name} is singular (rank {rank} of {size}): a combination of the variables has zero "
                "variance, so there is no density.",
                name=self.name,
                rank=self.rank,
                size=self.dimension,
            )
            raise InputError(message, self.name)
        return read_only(solve_triangular(self.root, np.eye(self.dimension), lower=True))

    @lazy
    def log_det(self) -> float:
        """ln det C, which is −∞ when C is singular."""
        return 2 * float(np.log(self.root.diagonal().real).sum()) if self.is_definite else -math.inf

    def cholesky(self, order: Array) -> tuple[Array, Array]:
        """(order, L), with L n×rank, lower triangular, and LLᴴ = C with rows and columns in that order.

        A definite matrix keeps the `order` that is asked for. A singular one needs its own, with
        independent variables first.
        """
        if not self.is_definite:
            return self._pivoted
        if self._factor is not None:
            return order, _lower(scipy.linalg.qr(adjoint(self._factor[order]), mode="r")[0][: self.rank])
        scale, balanced = self._balanced
        L, failed = lapack("potrf", balanced)(balanced.take(order, 0).take(order, 1), lower=True)
        if failed:
            raise InputError(tr("{name} is too close to singular to factorise.", name=self.name), self.name)
        return order, L * scale[order, None]

    def weighted_cholesky(self, cost: Array) -> tuple[Array, Array]:
        """As `cholesky`, with the variables of least `cost` first, as far as they are independent."""
        order, L = self.cholesky(np.argsort(cost, kind="stable"))
        rank, costs = L.shape[1], cost[order][L.any(axis=1)]
        if rank == len(costs) or costs.max() / _ALIKE <= costs.min():
            return order, L
        first = _independent_rows(L / self._scale[order, None], cost[order])
        first = np.concatenate([first, np.setdiff1d(np.arange(len(L)), first)])
        return order[first], _lower(scipy.linalg.qr(adjoint(L[first]), mode="r")[0])

    @lazy
    def _scale(self) -> Array:
        return power_of_two(np.sqrt(self.variances))

    @property
    def _balanced(self) -> tuple[Array, Array]:
        """(s, C/ssᵀ), whose diagonal is near 1, so that units do not choose the pivots."""
        inverse = 1 / self._scale
        return self._scale, (self.matrix if self.is_complex else self.matrix.real) * inverse * inverse[
            :, None
        ]

    @lazy
    def _pivoted(self) -> tuple[Array, Array]:
        if self.rank == 0:
            return np.arange(self.dimension), np.zeros((self.dimension, 0))
        if self._factor is None:
            balanced = self._balanced[1]
            packed, pivots, steps, _ = lapack("pstrf", balanced)(balanced, tol=0.0, lower=True)
            order, L = pivots - 1, np.tril(packed[:, : min(steps, self.rank)])
        else:
            R, order = scipy.linalg.qr(adjoint(self._factor) / self._scale, mode="r", pivoting=True)
            L = _lower(R[: min(self.rank, np.count_nonzero(R.diagonal()))])
        return read_only(order), read_only(L * self._scale[order, None])


def _independent_rows(F: Array, cost: Array) -> Array:
    """Rows that span F, which has full column rank. Each is the one that adds most for its cost."""
    chosen, rest, penalty = [], F.copy(), np.log(np.clip(cost, 1e-307, 1e307))
    for _ in range(F.shape[1]):
        new = np.linalg.norm(rest, axis=1)
        (sound,) = np.nonzero(new >= _LEAST_PIVOT * new.max())
        chosen.append(best := sound[(np.log(new[sound]) - penalty[sound]).argmax()])
        direction = rest[best] / new[best]
        rest -= np.outer(rest @ direction.conj(), direction)
        rest[best] = 0
    return np.array(chosen)


def _lower(R: Array) -> Array:
    """The R of a QR factorisation, as a Cholesky factor: lower triangular with a positive diagonal."""
    return np.asarray(adjoint(R) * np.copysign(1.0, R.diagonal().real))


CovarianceLike: TypeAlias = ArrayLike | Matrix | Diagnosis | Covariance


def as_covariance(C: CovarianceLike, name: str, size: int = 1) -> Covariance:
    """C itself if it is a `Covariance`, with the factors that it has; else a new one.

    As in SciPy, a flat list is the diagonal, and a number stands for that times the identity of `size`.
    """
    if isinstance(C, Covariance):
        return C
    if not isinstance(C, Matrix | Diagnosis):
        values = numbers(C, name, keep_precision=True)
        if values.ndim < 2:
            variances = values if values.ndim else values.repeat(size)
            check_variables(len(variances), name)
            C = np.diag(variances)
    return Covariance(C, name)


def standard_normal(rng: np.random.Generator, shape: tuple[int, ...], field: Field) -> Array:
    """Independent draws of N(0, 1), or of CN(0, 1), whose two parts each have variance ½."""
    if field == "real":
        return rng.standard_normal(shape)
    parts = rng.standard_normal((*shape, 2))
    parts *= math.sqrt(0.5)
    return parts.view(complex).reshape(shape)
