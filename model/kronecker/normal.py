"""The matrix normal distribution, real or circularly symmetric complex."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import generator, whole_number
from ..arrays import Array, Field, Seed, choose_field, frozen, in_field, numbers
from ..covariance import Covariance, CovarianceLike, as_covariance, standard_normal
from ..errors import InputError
from ..gaussian import Gaussian, log_density
from ..language import tr
from ..lazy import lazy
from ..linalg import gram, read_only
from ..progress import Progress, no_progress
from .fitting import flip_flop
from .product import Cell, KroneckerProduct, Stacking, check_stacking, checked_indices
from .sandwich import Sandwich, batches
from .terms import Construction, DensityTerms


@dataclass(frozen=True, eq=False, init=False, repr=False)
class MatrixNormal:
    """An m×n X whose stacked columns are Gaussian, with mean vec M and covariance V⊗U.

    U (m×m) acts on the rows and V (n×n) on the columns: Cov(Xᵢⱼ, Xₖₗ) = Uᵢₖ·Vⱼₗ. Either may be singular, or
    a ready `Covariance`. A number for M fills the matrix. `field` is "real" or "complex"; None follows the
    inputs' types. Rows, columns and indices count from zero.
    """

    M: Array
    row_factor: Covariance
    column_factor: Covariance
    field: Field

    def __init__(
        self, M: ArrayLike, U: CovarianceLike, V: CovarianceLike, field: Field | None = None
    ) -> None:
        mean = numbers(M, "M")
        m, n = mean.shape if mean.ndim == 2 else (1, 1)
        rows, columns = as_covariance(U, "U", m), as_covariance(V, "V", n)
        field = choose_field(field, mean, rows.matrix, columns.matrix)
        shape = rows.dimension, columns.dimension
        if mean.ndim == 1 and shape in ((mean.size, 1), (1, mean.size)):
            mean = mean.reshape(shape)
        if mean.shape not in ((), shape):
            message = tr(
                "M must have shape {shape}, to match U and V, not {actual}.", shape=shape, actual=mean.shape
            )
            raise InputError(message, "M")
        if field == "real":
            in_field(rows.matrix, field, "U")
            in_field(columns.matrix, field, "V")
        mean = frozen(np.broadcast_to(in_field(mean, field, "M"), shape))
        vars(self).update(M=mean, row_factor=rows, column_factor=columns, field=field)

    @classmethod
    def fit(cls, samples: ArrayLike, *, field: Field | None = None, progress: Progress = no_progress) -> Self:
        """The maximum-likelihood estimate from (count, m, n) samples, with tr U = m.

        A fit that does not converge is refused. `flip_flop` gives the likelihood at each step.
        """
        result = flip_flop(samples, field=field, progress=progress)
        if not result.converged:
            raise InputError(result.summary, "samples")
        return cls(result.M, result.U, result.V)

    def __repr__(self) -> str:
        arrays = (
            np.array2string(a, separator=", ", prefix="MatrixNormal(") for a in (self.M, self.U, self.V)
        )
        return "MatrixNormal(" + ",\n             ".join(arrays) + f", field={self.field!r})"

    @property
    def shape(self) -> tuple[int, int]:
        return self.row_factor.dimension, self.column_factor.dimension

    @lazy
    def U(self) -> Array:
        return read_only(in_field(self.row_factor.matrix, self.field, "U"))

    @lazy
    def V(self) -> Array:
        return read_only(in_field(self.column_factor.matrix, self.field, "V"))

    @property
    def L_U(self) -> Array:
        """An m×m root with L_U·L_Uᴴ = U: Cholesky's, unless U is singular."""
        return self.row_factor.root

    @property
    def L_V(self) -> Array:
        """An n×n root with L_V·L_Vᴴ = V: Cholesky's, unless V is singular."""
        return self.column_factor.root

    @property
    def has_density(self) -> bool:
        return self.row_factor.is_definite and self.column_factor.is_definite

    def product(self, stacking: Stacking = "columns") -> KroneckerProduct:
        """The table in one stacking order, with the names and indices of its entries."""
        return KroneckerProduct(self.U, self.V, stacking)

    def mean(self, stacking: Stacking = "columns") -> Array:
        """vec M, with shape (mn,)."""
        return self.M.flatten("F" if check_stacking(stacking) == "columns" else "C")

    def covariance(
        self,
        stacking: Stacking = "columns",
        *,
        rows: ArrayLike | None = None,
        columns: ArrayLike | None = None,
    ) -> Array:
        """V⊗U, or U⊗V with rows stacked; only the block at `rows` and `columns`, if they are given."""
        return self.product(stacking).covariance(rows, columns)

    def correlation(
        self,
        stacking: Stacking = "columns",
        *,
        rows: ArrayLike | None = None,
        columns: ArrayLike | None = None,
    ) -> Array:
        """As `covariance`, scaled to a unit diagonal. NaN where a variance is zero."""
        return self.product(stacking).correlation(rows, columns)

    def entry(self, first: tuple[int, int], second: tuple[int, int]) -> Cell:
        """Cov(X[first], X[second]), with its correlation and the entries of U and V that make it."""
        product = self.product()
        return product.cell(product.index(*first), product.index(*second))

    def row_covariance(self, i: int) -> Array:
        """The n×n covariance of row i, Uᵢᵢ·V."""
        return self.covariance(rows=(row := self._row(i)), columns=row)

    def column_covariance(self, j: int) -> Array:
        """The m×m covariance of column j, Vⱼⱼ·U."""
        return self.covariance(rows=(column := self._column(j)), columns=column)

    def independent_rows(self, i: int) -> list[int]:
        """The other rows that are independent of row i: those with Uᵢₖ = 0."""
        return _independent(self.U, self.V, int(checked_indices(i, len(self.U), "i")))

    def independent_columns(self, j: int) -> list[int]:
        """The other columns that are independent of column j: those with Vⱼₗ = 0."""
        return _independent(self.V, self.U, int(checked_indices(j, len(self.V), "j")))

    def marginal(self, entries: ArrayLike) -> Gaussian:
        """The joint distribution of the entries [(i, j), (k, l), …], in that order. They may repeat."""
        positions = np.atleast_2d(entries)
        if positions.ndim != 2 or positions.shape[1] != 2 or not positions.size:
            raise InputError(tr("entries must be a list of (row, column) pairs."), "entries")
        i, j = (
            checked_indices(each, size, "entries") for each, size in zip(positions.T, self.shape, strict=True)
        )
        # A singular factor goes through its root: its entries may be semidefinite only to single precision.
        U, V = (C.matrix if C.is_definite else gram(C.root) for C in (self.row_factor, self.column_factor))
        indices = j * len(U) + i
        return Gaussian(self.M[i, j], KroneckerProduct(U, V).covariance(indices, indices), self.field)

    def with_mean(self, M: ArrayLike) -> Self:
        """The same factors, neither checked nor factorised again, about another mean."""
        return type(self)(M, self.row_factor, self.column_factor, self.field)

    def rescaled(self, c: float) -> Self:
        """The same distribution, written with the factors cU and V/c."""
        scale = numbers(c, "c")
        if scale.ndim or scale.imag or not scale.real > 0:
            raise InputError(tr("c must be one positive number."), "c")
        c = float(scale.real)
        U, V = self.row_factor.scaled(c), self.column_factor.scaled(1 / c)
        if (U.rank, V.rank) != (self.row_factor.rank, self.column_factor.rank):
            raise InputError(tr("c takes U or V beyond the range of floating-point numbers."), "c")
        return type(self)(self.M, U, V, self.field)

    @property
    def normalising_scale(self) -> float:
        """The c for which tr(cU) = m."""
        mean_variance = float((self.row_factor.variances / self.shape[0]).sum())
        if not mean_variance > 1e-308:
            raise InputError(tr("U is zero, or too near it for any scale to give tr U = m."), "U")
        return 1 / mean_variance

    def normalised(self) -> Self:
        """The same distribution, with tr U = m."""
        return self.rescaled(self.normalising_scale)

    def sample(self, count: int, rng: Seed = None) -> Array:
        """Independent draws M + L_U·Z·L_Vᵀ, with shape (count, m, n)."""
        source, colour = generator(rng), self._colouring
        samples = np.empty((whole_number(count, "count"), *self.shape), self.M.dtype)
        for batch in batches(samples):
            np.add(colour(standard_normal(source, batch.shape, self.field)), self.M, out=batch)
        return samples

    def construction(self, count: int = 1, rng: Seed = None) -> Construction:
        """Z, L_U·Z, L_U·Z·L_Vᵀ and X on the same draws, which are those of `sample` for the same seed."""
        Z = standard_normal(generator(rng), (whole_number(count, "count"), *self.shape), self.field)
        both = self._colouring(Z)
        return Construction(Z, self.L_U @ Z, both, both + self.M)

    def stages(self) -> tuple[Self, Self, Self, Self]:
        """The distributions of Z, L_U·Z, L_U·Z·L_Vᵀ and X."""
        kind, (row_identity, column_identity) = type(self), (Covariance(np.eye(size)) for size in self.shape)
        white, left = (kind(0, U, column_identity, self.field) for U in (row_identity, self.row_factor))
        return white, left, self.with_mean(0), self

    def logpdf(self, X: ArrayLike) -> Any:
        """The log-density at X, of shape (m, n) or (..., m, n): a number, or an array of shape (...)."""
        quadratic, (m, n) = self._quadratic(X), self.shape
        log_det = n * self.row_factor.log_det + m * self.column_factor.log_det
        values = log_density(self.field, m * n, log_det, quadratic)
        return values if quadratic.ndim else float(values)

    def pdf(self, X: ArrayLike) -> Any:
        """The density at X, with the shapes of `logpdf`."""
        with np.errstate(over="ignore"):
            return np.exp(self.logpdf(X))

    def density_terms(self, X: ArrayLike) -> DensityTerms:
        """The log-density at one m×n X, term by term."""
        quadratic = self._quadratic(X)
        if quadratic.ndim:
            raise InputError(tr("X must be one matrix of shape {shape}.", shape=self.shape), "X")
        return DensityTerms(
            self.shape, self.field, float(quadratic), self.row_factor.log_det, self.column_factor.log_det
        )

    @lazy
    def _colouring(self) -> Sandwich:
        """Z ↦ L_U·Z·L_Vᵀ."""
        if math.prod(math.sqrt(C.variances.max()) for C in (self.row_factor, self.column_factor)) > 1e306:
            raise InputError(tr("The product of U and V is too large for floating-point numbers."), "V")
        return Sandwich(self.L_U, self.L_V)

    def _quadratic(self, X: ArrayLike) -> Array:
        """tr[U⁻¹E V⁻ᵀEᴴ] = ‖L_U⁻¹·E·L_V⁻ᵀ‖², with E = X − M, for each matrix of X."""
        X = numbers(X, "X")
        if X.ndim < 2 and 1 in self.shape and X.size == self.M.size:
            X = X.reshape(self.shape)
        if X.shape[-2:] != self.shape:
            m, n = self.shape
            message = tr(
                "X must have shape ({m}, {n}) or (..., {m}, {n}), not {shape}.", m=m, n=n, shape=X.shape
            )
            raise InputError(message, "X")
        stack = in_field(X, self.field, "X").reshape(-1, *self.shape)
        with np.errstate(over="ignore", invalid="ignore"):
            whiten = Sandwich(self.row_factor.whitener, self.column_factor.whitener)
            squares = [whiten.squared_norms(batch - self.M) for batch in batches(stack)]
        quadratic = np.concatenate([np.empty(0), *squares])
        quadratic[np.isnan(quadratic)] = math.inf  # X is finite, so only overflow gives NaN
        return quadratic.reshape(X.shape[:-2])

    def _row(self, i: int) -> Array:
        m, n = self.shape
        indices: Array = np.arange(n) * m + checked_indices(i, m, "i")
        return indices

    def _column(self, j: int) -> Array:
        m, n = self.shape
        indices: Array = checked_indices(j, n, "j") * m + np.arange(m)
        return indices


def _independent(factor: Array, other: Array, index: int) -> list[int]:
    """If the other factor is zero then X is constant, and all its parts are independent."""
    return [k for k in np.flatnonzero((factor[index] == 0) | (not other.any())).tolist() if k != index]
