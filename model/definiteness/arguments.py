"""The checks on a matrix argument and on a mask of locks."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import MAX_VARIABLES, Array, numbers
from ..errors import InputError
from ..language import tr


def square_matrix(C: ArrayLike, name: str) -> Array:
    """C as a finite n×n array in its own precision. A single number is 1×1."""
    values = numbers(C, name, keep_precision=True)
    if values.size == 1 and values.ndim < 2:
        return values.reshape(1, 1)
    if values.ndim != 2 or values.shape[0] != values.shape[1] or values.size == 0:
        message = tr("{name} must be a square matrix, not of shape {shape}.", name=name, shape=values.shape)
        raise InputError(message, name)
    if len(values) > MAX_VARIABLES:
        message = tr(
            "{name} has {count} variables; the limit is {limit}.",
            name=name,
            count=len(values),
            limit=MAX_VARIABLES,
        )
        raise InputError(message, name)
    return values


def lock_mask(keep: ArrayLike | None, size: int) -> Array:
    """`keep` as a symmetric boolean mask: an entry's lock holds its mirror too."""
    if keep is None:
        return np.zeros((size, size), bool)
    mask = numbers(keep, "keep")
    if mask.shape != (size, size):
        message = tr(
            "The mask must be {size}×{size} like the matrix, not of shape {shape}.",
            size=size,
            shape=mask.shape,
        )
        raise InputError(message, "keep")
    if not ((mask == 0) | (mask == 1)).all():
        raise InputError(tr("The mask must hold only 1 (keep) and 0 (free), or True and False."), "keep")
    return np.asarray((mask == 1) | (mask == 1).T)
