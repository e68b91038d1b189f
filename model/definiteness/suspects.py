"""The entries that could mend a matrix alone, the likeliest culprit first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from ..arrays import Array
from ..linalg import read_only
from .ranges import EntryRange, Ranges
from .unit_diagonal import has_unit_diagonal

_MARGIN = 0.05  # of the radius: a suggested value stays this far inside the edge


@dataclass(frozen=True)
class Suspect:
    """Entry (row, column), with row ≤ column, is `value`. Any value in `range` mends the matrix."""

    row: int
    column: int
    value: complex
    range: EntryRange

    @property
    def is_sign_slip(self) -> bool:
        """Whether the opposite sign mends the matrix, with room to spare."""
        if self.range.is_variance:
            return -self.value.real > (1 + _MARGIN) * self.range.low
        return -self.value in self._comfortable

    @property
    def _comfortable(self) -> EntryRange:
        return EntryRange(self.range.centre, self.range.radius * (1 - _MARGIN / 5))

    @property
    def suggestion(self) -> complex:
        """A likely slip undone (the sign, or a conjugate), else a short number just inside the range."""
        if self.is_sign_slip:
            return -self.value.real if self.range.is_variance else -self.value
        centre, radius = self.range.centre, self.range.radius
        if self.range.is_variance:
            if self.value.real > (1 + _MARGIN) * self.range.low:
                return self.value.real
            return _shortened(centre * (1 + 2 * _MARGIN), _MARGIN * centre.real) if centre else 1.0
        for value in self.value, self.value.conjugate():
            if value in self._comfortable:
                return value
        offset = self.value / 4 - centre / 4
        if not offset:
            return centre
        return _shortened(centre + offset / abs(offset) * radius * (1 - _MARGIN), _MARGIN * radius)


def _shortened(value: complex, step: float) -> complex:
    """`value` rounded to the largest power of ten within `step`."""
    if not step > 0:
        return value
    real, imaginary = (round(part, -math.floor(math.log10(step))) + 0.0 for part in (value.real, value.imag))
    return complex(real, imaginary) if isinstance(value, complex) else real


class Suspects(Sequence[Suspect]):
    """A ranked sequence. There may be millions, so each `Suspect` is made when it is asked for.

    Covariances come first, by the determinant that the matrix could reach through them: mending the true
    culprit restores the most room. Variances follow, except in a correlation matrix, where they are 1 by
    definition. `rows` and `columns` hold all the places, in order.
    """

    def __init__(self, C: Array, ranges: Ranges | None) -> None:
        self._matrix, self._ranges = C, ranges
        rows = columns = np.empty(0, int)
        if ranges is not None:
            possible = ~np.isnan(ranges.radius)
            rows, columns = np.nonzero(np.triu(possible, 1))
            order = np.argsort(-ranges.volume[rows, columns], kind="stable")
            variables = np.flatnonzero(possible.diagonal() & (not has_unit_diagonal(C)))
            with np.errstate(all="ignore"):
                growth = ranges.centre.diagonal().real[variables] / C.diagonal().real[variables]
            variables = variables[np.argsort(growth, kind="stable")]
            rows, columns = (np.concatenate([index[order], variables]) for index in (rows, columns))
        self.rows, self.columns = read_only(rows), read_only(columns)

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> Suspect: ...
    @overload
    def __getitem__(self, index: slice) -> list[Suspect]: ...
    def __getitem__(self, index: int | slice) -> Suspect | list[Suspect]:
        if isinstance(index, slice):
            return [self[k] for k in range(len(self))[index]]
        row, column = self.rows.item(index), self.columns.item(index)
        valid = self._ranges.at(row, column) if self._ranges else None
        assert valid is not None
        return Suspect(row, column, self._matrix.item(row, column), valid)

    def __repr__(self) -> str:
        return f"<{len(self)} suspects, first {[(s.row, s.column) for s in self[:5]]}>"

    @property
    def mask(self) -> Array:
        """n×n, True at every suspect and its mirror."""
        mask = np.zeros(self._matrix.shape, bool)
        mask[self.rows, self.columns] = mask[self.columns, self.rows] = True
        return mask
