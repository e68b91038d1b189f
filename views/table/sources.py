"""Where a table's cells come from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ...model.arrays import Array
from ...model.kronecker.product import KroneckerProduct, Stacking, correlations
from ...model.kronecker.scaled import decimal_product
from .colours import encode, multiply, rescaled

Quantity: TypeAlias = Literal["covariance", "correlation"]
ROWS, COLUMNS = 0, 1


class Span(NamedTuple):
    """The cells in view along one axis, and how many of them share a pixel."""

    cells: range
    share: int


class Tiles(NamedTuple):
    """Rectangles of cells, at least a pixel each way, with the code of each one's largest value.

    Tile (a, b) holds the rows from row_edges[a] up to row_edges[a + 1], and its columns likewise.
    """

    row_edges: Array
    column_edges: Array
    codes: Array


@dataclass(frozen=True)
class Limit:
    """The magnitude at the end of the colour scale, value × 10^exponent, and whether cells exceed it."""

    value: float
    exponent: int = 0
    exceeded: bool = False


class Source(Protocol):
    """What a `HeatTable` reads. Every call costs only as much as the part in view."""

    shape: tuple[int, int]
    block: int  # the side of the blocks to outline, or 0
    is_complex: bool
    has_names: bool  # every label matters, so labels are rotated before any is left out

    def label(self, axis: int, index: int) -> str:
        """The plain-text header of a row (axis 0) or a column (axis 1)."""

    def longest_label(self, axis: int) -> str: ...

    def limit(self, quantity: Quantity) -> Limit: ...

    def numbers(self, rows: range, columns: range, quantity: Quantity) -> tuple[Array, Array]:
        """A block of cells as (values, exponents), meaning values × 10^exponents."""

    def tiles(self, rows: Span, columns: Span, quantity: Quantity) -> Tiles: ...


def _largest(values: Array) -> float:
    """The largest finite magnitude, or 0."""
    with np.errstate(over="ignore"):
        magnitudes = abs(values)
    return float(magnitudes.max(where=np.isfinite(magnitudes), initial=0))


def _has_phase(values: Array) -> bool:
    return np.iscomplexobj(values) and bool(values.imag.any())


def pooled(values: Array, row_starts: Array, column_starts: Array) -> Array:
    """The maximum of each rectangle, from one start to the next."""
    result: Array = np.maximum.reduceat(np.maximum.reduceat(values, column_starts, 1), row_starts, 0)
    return result


class KroneckerSource:
    """V⊗U, or U⊗V with rows stacked, painted from its factors. They need not be valid covariances.

    `product` is the model's `KroneckerProduct`: it turns a cell into entries of X, U and V, and back.
    `symbol` names X in the headers. `limit` fixes the end of the scale of covariances, so that two pictures
    can be compared.
    """

    has_names = False

    def __init__(
        self,
        U: ArrayLike,
        V: ArrayLike,
        stacking: Stacking = "columns",
        *,
        symbol: str = "X",
        limit: Limit | None = None,
    ) -> None:
        self.product = KroneckerProduct(U, V, stacking)
        self._symbol, self._limit = symbol, limit
        self.shape = self.product.size, self.product.size
        self.block = len(self.product.inner) if min(len(self.product.U), len(self.product.V)) > 1 else 0
        self.is_complex = _has_phase(self.product.U) or _has_phase(self.product.V)
        self._coded: dict[Quantity, tuple[Array, Array, Limit]] = {}

    def label(self, axis: int, index: int) -> str:
        return self.product.name(index, self._symbol)

    def longest_label(self, axis: int) -> str:
        return self.label(axis, self.product.size - 1)

    def limit(self, quantity: Quantity) -> Limit:
        if self._limit and quantity == "covariance":
            return replace(self._limit, exceeded=self._stretch(quantity) > 1 + 1e-6)
        return self._codes(quantity)[2]

    def numbers(self, rows: range, columns: range, quantity: Quantity) -> tuple[Array, Array]:
        return decimal_product(*self.product.terms(rows, columns, correlation=quantity == "correlation"))

    def tiles(self, rows: Span, columns: Span, quantity: Quantity) -> Tiles:
        # A tile is a rectangle of one factor times a rectangle of the other, so its largest value
        # is the product of their largest values.
        (row_edges, *row_parts), (column_edges, *column_parts) = self._cut(rows), self._cut(columns)
        outer, inner = (
            pooled(codes, down[0], across[0]).take(across[1], 1).take(down[1], 0)
            for codes, down, across in zip(self._codes(quantity)[:2], row_parts, column_parts, strict=True)
        )
        codes, stretch = multiply(outer, inner), self._stretch(quantity)
        return Tiles(row_edges, column_edges, codes if stretch == 1 else rescaled(codes, stretch))

    def _stretch(self, quantity: Quantity) -> float:
        """The largest magnitude over the end of the scale."""
        own, given = self._codes(quantity)[2], self._limit
        if not (given and given.value and own.value and quantity == "covariance"):
            return 1.0
        decades = math.log10(own.value) - math.log10(given.value) + own.exponent - given.exponent
        return math.pow(10, min(decades, 3))

    def _codes(self, quantity: Quantity) -> tuple[Array, Array, Limit]:
        if quantity not in self._coded:
            product = self.product
            factors = (
                (product.outer, product.inner) if quantity == "covariance" else product.factor_correlations
            )
            limits = [_largest(factor) for factor in factors]
            value, exponent = decimal_product(*limits)
            outer, inner = map(encode, factors, limits)
            self._coded[quantity] = outer, inner, Limit(float(value), int(exponent))
        return self._coded[quantity]

    def _cut(self, span: Span) -> tuple[Array, tuple[Array, Array], tuple[Array, Array]]:
        """Tile edges along one axis, then for each factor where its parts start and each tile's part."""
        blocks, side = len(self.product.outer), len(self.product.inner)
        outer_parts = max(blocks // math.ceil(span.share / side), 1)
        inner_parts = max(side // span.share, 1)
        outer_starts = np.arange(outer_parts) * blocks // outer_parts
        inner_starts = np.arange(inner_parts) * side // inner_parts
        edges = np.append(outer_starts[:, None] * side + inner_starts, blocks * side)
        first = np.searchsorted(edges, span.cells.start, "right") - 1
        last = np.searchsorted(edges, span.cells.stop)
        outer, inner = np.divmod(np.arange(first, last), inner_parts)
        return edges[first : last + 1], (outer_starts, outer), (inner_starts, inner)


class Pyramid:
    """A 2-D array of codes or flags, with its maxima over rectangles whose sides are powers of two."""

    def __init__(self, values: Array) -> None:
        self._levels = {(0, 0): values}

    def _level(self, down: int, across: int) -> Array:
        if (down, across) not in self._levels:
            by_rows = down >= max(across, 1)
            finer = self._level(down - 1, across) if by_rows else self._level(down, across - 1).T
            halved = finer[::2].copy(order="K")
            paired = halved[: len(finer) // 2]
            np.maximum(paired, finer[1::2], out=paired)
            self._levels[down, across] = halved if by_rows else halved.T
        return self._levels[down, across]

    def tiles(self, rows: Span, columns: Span) -> Tiles:
        levels, edges, parts = [], [], []
        for (cells, share), size in zip((rows, columns), self._levels[0, 0].shape, strict=True):
            level = (share - 1).bit_length()
            first, last = cells.start >> level, ((cells.stop - 1) >> level) + 1
            levels.append(level)
            edges.append(np.minimum(np.arange(first, last + 1) << level, size))
            parts.append(slice(first, last))
        return Tiles(edges[ROWS], edges[COLUMNS], self._level(*levels)[parts[ROWS], parts[COLUMNS]])


class DenseSource:
    """Any 2-D array, which is not copied and must not change afterwards.

    `labels` name the rows, and the columns too if the array is square and `column_labels` is empty;
    otherwise they are numbered from 1. `block` outlines square blocks of that side. `limit` fixes the
    end of the colour scale, so that two pictures can be compared. Only a square array has correlations.
    """

    def __init__(
        self,
        values: ArrayLike,
        labels: Sequence[str] = (),
        column_labels: Sequence[str] = (),
        *,
        block: int = 0,
        limit: float | None = None,
    ) -> None:
        self.values: Array = np.atleast_2d(values)
        rows, columns = self.values.shape
        self.shape = rows, columns
        self.block = block
        self.is_complex = _has_phase(self.values)
        self.has_names = bool(labels or column_labels)
        self._labels = labels, column_labels or (labels if rows == columns else ())
        self._longest = [
            max(names, key=len, default=str(size))
            for names, size in zip(self._labels, self.shape, strict=True)
        ]
        self._limit = limit
        self._coded: dict[Quantity, tuple[Pyramid, Limit]] = {}

    def label(self, axis: int, index: int) -> str:
        names = self._labels[axis]
        return " ".join(names[index].split()) if names else str(index + 1)

    def longest_label(self, axis: int) -> str:
        return self._longest[axis]

    def limit(self, quantity: Quantity) -> Limit:
        self.prepare(quantity)
        return self._coded[quantity][1]

    def numbers(self, rows: range, columns: range, quantity: Quantity) -> tuple[Array, Array]:
        values = self._block(slice(rows.start, rows.stop), slice(columns.start, columns.stop), quantity)
        return values, np.zeros(values.shape, int)

    def tiles(self, rows: Span, columns: Span, quantity: Quantity) -> Tiles:
        self.prepare(quantity)
        return self._coded[quantity][0].tiles(rows, columns)

    def prepare(self, quantity: Quantity = "covariance") -> None:
        """Colour every cell now, as the first paint otherwise does.

        It uses no Qt, so call it in the background beyond about 1,000 rows.
        """
        if quantity in self._coded:
            return
        height = max(2**15 // self.shape[COLUMNS], 1)  # strips that stay in the processor's cache
        strips = [slice(top, top + height) for top in range(0, self.shape[ROWS], height)]
        limit = 1.0 if quantity == "correlation" else self._limit
        if limit is None:
            limit = max(_largest(self.values[strip]) for strip in strips)
        codes, exceeded = np.empty(self.shape, np.uint16), False
        for strip in strips:
            values = self._block(strip, slice(None), quantity)
            codes[strip] = encode(values, limit)
            exceeded = exceeded or _largest(values) > limit * (1 + 1e-6)
        self._coded[quantity] = Pyramid(codes), Limit(limit, exceeded=exceeded)

    def _block(self, rows: slice, columns: slice, quantity: Quantity) -> Array:
        if quantity == "covariance":
            return self.values[rows, columns]
        if self.shape[ROWS] != self.shape[COLUMNS]:
            return np.full(self.values[rows, columns].shape, np.nan)
        return correlations(self.values, rows, columns)
