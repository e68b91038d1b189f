"""The ways out for a matrix that is not Hermitian. None is ever taken unasked."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import MAX_VARIABLES, Array, adjoint, numbers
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


def make_hermitian(C: ArrayLike, source: Literal["upper", "lower", "average"]) -> Array:
    """C with the triangle `source` mirrored, or (C + Cᴴ)/2. Each variance becomes its real part."""
    values = square_matrix(C, "C")
    mirror = adjoint(values)
    if source == "average":
        result = np.where(values == mirror, values, values / 2 + mirror / 2)
    elif source in ("upper", "lower"):
        result = np.where(np.tri(len(values), dtype=bool) == (source == "lower"), values, mirror)
    else:
        message = tr('source must be "upper", "lower" or "average", not {value}.', value=repr(source))
        raise InputError(message, "source")
    np.fill_diagonal(result, values.diagonal().real)
    return result
