"""Checks of the vectors, counts and seeds that the distributions take."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Field, Seed, in_field, numbers
from .errors import InputError
from .language import tr


def vector(values: ArrayLike, size: int, field: Field, name: str) -> Array:
    """One vector, with shape (size,). A number or a single column will do."""
    array = numbers(values, name)
    if array.size != size or array.shape not in ((), (size,), (size, 1)):
        message = tr(
            "{name} must have shape ({size},), not {shape}.", name=name, size=size, shape=array.shape
        )
        raise InputError(message, name)
    return in_field(array.reshape(size), field, name)


def vectors(values: ArrayLike, size: int, field: Field, name: str) -> Array:
    """Any number of vectors, with shape (..., size). Where size is 1, that axis may be left out."""
    array = numbers(values, name)
    if array.shape[-1:] != (size,):
        if size > 1:
            message = tr(
                "{name} must have shape ({size},) or (..., {size}), not {shape}.",
                name=name,
                size=size,
                shape=array.shape,
            )
            raise InputError(message, name)
        array = array[..., None]
    return in_field(array, field, name)


def whole_number(value: int, name: str, least: int = 0) -> int:
    if not isinstance(value, int | np.integer) or value < least:
        message = tr(
            "{name} must be a whole number, at least {least}, not {value}.",
            name=name,
            least=least,
            value=repr(value),
        )
        raise InputError(message, name)
    return int(value)


def generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        message = tr("rng must be a seed, a NumPy Generator or None, not {value}.", value=repr(rng))
        raise InputError(message, "rng") from None
