"""The two powers in the SNR, tr AΣ₁Aᴴ / tr Σ₂, in decibels, which no input can overflow.

They need no factor of a covariance, so a control can ask for them at any size, and of an invalid matrix too.
A power that is not positive is −∞.
"""

import math

import numpy as np

from .arrays import Array
from .definiteness.unit_form import divided
from .linalg import EPS, power_of_two


def noise_db(C: Array) -> float:
    """10 log₁₀ tr C."""
    variances, unit = _in_units(C.diagonal().real)
    return _decibels(float(variances.sum())) + _decibels(unit)


def signal_db(A: Array, C: Array | None = None) -> float:
    """10 log₁₀ tr ACAᴴ, for an m×n A and an n×n C. None stands for C = I."""
    if C is None:
        rows, unit = _in_units(A)
        return _decibels(float(np.vdot(rows, rows).real)) + 2 * _decibels(unit)
    deviations = np.sqrt(np.abs(C.diagonal().real), dtype=float)
    correlations = divided(C, np.where(deviations > 0, deviations, 1))
    shares, largest = _in_units(deviations)
    rows, unit = _in_units(A * shares)
    power = np.vdot(rows, rows @ correlations).real
    if power <= 2 * EPS * np.vdot(abs(rows), abs(rows) @ abs(correlations)):
        return -math.inf  # A reads only what C fixes, but for rounding
    return _decibels(power) + 2 * (_decibels(unit) + _decibels(largest))


def _in_units(values: Array) -> tuple[Array, float]:
    """(values / unit, unit), with a power of two near the largest value."""
    parts = np.abs([values.real, values.imag], dtype=float)  # a magnitude could overflow
    unit = power_of_two(parts.max(initial=0))
    return values / unit, float(unit)


def _decibels(power: float) -> float:
    return 10 * math.log10(power) if power > 0 else -math.inf
