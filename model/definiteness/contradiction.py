"""Why a matrix is indefinite: a combination with negative variance, and a few variables that clash."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, adjoint
from ..linalg import read_only
from .unit_form import UnitForm, block, factorises, shifted

_FEW = 64  # sets up to this size are grown, and checked, one variable at a time
_STARTS = 3


@dataclass(frozen=True, eq=False)
class Combination:
    """wᴴx, whose variance wᴴCw is `variance`. The leading variable has weight 1.

    `shares` sums to 1 and says how much each variable takes part, whatever its units.
    """

    weights: Array
    shares: Array
    variance: float


def weakest_combination(unit: UnitForm) -> Combination:
    """The combination along the lowest eigenvector of the unit form."""
    vector = unit.eigenvectors[:, 0]
    lowest = float(unit.eigenvalues[0]) if unit.verdict != "semidefinite" else 0.0
    shares = np.abs(vector) ** 2
    lead = int(shares.round(12).argmax())  # the first among equals
    scale = unit.scale.item(lead)
    with np.errstate(over="ignore"):
        weights = vector / vector[lead] * (scale / unit.scale).clip(max=1e308)
    weights[lead] = 1
    return Combination(read_only(weights), read_only(shares), lowest / shares.item(lead) * scale * scale)


def obvious_contradiction(unit: UnitForm) -> tuple[int, ...]:
    """A variable with a negative variance, or two with a correlation beyond 1, or else nothing."""
    if unit.signs.min() < 0:
        return (int(unit.signs.argmin()),)
    return unit.worst_pair if unit.part(unit.worst_pair).verdict == "indefinite" else ()


def contradiction(unit: UnitForm) -> tuple[int, ...]:
    """Variables of an indefinite matrix that are indefinite by themselves, and are not without any one."""
    if obvious := obvious_contradiction(unit):
        return obvious
    order = np.argsort(-np.abs(unit.eigenvectors[:, 0]), kind="stable")
    # The shift keeps variables that merely repeat each other from passing for a contradiction.
    shift = max(unit.tolerance, min(1e-9, -unit.eigenvalues[0] / 2))
    found: list[list[int]] = []
    for start in order[:_STARTS]:
        if len(members := _grown(unit.values, start, shift)):
            found.append(_irreducible(unit, members, shift))
            if len(found[-1]) == 3:  # no pair contradicts, so nothing is smaller
                break
    smallest = min(found, key=len) if found else _irreducible(unit, _prefix(unit.values, order, shift), shift)
    return tuple(sorted(smallest))


def _grown(H: Array, start: int, shift: float) -> Array:
    """Regress `start` on its best predictors, until some variable is left with a negative variance.

    That variable comes last. The result is empty if a few steps do not get there.
    """
    residual = H.diagonal().real + shift  # each variance, given the chosen variables
    link = H[:, start].copy()  # each covariance with `start`, given them
    factor = np.zeros((min(_FEW, len(H)), len(H)), H.dtype)
    chosen: list[int] = []
    for step in range(len(factor) - 1):
        gain = np.abs(link) ** 2 / residual
        gain[[start, *chosen]] = -1
        pivot = int(gain.argmax())
        column = (H[:, pivot] - factor[:step, pivot].conj() @ factor[:step]) / np.sqrt(residual[pivot])
        factor[step] = column
        chosen.append(pivot)
        link -= column * column[start].conj()
        residual -= np.abs(column) ** 2
        residual[pivot] = np.inf
        if residual.min() <= 0:
            return np.array([*chosen, residual.argmin()])
    return np.empty(0, int)


def _prefix(H: Array, order: Array, shift: float) -> Array:
    """The fewest leading variables of `order` that are indefinite."""
    size = bisect_left(range(len(H)), True, 1, key=lambda k: not factorises(block(H, order[:k]), shift))
    return order[:size]


def _irreducible(unit: UnitForm, members: Array, shift: float) -> list[int]:
    """Drop what can be dropped from `members`, which are valid without the last one."""
    pruned = members[_needed(shifted(block(unit.values, members), shift))]
    kept: list[int] = (pruned if unit.part(pruned).verdict == "indefinite" else members).tolist()
    if 3 < len(kept) <= _FEW:  # the last word is the verdict's own, with no shift
        for member in kept[:]:
            rest = [k for k in kept if k != member]
            if unit.part(rest).verdict == "indefinite":
                kept = rest
    return kept


def _needed(H: Array) -> Array:
    """Backward elimination: the places that stay, where H is definite without its last variable.

    With Ω = H⁻¹, H stays indefinite without variable i exactly when Ωᵢᵢ > 0, and dropping i is one step of
    Cholesky on Ω. The steps are applied in batches, as one matrix product.
    """
    places = np.arange(len(H))
    try:
        inverse = np.linalg.inv(H)
    except np.linalg.LinAlgError:
        return places
    while inverse[-1, -1].real < 0:
        diagonal, link = inverse.diagonal().real.copy(), inverse[:, -1].copy()
        batch = np.zeros((len(places), _FEW), H.dtype)
        stays = np.ones(len(places), bool)
        for step in range(_FEW):
            spare = np.flatnonzero(stays & (diagonal > 0))
            if not len(spare):
                return places[stays]
            drop = spare[(np.abs(link[spare]) ** 2 / diagonal[spare]).argmin()]  # the one missed least
            column = (inverse[:, drop] - batch[:, :step] @ batch[drop, :step].conj()) / np.sqrt(
                diagonal[drop]
            )
            batch[:, step], stays[drop] = column, False
            diagonal -= np.abs(column) ** 2
            link -= column * column[-1].conj()
        places, batch = places[stays], batch[stays]
        inverse = inverse[stays][:, stays] - batch @ adjoint(batch)
    return places
