"""Repairs: the nearest definite matrix, or the change of one entry."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, adjoint, rounded
from ..errors import InputError
from ..language import tr
from ..linalg import read_only
from ..matrix import Matrix
from ..notation import format_number
from ..progress import Progress, no_progress
from .arguments import check_decimals, lock_mask
from .diagnosis import Diagnosis, diagnose
from .nearest import candidates
from .result import Repair
from .suspects import Suspect
from .unit_form import UnitForm
from .wording import describe_range, entry_name, variable_name

_EXTRA_TRIES = 5  # for a result that survives printing, once there is one that does not


def _is_definite(values: Array) -> bool:
    return bool(np.isfinite(values).all()) and UnitForm(values).verdict == "definite"


def _check_repairable(diagnosis: Diagnosis) -> None:
    if diagnosis.verdict == "not_hermitian":
        message = tr("{reason} Mirror one triangle, or average the two, first.", reason=diagnosis.explanation)
        raise InputError(message, "C")
    variances = diagnosis.matrix.diagonal().real
    if variances.min() <= 0:
        message = tr(
            "The variance of variable {name} is {value}. A repair keeps variances, which must be positive.",
            name=variable_name(diagnosis.labels, int(variances.argmin())),
            value=format_number(variances.min()),
        )
        raise InputError(message, "C")


def repair(
    C: ArrayLike | Matrix | Diagnosis,
    keep: ArrayLike | None = None,
    decimals: int | None = None,
    progress: Progress = no_progress,
) -> Repair:
    """The definite matrix whose correlations are nearest to those of C, in the Frobenius norm.

    The variances, and the entries where the mask `keep` is true, stay bit for bit. With `decimals`, all other
    entries are rounded and the rounded matrix is definite. A definite C changes only by that rounding.
    """
    diagnosis = diagnose(C)
    original = diagnosis.matrix
    fixed = lock_mask(keep, len(original), diagnosis.labels) | np.eye(len(original), dtype=bool)
    check_decimals(decimals)
    _check_repairable(diagnosis)
    found, tries_left = None, _EXTRA_TRIES
    for candidate in candidates(diagnosis, fixed, decimals, progress):
        matrix = np.where(fixed, original, _rounded_alike(candidate, decimals))
        if _is_definite(matrix):
            if _survives_printing(matrix, decimals):
                found = matrix
                break
            found = matrix if found is None else found
        tries_left -= found is not None
        if not tries_left:
            break
    if found is not None:
        progress(1.0)
        return Repair(read_only(found), original, diagnosis.labels)
    if decimals is None:
        raise InputError(tr("No definite matrix was found at the precision of this number type."), "C")
    raise InputError(tr("No definite matrix was found with so few decimals. Ask for more."), "decimals")


def _rounded_alike(values: Array, decimals: int | None) -> Array:
    """Rounded from one triangle: an entry and its mirror that differ in the last bit could otherwise part."""
    return values if decimals is None else rounded(np.triu(values) + adjoint(np.triu(values, 1)), decimals)


def _survives_printing(matrix: Array, decimals: int | None) -> bool:
    """Whether it stays definite when its fixed entries are rounded too, unless a variance rounds to 0."""
    printed = rounded(matrix, decimals)
    return bool((printed == matrix).all() or not printed.diagonal().all() or _is_definite(printed))


def repair_entry(
    C: ArrayLike | Matrix | Diagnosis,
    entry: tuple[int, int] | None = None,
    keep: ArrayLike | None = None,
    decimals: int | None = None,
) -> Repair:
    """C made definite by changing `entry` and its mirror alone; by default the first suspect that will do.

    The new value is the suspect's suggestion, with `decimals` if given. A definite C comes back unchanged.
    """
    diagnosis = diagnose(C)
    original, labels = diagnosis.matrix, diagnosis.labels
    locked = lock_mask(keep, len(original), labels)
    check_decimals(decimals)
    valid = None if entry is None else diagnosis.entry_range(*entry)
    if diagnosis.verdict == "definite":
        return Repair(original, original, labels)
    if entry is None:
        suspects = diagnosis.suspects
        for index in np.flatnonzero(~locked[suspects.rows, suspects.columns])[:100].tolist():
            if mended := _mended(diagnosis, suspects[index], decimals):
                return mended
        if len(suspects):
            raise InputError(tr("No single entry can mend this matrix with these locks and decimals."), "C")
        raise InputError(tr("No single entry can mend this matrix."), "C")
    name = entry_name(labels, *entry)
    if locked[*entry]:
        raise InputError(tr("Entry {entry} is locked.", entry=name), "keep")
    if valid is None:
        raise InputError(tr("Entry {entry} cannot mend this matrix alone.", entry=name), "entry")
    if mended := _mended(diagnosis, Suspect(*entry, original.item(*entry), valid), decimals):
        return mended
    message = tr(
        "Entry {entry} must lie {range}, which takes more digits.", entry=name, range=describe_range(valid)
    )
    raise InputError(message, "decimals")


def _mended(diagnosis: Diagnosis, suspect: Suspect, decimals: int | None) -> Repair | None:
    """The first value that survives rounding, on the way from the suggestion to the depth of the range."""
    valid, suggestion = suspect.range, suspect.suggestion
    step = 0.0 if decimals is None else 10.0**-decimals
    deepest = 2 * suggestion + step if valid.is_variance else valid.centre
    for depth in 0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1:
        value = suggestion + depth * (deepest - suggestion) if depth else suggestion
        value = rounded(np.array([value]), decimals).item()
        if value in valid:
            matrix = diagnosis.matrix.copy()
            with np.errstate(over="ignore"):
                matrix[suspect.column, suspect.row] = value.conjugate()
                matrix[suspect.row, suspect.column] = value
            if _is_definite(matrix):
                return Repair(read_only(matrix), diagnosis.matrix, diagnosis.labels)
    return None
