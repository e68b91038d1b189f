"""What a reader returns, and the checks on size that every reader shares."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..language import tr, tr_later
from ..matrix import Matrix
from .number import excerpt, parse_number


class Note(Enum):
    """Something that a reader did beyond copying numbers."""

    LABELS = tr_later("labels found")
    REORDERED = tr_later("columns put in the order of the rows")
    LOWER = tr_later("lower triangle mirrored")
    UPPER = tr_later("upper triangle mirrored")
    DECIMAL_COMMA = tr_later("decimal commas")
    THOUSANDS = tr_later("commas read as thousands separators")
    BLOCKS = tr_later("column blocks joined")
    SCALED = tr_later("common factor applied")
    BY_COLUMN = tr_later("filled column by column")
    TRANSPOSED = tr_later("transposed")
    GUESSED = tr_later("the labels' encoding guessed")
    SKIPPED = tr_later("surrounding text skipped")


@dataclass(frozen=True)
class ParsedMatrix:
    """A matrix that was read, with notes on how."""

    matrix: Matrix
    notes: frozenset[Note] = frozenset()

    @property
    def values(self) -> Array:
        """Read-only, and always 2-D."""
        return self.matrix.values

    @property
    def labels(self) -> tuple[str, ...]:
        """One name for each row, or none at all."""
        return self.matrix.labels

    @property
    def understood(self) -> str:
        """What was read, in the current language: “7×7, labels found, lower triangle mirrored”."""
        notes = self.notes | {Note.LABELS} if self.labels else self.notes
        summary = "{}×{}".format(*self.matrix.shape)
        for note in Note:
            if note in notes:
                summary = tr("{summary}, {note}", summary=summary, note=tr(note.value))
        return summary

    def changed(self, values: Array, note: Note) -> "ParsedMatrix":
        """Other `values` under the same labels, with one more note."""
        return ParsedMatrix(from_array(values, self.labels).matrix, self.notes | {note})

    def scaled(self, factor: complex) -> "ParsedMatrix":
        """Every entry times `factor`."""
        if factor == 1:
            return self
        with np.errstate(all="ignore"):
            values = self.values * factor
        if factor and np.count_nonzero(values) < np.count_nonzero(self.values):
            raise InputError(tr("The common factor is too small: some entries would become zero."))
        return self.changed(values, Note.SCALED)


def at_cell(row: int, column: int, cause: object, label: str = "") -> InputError:
    """An error about one entry, whose indices count from zero."""
    place = {"row": row + 1, "column": column + 1, "cause": cause}
    if label:
        return InputError(tr("Row {row} ({label}), column {column}: {cause}", label=excerpt(label), **place))
    return InputError(tr("Row {row}, column {column}: {cause}", **place))


def no_matrix() -> InputError:
    return InputError(tr("No matrix was found: there are no rows of numbers."))


def several_matrices() -> InputError:
    return InputError(tr("The text holds more than one matrix. Give one at a time."))


def sparse_listing() -> InputError:
    return InputError(tr("This lists the entries of a sparse matrix. Give the matrix in full."))


def unexpected(text: str) -> InputError:
    return InputError(tr("“{text}” is not part of a plain matrix of numbers.", text=excerpt(text)))


def check_shape(rows: int, columns: int, limit: int, *, square: bool = False) -> None:
    """Refuse a shape that is empty, past `limit`, or not `square` where that is asked for."""
    if rows == 0 or columns == 0:
        raise no_matrix()
    if max(rows, columns) > limit:
        raise too_large(limit)
    if square and rows != columns:
        raise InputError(
            tr("A square matrix is needed, but this one is {rows}×{columns}.", rows=rows, columns=columns)
        )


def too_large(limit: int) -> InputError:
    return InputError(tr("The matrix is too large: the limit is {limit} rows and columns.", limit=limit))


def from_array(values: Array, labels: tuple[str, ...] = ()) -> ParsedMatrix:
    """A 2-D array as a result: finite, and real unless some entry has an imaginary part."""
    finite = np.isfinite(values)
    if not finite.all():
        row, column = map(int, np.unravel_index(finite.argmin(), finite.shape))
        try:
            parse_number(str(values[row, column]))
        except InputError as error:
            raise at_cell(row, column, error) from None
    if np.iscomplexobj(values) and not values.imag.any():
        values = values.real
    return ParsedMatrix(Matrix(values, labels))
