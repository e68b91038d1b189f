"""What the definiteness workspace shows for its inputs."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Array, rounded
from ..definiteness import Diagnosis, Repair, diagnose, make_hermitian, repair, repair_entry
from ..definiteness.contradiction import Combination
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from ..progress import Progress, no_progress
from .checks import diagnosis_of
from .definiteness import DefinitenessScene

_Triangle = Literal["upper", "lower"]
_TRIANGLES: tuple[_Triangle, ...] = "upper", "lower"


@dataclass(frozen=True, eq=False)
class Findings:
    """A diagnosis with every answer worked out.

    `faults` is n×n: True at the entries that disagree with their mirrors, or else at the suspects.
    `combination` is that of the contradicting variables alone, if there are any.
    `sound` is the triangle whose mirror image is a valid covariance, if the other's is not.
    """

    diagnosis: Diagnosis
    faults: Array
    combination: Combination | None = None
    sound: _Triangle | None = None


def find(matrix: Matrix, progress: Progress = no_progress) -> Findings:
    diagnosis = diagnosis_of(matrix).complete(progress)
    if diagnosis.verdict != "not_hermitian":
        return Findings(diagnosis, diagnosis.suspects.mask, diagnosis.short_combination)
    faults, (rows, columns) = np.zeros(matrix.shape, bool), diagnosis.disagreements.T
    faults[rows, columns] = faults[columns, rows] = True
    return Findings(diagnosis, faults, sound=_sound_triangle(diagnosis))


def _sound_triangle(diagnosis: Diagnosis) -> _Triangle | None:
    values = diagnosis.matrix
    if not (np.triu(values, 1).any() and np.tril(values, -1).any()):
        return None  # zeros would be valid, but they only stand for a triangle that was left out
    upper, lower = (diagnose(make_hermitian(diagnosis, side)).is_valid for side in _TRIANGLES)
    return None if upper == lower else _TRIANGLES[lower]


@dataclass(frozen=True, eq=False)
class Proposal:
    """A repair to preview: the new `matrix`, what moved, and the place of the largest move."""

    matrix: Matrix
    diagnosis: Diagnosis
    repair: Repair
    count: int
    largest: tuple[int, int] | None


def entry_to_mend(part: DefinitenessScene, diagnosis: Diagnosis, locked: Array) -> tuple[int, int] | None:
    """The selected entry if it is free and can mend the matrix alone; else the first such suspect."""
    suspects, entry = diagnosis.suspects, part.selected
    if not len(suspects):
        return None
    if entry and not locked[entry] and diagnosis.entry_range(*entry):
        return entry
    for start in range(0, len(suspects), 1000):  # there may be millions, and the first is usually free
        places = suspects.rows[start : start + 1000], suspects.columns[start : start + 1000]
        if len(free := np.flatnonzero(~locked[places])):
            return places[0].item(free[0]), places[1].item(free[0])
    return None


def propose(
    part: DefinitenessScene, entry: tuple[int, int] | None, progress: Progress = no_progress
) -> Proposal:
    """The part's remedy, under its locks and decimals. `entry` is the one to change, if only one may."""
    before, keep = diagnosis_of(part.matrix), part.lock_mask()
    match part.remedy:
        case "upper" | "lower" | "average":
            values = make_hermitian(before, part.remedy, keep)
        case "entry":
            values = repair_entry(before, entry, keep, part.decimals).matrix
            if part.decimals is not None:  # the other entries are rounded too
                values = repair(values, keep, part.decimals, progress).matrix
        case _:
            values = repair(before, keep, part.decimals, progress).matrix
    progress(1.0)
    matrix, moved = part.matrix.with_values(values), Repair(values, before.matrix, before.labels)
    after = diagnosis_of(matrix)  # kept, so that applying the repair does not start again
    _ = after.eigenvalues, moved.distance  # worked out on demand, which must not be on the GUI thread
    if part.remedy in ("entry", "nearest"):
        largest = next(iter(moved.largest_changes(1)), None)
    else:
        row, column = divmod(int(np.abs(moved.change / 2).argmax()), part.size)
        largest = (row, column) if moved.changed[row, column] else None
    return Proposal(matrix, after, moved, moved.changed_count, largest)


def printable(part: DefinitenessScene) -> tuple[Matrix, int | None]:
    """The matrix to hand on, and the decimals to write it with: None if some entry must keep more.

    Variances and locked entries keep all their digits. A rounding that would spoil the matrix is refused.
    """
    if part.decimals is None:
        return part.matrix, None
    values = part.matrix.values
    short = rounded(values, part.decimals)
    matrix = part.matrix.with_values(
        np.where(part.lock_mask() | np.eye(part.size, dtype=bool), values, short)
    )
    before, after = diagnosis_of(part.matrix), diagnosis_of(matrix)
    if before.is_valid and after.verdict not in ("definite", before.verdict):
        raise InputError(tr("Nothing was copied: plain rounding would spoil this matrix."), "decimals")
    return matrix, part.decimals if np.array_equal(matrix.values, short) else None
