"""Names of rows and columns: telling them from numbers, matching them, and keeping them plain text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError
from ..language import tr
from .number import excerpt, is_entry

_R_POSITION = re.compile(r"\[(?:\d+,|,\d+)\]")


def counts_up(names: Sequence[str]) -> bool:
    """Whether `names` are rising whole numbers, such as positions or years."""
    whole = all(name.isdecimal() and len(name) < 19 for name in names)
    return bool(names) and whole and all(int(a) < int(b) for a, b in pairwise(names))


def are_positions(names: Sequence[str]) -> bool:
    """Whether `names` are what pandas and R print for rows or columns that have none."""
    return all(name == str(index) or _R_POSITION.fullmatch(name) for index, name in enumerate(names))


def _needs_guard(label: str) -> bool:
    label = label.lstrip("'")
    return label.lstrip()[:1] in "=+-@＝＋－＠" or is_entry(label)


def guarded(labels: Sequence[str], *, square: bool, formulas: bool = False) -> list[str]:
    """`labels`, with an apostrophe before any that would read back as a number or run as a formula."""
    if square and counts_up(labels) and not are_positions(labels):
        return list(labels)  # a header of years is recognised as it is
    return [
        "'" + label if _needs_guard(label) and (formulas or label[:1] == "'" or is_entry(label)) else label
        for label in labels
    ]


def unguarded(labels: Sequence[str]) -> tuple[str, ...]:
    """The inverse of `guarded`."""
    return tuple(label[1:] if label[:1] == "'" and _needs_guard(label) else label for label in labels)


def _keys(names: Sequence[str]) -> list[str]:
    # R turns “wind speed” into “wind.speed” in the header alone.
    return [re.sub(r"[\W_]", "", name).casefold() or name for name in names]


def column_order(rows: Sequence[str], columns: Sequence[str]) -> list[int] | None:
    """Where each row's name stands among the columns of a square table; None if nothing has to move."""
    if sorted(rows) != sorted(columns):
        row_keys, column_keys = _keys(rows), _keys(columns)
    else:
        row_keys, column_keys = list(rows), list(columns)
    place = {key: index for index, key in enumerate(column_keys)}
    moved = [k for k, key in enumerate(row_keys) if key in place and column_keys[k] != key]
    if not moved:
        return None
    if len(place) == len(columns) and set(row_keys) == set(place):
        return [place[key] for key in row_keys]
    raise disagreement(rows[moved[0]], moved[0], place[row_keys[moved[0]]])


def disagreement(label: str, row: int, column: int) -> InputError:
    return InputError(
        tr(
            "The labels disagree: “{label}” names row {row} but column {column}.",
            label=excerpt(label),
            row=row + 1,
            column=column + 1,
        )
    )
