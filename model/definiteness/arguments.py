"""The checks on a matrix argument, on a mask of locks and on a number of decimals."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, check_variables, numbers
from ..errors import InputError
from ..language import tr

MAX_DECIMALS = 15


def square_matrix(C: ArrayLike, name: str) -> Array:
    """C as a finite n×n array in its own precision. A single number is 1×1."""
    values = numbers(C, name, keep_precision=True)
    if values.size == 1 and values.ndim < 2:
        return values.reshape(1, 1)
    if values.ndim != 2 or values.shape[0] != values.shape[1] or values.size == 0:
        message = tr("{name} must be a square matrix, not of shape {shape}.", name=name, shape=values.shape)
        raise InputError(message, name)
    check_variables(len(values), name)
    _require_order(_names(C, "index"), _names(C, "columns"), name)
    return values


def _names(table: object, axis: str) -> tuple[str, ...]:
    """The labels along one axis of a pandas table; none for anything else."""
    return tuple(map(str, getattr(table, axis, ()))) if hasattr(table, "columns") else ()


def _require_order(labels: tuple[str, ...], others: tuple[str, ...], name: str) -> None:
    """Entries are matched by position, so a name that stands in two places would pair the wrong ones."""
    known = set(others)
    for place, (label, other) in enumerate(zip(labels, others, strict=False)):
        if label != other and label in known:
            message = tr(
                "The labels of {name} are out of order: “{label}” stands in places {first} and {second}.",
                name=name,
                label=label,
                first=place + 1,
                second=others.index(label) + 1,
            )
            raise InputError(message, name)


def check_decimals(decimals: int | None) -> None:
    if decimals is not None and not (
        isinstance(decimals, int | np.integer) and 0 <= decimals <= MAX_DECIMALS
    ):
        message = tr("decimals must be a whole number from 0 to {most}.", most=MAX_DECIMALS)
        raise InputError(message, "decimals")


def lock_mask(keep: ArrayLike | None, size: int, labels: tuple[str, ...] = ()) -> Array:
    """`keep` as a symmetric boolean mask: an entry's lock holds its mirror too."""
    if keep is None:
        return np.zeros((size, size), bool)
    mask = numbers(keep, "keep")
    if mask.shape != (size, size):
        message = tr(
            "keep must be a {size}×{size} mask, like the matrix, not of shape {shape}.",
            size=size,
            shape=mask.shape,
        )
        raise InputError(message, "keep")
    if not ((mask == 0) | (mask == 1)).all():
        raise InputError(tr("keep must hold only 1 (locked) and 0 (free), or True and False."), "keep")
    rows, columns = _names(keep, "index"), _names(keep, "columns")
    for first, second in (rows, columns), (rows, labels), (columns, labels):
        _require_order(first, second, "keep")
    return np.asarray((mask == 1) | (mask == 1).T)
