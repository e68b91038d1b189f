"""Entries that are each normal need not be jointly normal."""

import numpy as np

from ..arguments import generator, whole_number
from ..arrays import Array, Seed


def sign_flipped_pairs(count: int, rng: Seed = None) -> Array:
    """Draws of (x, s·x), with shape (count, 2), for a standard normal x and an independent random sign s.

    Both are standard normal and they are uncorrelated, but their sum is zero half the time.
    """
    x, other = generator(rng).standard_normal((whole_number(count, "count"), 2)).T
    return np.column_stack([x, np.where(other < 0, -x, x)])
