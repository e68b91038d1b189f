"""Correlation matrices with a name, to use as U or V."""

from typing import NamedTuple

import numpy as np

from ..arrays import MAX_VARIABLES, Array, numbers
from ..errors import InputError
from ..language import tr, tr_later
from ..notation import format_number


class AntennaLevel(NamedTuple):
    """A 3GPP downlink correlation level: its title (for `tr`) and the coefficient at each end."""

    title: str
    base_station: float
    terminal: float


ANTENNA_LEVELS = {
    "low": AntennaLevel(tr_later("3GPP low"), 0.0, 0.0),
    "medium": AntennaLevel(tr_later("3GPP medium"), 0.3, 0.9),
    "medium_a": AntennaLevel(tr_later("3GPP medium A"), 0.3, 0.3874),
    "high": AntennaLevel(tr_later("3GPP high"), 0.9, 0.9),
}


def _lags(size: int) -> Array:
    if not isinstance(size, int | np.integer) or not 1 <= size <= MAX_VARIABLES:
        raise InputError(tr("size must be a whole number from 1 to {most}.", most=MAX_VARIABLES), "size")
    return np.arange(size)


def _coefficient(value: complex) -> complex:
    array = numbers(value, "coefficient")
    if array.ndim or abs(array) > 1 + 1e-15:
        raise InputError(tr("The coefficient must be one number of magnitude at most 1."), "coefficient")
    return complex(array) if array.imag else float(array.real)


def _from_first_row(row: Array) -> Array:
    """The Hermitian matrix that is constant along each diagonal."""
    lags = np.arange(len(row)) - np.arange(len(row))[:, None]
    matrix: Array = np.concatenate([row[:0:-1].conj(), row])[lags + len(row) - 1]
    return matrix


def identity(size: int) -> Array:
    """No correlation."""
    return _from_first_row((_lags(size) == 0).astype(float))


def equal_correlation(size: int, coefficient: float) -> Array:
    """The same real correlation between every pair. It cannot be below −1/(size − 1)."""
    lags, value = _lags(size), _coefficient(coefficient)
    least = -1 / max(size - 1, 1)
    if value.imag or value.real < least:
        message = tr(
            "An equal correlation at size {size} must be real, from {least} to 1.",
            size=size,
            least=format_number(least),
        )
        raise InputError(message, "coefficient")
    return _from_first_row(np.where(lags == 0, 1.0, value.real))


def exponential_correlation(size: int, coefficient: complex) -> Array:
    """R[i, j] = c^(j−i) above the diagonal and its conjugate below, for real or complex |c| ≤ 1."""
    return _from_first_row(np.power(_coefficient(coefficient), _lags(size)))


def antenna_correlation(size: int, coefficient: complex) -> Array:
    """3GPP's R[i, j] = c^(((j−i)/(size−1))²) above the diagonal, and its conjugate below.

    c is the correlation of the two outermost antennas. A negative or complex c can make R indefinite.
    """
    exponents = (_lags(size) / max(size - 1, 1)) ** 2
    return _from_first_row(np.emath.power(_coefficient(coefficient), exponents))


def downlink_factors(level: str, *, transmit: int, receive: int) -> tuple[Array, Array]:
    """(U, V) = (R_rx, R_tx) for a receive × transmit channel at one of `ANTENNA_LEVELS`."""
    if level not in ANTENNA_LEVELS:
        raise InputError(tr("level must be one of {levels}.", levels=", ".join(ANTENNA_LEVELS)), "level")
    _, base_station, terminal = ANTENNA_LEVELS[level]
    return antenna_correlation(receive, terminal), antenna_correlation(transmit, base_station)
