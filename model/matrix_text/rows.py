"""Rows of cells, and their conversion to numbers.

A row is one string with SEPARATOR between its cells. Millions of cells then never become Python objects:
a clean row goes to NumPy whole, and only the others are read cell by cell.
"""

import re
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..language import tr
from ..progress import Progress, reporting
from .number import DecimalMark, decimal_marks, parse_number
from .parsed import Note, ParsedMatrix, at_cell, check_shape, from_array

SEPARATOR = "\x01"

_TINY = re.compile(r"-\d{3}|0{200}")


def cells(row: str, most: int | None = None) -> list[str]:
    """The cells of `row`, or its first `most`, without surrounding space."""
    return [cell.strip() for cell in row.split(SEPARATOR, -1 if most is None else most)[:most]]


def first_cell(row: str) -> str:
    end = row.find(SEPARATOR)
    return (row if end < 0 else row[:end]).strip()


def other_cells(row: str) -> str:
    return row.partition(SEPARATOR)[2]


def width(row: str) -> int:
    return row.count(SEPARATOR) + 1 if row else 0


def _in_bulk(row: str, mark: DecimalMark) -> Array | None:
    """The numbers of a row in plain notation, or None if it needs a closer look."""
    if mark == ",":
        if "." in row:
            return None
        row = row.replace(",", ".")
    row = row.replace("−", "-")
    is_complex = "j" in row or "i" in row
    if is_complex:
        row = row.replace("i", "j")
        if "+-" in row:
            return None
    elif "%" in row:
        row = row.replace("%", "e-2")
    if not row.strip() or "\n" in row or "\r" in row or ("(" in row and row.count("(") != row.count("j)")):
        return None
    try:
        values = np.loadtxt([row], complex if is_complex else float, None, SEPARATOR, ndmin=1)
    except ValueError:
        return None
    parts = values.view(float)
    underflow = not parts.all() and ("e" in row or "E" in row or "0" * 200 in row) and _TINY.search(row)
    return values if np.isfinite(parts).all() and not underflow else None


def _decimal_mark(rows: Sequence[str], default: DecimalMark) -> DecimalMark:
    if not any("," in row or "，" in row for row in rows):
        return "."
    marks = decimal_marks(rows)
    if marks == {"."}:
        marks |= decimal_marks(row for row in rows if "," in row)
    if not marks:
        return default
    return None if len(marks) == 2 else "," if "," in marks else "."


def _triangle(rows: Sequence[str], widths: list[int]) -> Note | None:
    size = len(rows)
    if size == 1:
        return None
    if widths == list(range(1, size + 1)):
        return Note.LOWER
    blanks = (row[: len(row) - len(row.lstrip(SEPARATOR + " "))].count(SEPARATOR) for row in rows)
    upper = widths == [size] * size and all(count == index for index, count in enumerate(blanks))
    return Note.UPPER if upper else None


def to_numbers(
    rows: Sequence[str], labels: Sequence[str], mark: DecimalMark, progress: Progress, *, mirror: bool = True
) -> tuple[Array, set[Note]]:
    """The matrix that `rows` spell, in full or as one triangle. `mark` applies where no cell tells."""
    widths = [width(row) for row in rows]
    triangle = _triangle(rows, widths) if mirror else None
    notes = {triangle} if triangle else set()
    mark = _decimal_mark(rows, mark)
    if mark and any("," in row for row in rows):
        notes.add(Note.DECIMAL_COMMA if mark == "," else Note.THOUSANDS)
    read = cache(partial(parse_number, decimal_mark=mark))
    values = np.zeros((len(rows), max(widths)))
    for index, row in enumerate(reporting(rows, progress)):
        label = labels[index] if labels else ""
        start = index if triangle is Note.UPPER else 0
        row = row.lstrip(SEPARATOR + " ") if start else row
        entries = _in_bulk(row, mark)
        if entries is None:
            found: list[complex] = []
            try:
                found.extend(map(read, row.split(SEPARATOR)))
            except InputError as error:
                raise at_cell(index, start + len(found), error, label) from None
            entries = np.array(found)
        if np.iscomplexobj(entries):
            values = values.astype(complex, copy=False)
        values[index, start : start + len(entries)] = entries
    if triangle:
        missing = np.tri(len(rows), k=-1, dtype=bool)
        return np.where(missing if triangle is Note.UPPER else missing.T, values.conj().T, values), notes
    if min(widths) < max(widths):
        short, full = widths.index(min(widths)), widths.index(max(widths))
        cause = tr(
            "The value is missing, or the rows are ragged: row {row} has {count} values.",
            row=full + 1,
            count=widths[full],
        )
        raise at_cell(short, widths[short], cause, labels[short] if labels else "")
    return values, notes


def read_rows(rows: Sequence[str], limit: int, progress: Progress, mark: DecimalMark = ".") -> ParsedMatrix:
    """The matrix in rows that hold nothing but all of its entries, as those of a literal do."""
    check_shape(len(rows), max(map(width, rows), default=0), limit)
    values, notes = to_numbers(rows, (), mark, progress, mirror=False)
    return ParsedMatrix(from_array(values).matrix, frozenset(notes))
