"""The table V⊗U, read entry by entry from its factors."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import MAX_VARIABLES, Array, frozen, numbers
from ..definiteness.arguments import square_matrix
from ..errors import InputError
from ..language import tr
from ..lazy import lazy
from ..notation import format_number, subscript
from .scaled import decimal_product, format_scaled

Stacking: TypeAlias = Literal["columns", "rows"]


def check_stacking(stacking: Stacking) -> Stacking:
    if stacking not in ("columns", "rows"):
        message = tr('stacking must be "columns" or "rows", not {value}.', value=repr(stacking))
        raise InputError(message, "stacking")
    return stacking


def checked_indices(values: ArrayLike, size: int, name: str) -> Array:
    """`values` as an array of whole numbers from 0 to size − 1."""
    array = np.asarray(values)
    if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= size):
        message = tr("{name} takes only whole numbers from 0 to {last}.", name=name, last=size - 1)
        raise InputError(message, name)
    return array.astype(np.intp, copy=False)


def correlations(C: Array, rows: slice = slice(None), columns: slice = slice(None)) -> Array:
    """Cᵢₖ / √(CᵢᵢCₖₖ) for a block of any square C; NaN where a variance is not positive."""
    variances = C.diagonal().real.astype(float)
    inverse = 1 / np.sqrt(np.where(variances > 0, variances, np.nan))
    with np.errstate(over="ignore", invalid="ignore"):  # only an invalid matrix can overflow
        result: Array = C[rows, columns] * inverse[rows, None] * inverse[columns]
        # √v·√v may differ from v in its last digit, and a variable's correlation with itself is exactly 1.
        down, across = range(len(C))[rows], range(len(C))[columns]
        own = np.arange(max(down.start, across.start), min(down.stop, across.stop))
        own = own[(variances[own] > 0) & (C[own, own].imag == 0)]
        result[own - down.start, own - across.start] = 1
    return result


def entry_name(i: int, j: int, symbol: str = "X") -> str:
    """The name of entry (i, j), counted from zero: (1, 0) is X₂₁."""
    return symbol + subscript(i, j)


@dataclass(frozen=True)
class Cell:
    """Cov(Xᵢⱼ, Xₖₗ) = Uᵢₖ·Vⱼₗ, with `first` = (i, j) and `second` = (k, l), counted from zero.

    The `u_` and `v_` correlations are those of the factors. A correlation is NaN at a zero variance.
    """

    first: tuple[int, int]
    second: tuple[int, int]
    u: complex
    v: complex
    u_correlation: complex
    v_correlation: complex

    @property
    def u_index(self) -> tuple[int, int]:
        return self.first[0], self.second[0]

    @property
    def v_index(self) -> tuple[int, int]:
        return self.first[1], self.second[1]

    @property
    def covariance(self) -> complex:
        return self.u * self.v

    @property
    def correlation(self) -> complex:
        return self.u_correlation * self.v_correlation

    def explanation(self, digits: int = 4) -> str:
        """As in Cov(X₁₁, X₂₁) = U₁₂·V₁₁ = 0.5 × 4 = 2."""
        factors = (format_number(factor, digits) for factor in (self.u, self.v))
        product = " × ".join(f"({text})" if " " in text or text[0] == "−" else text for text in factors)
        value, exponent = decimal_product(self.u, self.v)
        return (
            f"Cov({entry_name(*self.first)}, {entry_name(*self.second)})"
            f" = {entry_name(*self.u_index, 'U')}·{entry_name(*self.v_index, 'V')}"
            f" = {product} = {format_scaled(value.item(), exponent.item(), digits)}"
        )


@dataclass(frozen=True, eq=False, init=False)
class KroneckerProduct:
    """V⊗U with the columns of X stacked, or U⊗V with its rows stacked, never formed as a whole.

    U (m×m) and V (n×n) may be any square matrices, so that a table can show invalid ones.
    An "index" counts along the stacked vector, and a "position" (i, j) names an entry of X.
    """

    U: Array
    V: Array
    stacking: Stacking

    def __init__(self, U: ArrayLike, V: ArrayLike, stacking: Stacking = "columns") -> None:
        object.__setattr__(self, "U", frozen(square_matrix(numbers(U, "U"), "U")))
        object.__setattr__(self, "V", frozen(square_matrix(numbers(V, "V"), "V")))
        object.__setattr__(self, "stacking", check_stacking(stacking))

    @property
    def size(self) -> int:
        """mn, the number of rows and of columns."""
        return len(self.U) * len(self.V)

    @property
    def formula(self) -> str:
        return "V⊗U" if self.stacking == "columns" else "U⊗V"

    @property
    def outer(self) -> Array:
        """The left factor: each of its entries scales one block."""
        return self.V if self.stacking == "columns" else self.U

    @property
    def inner(self) -> Array:
        """The right factor, which every block repeats."""
        return self.U if self.stacking == "columns" else self.V

    @lazy
    def factor_correlations(self) -> tuple[Array, Array]:
        """The correlations of (outer, inner), whose Kronecker product is the table's correlation."""
        return frozen(correlations(self.outer)), frozen(correlations(self.inner))

    def positions(self, indices: ArrayLike | None = None) -> tuple[Array, Array]:
        """The rows i and columns j of X that `indices` stand for; all mn by default."""
        outer, inner = self._split(indices, "indices")
        return (inner, outer) if self.stacking == "columns" else (outer, inner)

    def position(self, index: int) -> tuple[int, int]:
        if not (isinstance(index, int) and 0 <= index < self.size):  # headers ask often, and are in range
            index = int(checked_indices(index, self.size, "indices"))
        outer, inner = divmod(index, len(self.inner))
        return (inner, outer) if self.stacking == "columns" else (outer, inner)

    def index(self, i: int, j: int) -> int:
        """Where Xᵢⱼ stands in the stacked vector."""
        m, n = len(self.U), len(self.V)
        i, j = int(checked_indices(i, m, "i")), int(checked_indices(j, n, "j"))
        return j * m + i if self.stacking == "columns" else i * n + j

    def name(self, index: int, symbol: str = "X") -> str:
        return entry_name(*self.position(index), symbol)

    def cell(self, row: int, column: int) -> Cell:
        """One cell of the table, with the entries of U and V that make it."""
        first, second = self.position(row), self.position(column)
        pairs = (self.U, first[0], second[0]), (self.V, first[1], second[1])
        u, v = (C[a, b].item() for C, a, b in pairs)
        u_correlation, v_correlation = (
            correlations(C, slice(a, a + 1), slice(b, b + 1)).item() for C, a, b in pairs
        )
        return Cell(first, second, u, v, u_correlation, v_correlation)

    def terms(
        self, rows: ArrayLike | None, columns: ArrayLike | None, *, correlation: bool = False
    ) -> tuple[Array, Array]:
        """The outer and the inner factor of each cell in a block, both (len(rows), len(columns))."""
        (outer_rows, inner_rows), (outer_columns, inner_columns) = (
            self._split(rows, "rows"),
            self._split(columns, "columns"),
        )
        if outer_rows.size * outer_columns.size > MAX_VARIABLES**2:
            message = tr(
                "A block of {rows}×{columns} cells is too large to form; choose fewer rows and columns.",
                rows=outer_rows.size,
                columns=outer_columns.size,
            )
            raise InputError(message, "rows")
        outer, inner = self.factor_correlations if correlation else (self.outer, self.inner)
        return (
            outer[outer_rows.reshape(-1, 1), outer_columns.ravel()],
            inner[inner_rows.reshape(-1, 1), inner_columns.ravel()],
        )

    def covariance(self, rows: ArrayLike | None = None, columns: ArrayLike | None = None) -> Array:
        """The block at these indices; None takes them all. Refused where it overflows."""
        outer, inner = self.terms(rows, columns)
        with np.errstate(over="ignore", invalid="ignore"):
            block: Array = outer * inner
        if not np.isfinite(block).all():
            raise InputError(tr("The product of U and V is too large for floating-point numbers."), "V")
        return block

    def correlation(self, rows: ArrayLike | None = None, columns: ArrayLike | None = None) -> Array:
        """The block of correlations at these indices; NaN where a variance is zero."""
        outer, inner = self.terms(rows, columns, correlation=True)
        with np.errstate(over="ignore", invalid="ignore"):
            block: Array = outer * inner
        return block

    def governed(self, factor: Literal["U", "V"], a: int, b: int) -> tuple[Array, Array]:
        """Masks (rows, columns), each (mn,), which cross at the cells that factor[a, b] multiplies."""
        along = self.positions()[factor == "V"]
        return along == a, along == b

    def _split(self, indices: ArrayLike | None, name: str) -> tuple[Array, Array]:
        chosen = np.arange(self.size) if indices is None else checked_indices(indices, self.size, name)
        return np.divmod(chosen, len(self.inner))
