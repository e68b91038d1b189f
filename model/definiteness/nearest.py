"""The nearest correlation matrix above a floor, scaled back to the original variances."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from ..arrays import Array
from ..progress import Progress, between
from .diagnosis import Diagnosis
from .locks import LockConflict, room_under_locks
from .newton import NoSolution, nearest_semidefinite
from .unit_form import UnitForm, block

_FLOOR = 1e-8  # under the unit form's eigenvalues: safe to factorise, yet far below any data's accuracy
_WILDEST = 1e3  # a larger "correlation" pulls as one of this size does; Newton's method stalls beyond it


def candidates(
    diagnosis: Diagnosis, fixed: Array, decimals: int | None, progress: Progress
) -> Iterator[Array]:
    """Matrices ever further inside the definite ones, the nearest first. `fixed` entries nearly stay.

    Rounding can break a matrix again, and not monotonically in the floor, so the caller tries each in turn.
    """
    original, unit = diagnosis.matrix, diagnosis.unit_form
    progress(0.0)
    if diagnosis.verdict == "definite":
        yield original
    remaining = 0.05 if decimals is None else 0.5  # the share of the progress that each attempt leaves over
    target = unit.values / np.maximum(np.abs(unit.values) / _WILDEST, 1)
    locked = np.flatnonzero(fixed.sum(axis=1) > 1)
    dual = None
    for attempt, floor in enumerate(_floors(unit, room_under_locks(diagnosis, fixed), decimals)):
        tolerance = max(floor.min() / 10, 1e-15 * unit.size)
        advance = between(progress, 1 - remaining**attempt, 1 - remaining ** (attempt + 1))
        G = target - np.diag(floor)
        try:
            # Only the variables with locks can conflict. If they are few, finding out is far cheaper alone.
            if attempt == 0 and 0 < 2 * len(locked) <= unit.size:
                among_locked = block(G, locked), block(fixed, locked)
                nearest_semidefinite(*among_locked, tolerance, None, between(progress, 0, 0))
            nearest, dual = nearest_semidefinite(G, fixed, tolerance, dual, advance)
        except NoSolution as failure:
            if attempt > 0 or not len(locked):
                return
            strain = failure.strain if len(failure.strain) == len(locked) else failure.strain[locked]
            concerned = locked[strain >= 1e-3 * strain.max()].tolist()
            raise LockConflict(concerned, diagnosis.labels, proven=failure.proven) from None
        # An entry that only the solver's own noise has moved keeps its bits.
        untouched = np.abs(nearest - unit.values) <= min(1e-12, tolerance / unit.size)
        with np.errstate(over="ignore"):
            restored = (nearest * np.outer(unit.scale, unit.scale)).astype(original.dtype)
        yield np.where(untouched, original, restored)


def _floors(unit: UnitForm, room: Array, decimals: int | None) -> Iterator[Array]:
    """Rising diagonals F for the condition H ⪰ F, each within the `room` that the locks leave.

    Rounding errors are equal in C's units, so in the unit form a small variance needs a higher floor.
    """
    largest = min(unit.size, float(np.linalg.norm(unit.values)))  # bounds the result's largest eigenvalue
    floor = np.minimum(max(_FLOOR, 2 * unit.relative_tolerance * largest), room / 2)
    ceiling = np.where(room < 1, 0.9 * room, 0.99)
    # Rounding moves the eigenvalues of C by a fraction of step·√n; start below that.
    step = 0.0 if decimals is None else 10.0**-decimals
    with np.errstate(over="ignore"):
        expected = step * math.sqrt(unit.size) / 8 / unit.scale / unit.scale
    for attempt in count():
        yield floor
        if (floor >= ceiling).all():
            return
        growth = 1.5 if attempt < 10 else 8
        floor = np.minimum(np.maximum(floor * growth, expected), ceiling)
