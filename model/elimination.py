"""Gaussian elimination of noise-free readings, some of which may repeat the others."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .linalg import power_of_two

REDUNDANCY = 1e-12  # a row that cancels to this share of its terms repeats the rows before it


@dataclass(frozen=True, eq=False)
class Elimination:
    """E[rows][:, columns] = LU, for the independent `rows` of E. L is e×e and U is e×n."""

    rows: Array
    columns: Array
    L: Array
    U: Array


def eliminate(E: Array, terms: Array) -> Elimination:
    """LU with complete pivoting. `terms` is the size of the terms that were summed for each entry of E.

    Those sizes are carried along, because only they tell an entry that is small from one that has
    cancelled to rounding noise.
    """
    scale = power_of_two(terms.max(axis=1))
    # The first row to state an unknown outright is its pivot, so that the value passes through unrounded.
    outright = np.flatnonzero(np.count_nonzero(terms, axis=1) == 1)
    scale[outright[np.unique(terms[outright].argmax(axis=1), return_index=True)[1]]] /= 256
    E, terms = E / scale[:, None], terms / scale[:, None]
    rows, columns = np.arange(len(E)), np.arange(E.shape[1])
    k = 0
    while k < min(E.shape):
        sizes = np.abs(E[k:, k:])
        sizes[sizes <= REDUNDANCY * terms[k:, k:]] = 0
        i, j = (k + index for index in divmod(int(sizes.argmax()), sizes.shape[1]))
        if not sizes[i - k, j - k]:
            break
        for array in (E, terms, rows):
            array[[k, i]] = array[[i, k]]
        for array in (E.T, terms.T, columns):
            array[[k, j]] = array[[j, k]]
        rest = slice(k + 1, None)
        E[rest, k] /= E[k, k]
        E[rest, rest] -= E[rest, k, None] * E[k, rest]
        through_pivot_row = np.abs(E[rest, k, None]) * terms[k, rest]
        through_multiplier = terms[rest, k, None] * np.abs(E[k, rest] / E[k, k])
        np.maximum(
            terms[rest, rest], np.maximum(through_pivot_row, through_multiplier), out=terms[rest, rest]
        )
        k += 1
    L = (np.tril(E[:k, :k], -1) + np.eye(k)) * scale[rows[:k], None]
    return Elimination(rows[:k], columns, L, np.triu(E[:k]))
