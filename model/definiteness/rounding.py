"""Whether the rounding of the typed digits could be what made a matrix indefinite."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..language import tr
from .unit_diagonal import has_unit_diagonal
from .unit_form import UnitForm, divided

_MOST_DIGITS = 13


@dataclass(frozen=True)
class Rounding:
    """The entries have `digits` decimals, or that many significant digits."""

    digits: int
    significant: bool

    @property
    def explanation(self) -> str:
        if self.significant:
            return tr("Rounding to {count} significant digits could explain this.", count=self.digits)
        if self.digits == 0:
            return tr("Rounding to whole numbers could explain this.")
        if self.digits == 1:
            return tr("Rounding to one decimal could explain this.")
        return tr("Rounding to {count} decimals could explain this.", count=self.digits)


def likely_rounding(C: Array, unit: UnitForm) -> Rounding | None:
    """The rounding that the indefinite C shows, if errors of that size could have broken a valid matrix."""
    if unit.signs.min() < 0 or not (typed := _typed_digits(C, unit.epsilon)):
        return None
    rounding, steps = typed
    errors = divided(steps / 2, unit.scale)  # the largest error of each entry of the unit form
    if has_unit_diagonal(C):
        np.fill_diagonal(errors, 0)
    return rounding if _within_reach(unit, errors) else None


def _typed_digits(C: Array, epsilon: float) -> tuple[Rounding, Array] | None:
    """How C was written, and each entry's last place. None for full precision, and for one-digit examples."""
    parts = np.abs(np.stack([C.real, C.imag]) if np.iscomplexobj(C) else C[None]).astype(float)
    present = parts > 1e-290
    exponents = np.floor(np.log10(parts, where=present, out=np.zeros_like(parts)) + 2 * epsilon)
    mantissas, powers = (parts / 10.0**exponents)[present], exponents[present]
    if not len(powers):
        return None

    def fits(places: Array | int, count: int) -> bool:
        scaled = mantissas[:count] * 10.0 ** np.minimum(places, 17)
        return bool((np.abs(scaled - np.rint(scaled)) <= 4 * epsilon * scaled).all())

    # A few entries rule out most guesses, so all of them are read about once.
    counts = min(1000, len(powers)), len(powers)
    most = min(_MOST_DIGITS, int(-math.log10(epsilon)))
    digits = next((d for d in range(1, most + 1) if all(fits(d - 1, count) for count in counts)), 0)
    if digits < 2:
        return None
    finest = digits - 1 - int(powers.min())
    choices = range(finest - digits + 1, finest + 1)
    decimals = next((d for d in choices if all(fits(powers[:k] + d, k) for k in counts)), finest)
    # Both readings fit. The true one leaves fewer trailing zeros to chance.
    telling = np.abs(mantissas - 1) > 4 * epsilon  # a unit diagonal fits any reading
    if decimals >= 0 and (powers[telling] + decimals).mean() <= digits - 1:
        return Rounding(decimals, False), np.full(C.shape, math.sqrt(len(parts)) * 10.0**-decimals)
    steps = np.where(present, 10.0 ** (exponents - digits + 1), 0)
    return Rounding(digits, True), np.hypot.reduce(steps)


def _within_reach(unit: UnitForm, errors: Array) -> bool:
    """Whether errors up to ±`errors` would plausibly, not just conceivably, give the lowest eigenvalue."""
    vectors, values = unit.eigenvectors, unit.eigenvalues
    lowest, deficit = vectors[:, 0], -values[0]
    if deficit > np.abs(lowest) @ errors @ np.abs(lowest):  # not even if all the errors conspire
        return False
    # Independent errors of deviation σ spread m eigenvalues near zero over about ±2σ√m.
    variances = errors**2 / 3
    near = values < max(4 * math.sqrt(variances.sum(axis=1).max()), 0)
    presence = (np.abs(vectors[:, near]) ** 2).mean(axis=1)
    share = np.abs(lowest) ** 2
    deviation = math.sqrt(max(presence @ variances @ presence, share @ variances @ share))
    if deficit <= deviation * (2 * math.sqrt(near.sum()) + 3):
        return True
    # Equal entries were rounded alike, so their errors add up.
    _, groups = np.unique(np.abs(unit.values).round(12), return_inverse=True)
    effects = (np.outer(lowest.conj(), lowest) * np.sign(unit.values)).real * errors
    return bool(deficit <= math.sqrt(3) * np.linalg.norm(np.bincount(groups.ravel(), effects.ravel())))
