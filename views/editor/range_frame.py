"""Which values a range control shows around one entry."""

import math

from ...model.definiteness import EntryRange
from ...model.matrix import Matrix
from .cells import Cell

_NARROW = 0.04  # of what the variances allow: a smaller range is shown close up
_LARGEST = 1e303


def bounded(value: complex) -> complex:
    """Cut short of the largest floats, so that spans around it stay finite."""
    return complex(*(min(max(part, -_LARGEST), _LARGEST) for part in (value.real, value.imag)))


def largest_magnitude(matrix: Matrix, entry: Cell) -> float:
    """√(CᵢᵢCⱼⱼ), which no valid entry exceeds."""
    first, second = (abs(matrix.values.item(k, k).real) for k in entry)
    return min(math.sqrt(first) * math.sqrt(second), _LARGEST)


def frame(
    matrix: Matrix, entry: Cell, valid: EntryRange | None, old: EntryRange | None, *, known: bool
) -> EntryRange:
    """A disc that holds the entry and its `valid` range, which may not be `known` yet.

    The `old` frame of the same entry stays while it suits, so that keys step evenly.
    """
    value = bounded(matrix.values.item(*entry))
    if entry[0] == entry[1]:
        top = min(2 * max(abs(value.real), valid.low if valid else 0), _LARGEST) or 2.0
        new, slack = EntryRange(top / 2, top / 2) if value.real >= 0 else EntryRange(0.0, top), 30.0
    else:
        limit = largest_magnitude(matrix, entry)
        middle, reach = 0j, 1.1 * limit
        if valid and valid.radius < _NARROW * limit:
            middle, reach = bounded(valid.centre), 3 * valid.radius
        new, slack = EntryRange(middle, max(reach, 1.1 * abs(value - middle)) or 1.0), 3.0
    if old is None:
        return new
    offsets = value - old.centre, (bounded(valid.centre) if valid else value) - old.centre
    holds = all(max(abs(offset.real), abs(offset.imag)) <= 1.001 * old.radius for offset in offsets)
    return old if holds and (old.radius < new.radius * slack or not known) else new
