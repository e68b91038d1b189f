"""The ways out for a matrix that is not Hermitian. None is ever taken unasked."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, adjoint
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from .arguments import lock_mask
from .diagnosis import Diagnosis, diagnose
from .wording import entry_name


def make_hermitian(
    C: ArrayLike | Matrix | Diagnosis,
    source: Literal["upper", "lower", "average"],
    keep: ArrayLike | None = None,
) -> Array:
    """C with the triangle `source` mirrored, or (C + Cᴴ)/2. Each variance becomes its real part.

    It is an error if that would move an entry that the mask `keep` locks.
    """
    diagnosis = diagnose(C)
    values, labels = diagnosis.matrix, diagnosis.labels
    mirror = adjoint(values)
    if source == "average":
        result = np.where(values == mirror, values, values / 2 + mirror / 2)
    elif source in ("upper", "lower"):
        result = np.where(np.tri(len(values), dtype=bool) == (source == "lower"), values, mirror)
    else:
        message = tr('source must be "upper", "lower" or "average", not {value}.', value=repr(source))
        raise InputError(message, "source")
    np.fill_diagonal(result, values.diagonal().real)
    if len(moved := np.argwhere(lock_mask(keep, len(values), labels) & (result != values))):
        message = tr(
            "Entry {entry} is locked, but disagrees with its mirror.", entry=entry_name(labels, *moved[0])
        )
        raise InputError(message, "keep")
    return result
