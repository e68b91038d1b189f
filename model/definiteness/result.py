"""What a repair made of a matrix, and how far that is from the original."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, rounded
from ..language import tr
from ..lazy import lazy
from ..linalg import read_only
from ..notation import format_number
from .unit_form import divided
from .wording import digits_to_tell, entry_name


@dataclass(frozen=True, eq=False, repr=False)
class Repair:
    """The definite `matrix` that replaces `original`. Both are read-only, n×n and of one type."""

    matrix: Array
    original: Array
    labels: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Repair: {self.changed_count} changed, distance {self.distance:.6g}>"

    @lazy
    def changed(self) -> Array:
        """n×n, True at each entry that moved."""
        return read_only(self.matrix != self.original)

    @property
    def changed_count(self) -> int:
        """How many entries moved, counting an entry and its mirror once."""
        return int(np.triu(self.changed | self.changed.T).sum())

    @lazy
    def change(self) -> Array:
        """matrix − original."""
        with np.errstate(over="ignore"):
            return read_only(
                np.subtract(self.matrix, self.original, dtype=np.result_type(self.matrix, float))
            )

    @lazy
    def distance(self) -> float:
        """‖matrix − original‖ in the Frobenius norm, in the matrix's own units."""
        sizes = np.abs(self.change)
        largest = float(sizes.max())
        return largest * float(np.linalg.norm(sizes / largest)) if 0 < largest < math.inf else largest

    @lazy
    def _correlation_change(self) -> Array:
        return np.abs(divided(self.change, np.sqrt(self.matrix.diagonal().real, dtype=float)))

    @property
    def correlation_distance(self) -> float:
        """The same between the correlations: the distance that `repair` minimises."""
        return float(np.linalg.norm(self._correlation_change))

    def largest_changes(self, count: int) -> list[tuple[int, int]]:
        """Up to `count` places, each without its mirror, where the correlation moved most; largest first."""
        sizes = self._correlation_change
        rows, columns = np.nonzero(self.changed & ~np.tril(self.changed.T, -1))
        order = np.argsort(-sizes[rows, columns], kind="stable")[:count]
        return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))

    def describe_change(self, row: int, column: int) -> str:
        """As in "(1, 2) from 1 to 0.7607"."""
        before, after = self.original.item(row, column), self.matrix.item(row, column)
        digits = digits_to_tell(before, after)
        return tr(
            "{entry} from {before} to {after}",
            entry=entry_name(self.labels, row, column),
            before=format_number(before, digits),
            after=format_number(after, digits),
        )

    def fits_decimals(self, decimals: int) -> bool:
        """Whether every entry can be written with that many decimals. A variance or a lock may have more."""
        return bool((rounded(self.matrix, decimals) == self.matrix).all())
