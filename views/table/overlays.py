"""What the owner of a table lights and marks on it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ...model.arrays import Array
from ..theme import Role
from .sources import Pyramid, Span


@dataclass(frozen=True)
class Light:
    """A ring round one cell, in the colour of `role`, with an optional rank number in a badge.

    `strength` runs from 0 (faint) to 1. The ring stays visible however small the cell is.
    """

    row: int
    column: int
    role: Role = "highlight"
    strength: float = 1.0
    rank: int | None = None


class Pattern(Protocol):
    """Many lit cells at once: outlined when they are large, and tinted when they are small."""

    @property
    def role(self) -> Role: ...

    def covers(self, row_edges: Array, column_edges: Array) -> Array:
        """Whether each tile between these edges holds a lit cell."""


def _any_between(flags: Array, edges: Array) -> Array:
    before = np.searchsorted(np.flatnonzero(flags), edges)
    return np.diff(before) > 0


@dataclass(frozen=True, eq=False)
class Crossings:
    """The cells where the true entries of two masks cross.

    `Crossings(*source.product.governed("U", i, k))` lights all that Uᵢₖ governs. With `mirrored`, the
    transposed cells are lit too.
    """

    rows: Array
    columns: Array
    role: Role = "highlight"
    mirrored: bool = False

    def covers(self, row_edges: Array, column_edges: Array) -> Array:
        lit = np.outer(_any_between(self.rows, row_edges), _any_between(self.columns, column_edges))
        if self.mirrored:
            lit |= np.outer(_any_between(self.columns, row_edges), _any_between(self.rows, column_edges))
        return lit


class CellMask:
    """The true cells of a boolean array of the table's shape. For a `DenseSource` only."""

    def __init__(self, mask: ArrayLike, role: Role = "highlight") -> None:
        self.role: Role = role
        flags = np.asarray(mask, bool)
        self.shape = flags.shape
        self._pyramid = Pyramid(flags)

    def covers(self, row_edges: Array, column_edges: Array) -> Array:
        rows, columns = (
            Span(range(edges[0], edges[-1]), int(edges[1] - edges[0])) for edges in (row_edges, column_edges)
        )
        return self._pyramid.tiles(rows, columns).codes
