"""A matrix as the user gave it: finite numbers and names, with no promise of symmetry or definiteness."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, frozen, numbers
from .errors import InputError
from .language import tr


@dataclass(frozen=True, eq=False, init=False)
class Matrix:
    """Read-only 2-D `values`, and `labels` for the rows (empty when there are none).

    A scalar becomes 1×1 and a vector a column. Instances compare and hash by identity, so a cache
    keyed on one costs nothing however large it is.
    """

    values: Array
    labels: tuple[str, ...]
    _before_shrinking: "Matrix | None" = field(default=None, repr=False)

    def __init__(self, values: ArrayLike, labels: tuple[str, ...] = ()) -> None:
        array = numbers(values, "values", keep_precision=True)
        if array.ndim > 2 or array.size == 0:
            raise InputError(
                tr("values must be a matrix, not of shape {shape}.", shape=array.shape), "values"
            )
        array = array if array.ndim == 2 else array.reshape(-1, 1)
        if labels and len(labels) != len(array):
            message = tr("There are {labels} labels for {rows} rows.", labels=len(labels), rows=len(array))
            raise InputError(message, "labels")
        object.__setattr__(self, "values", frozen(array))
        object.__setattr__(self, "labels", tuple(labels))

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self.values.shape
        return rows, columns

    @property
    def vector(self) -> Array:
        """The entries of a column, with shape (n,)."""
        return self.values[:, 0]

    @property
    def is_complex(self) -> bool:
        """Whether any entry has an imaginary part."""
        return np.iscomplexobj(self.values) and bool(self.values.imag.any())

    def with_values(self, values: ArrayLike) -> Self:
        """Other numbers under the same labels."""
        return type(self)(values, self.labels)._remembering(self._before_shrinking)

    def with_block(self, row: int, column: int, block: ArrayLike, *, mirror: bool = False) -> Self:
        """`block`, or one number, written with its corner at (row, column).

        With `mirror`, the conjugate entries follow, except those that the block itself covers.
        """
        block = np.atleast_2d(block)
        if row + block.shape[0] > self.shape[0] or column + block.shape[1] > self.shape[1]:
            raise InputError(tr("The matrix no longer has those entries."), "block")
        # Double precision, so that a value typed into a float32 matrix keeps its digits.
        values = self.values.astype(np.result_type(self.values, block, float))
        rows, columns = slice(row, row + block.shape[0]), slice(column, column + block.shape[1])
        if mirror:
            values[columns, rows] = block.conj().T
        values[rows, columns] = block
        return self.with_values(values)

    def resized(self, rows: int, columns: int, *, diagonal: float = 0.0) -> Self:
        """The entries that fit in the new shape; new ones are 0, or `diagonal` on the diagonal.

        Entries that an earlier resize cut off come back.
        """
        if (rows, columns) == self.shape:
            return self
        earlier = self._before_shrinking or self
        shape = np.max([earlier.shape, self.shape, (rows, columns)], axis=0)
        values = diagonal * np.eye(*shape, dtype=np.result_type(earlier.values, self.values))
        for source in (earlier, self):
            values[: source.shape[0], : source.shape[1]] = source.values
        known = self.labels + earlier.labels[len(self.labels) :]
        labels = self.labels and known + tuple(str(k + 1) for k in range(len(known), len(values)))
        cut = Matrix(values, labels) if values.shape != (rows, columns) else None
        return type(self)(values[:rows, :columns], labels[:rows])._remembering(cut)

    def real_part(self) -> Self:
        return type(self)(self.values.real, self.labels) if np.iscomplexobj(self.values) else self

    def same_as(self, other: "Matrix") -> bool:
        return self.labels == other.labels and np.array_equal(self.values, other.values)

    def _remembering(self, larger: "Matrix | None") -> Self:
        object.__setattr__(self, "_before_shrinking", larger)
        return self
