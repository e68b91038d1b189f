"""How far each entry can go, the others held, while the matrix is definite."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, adjoint
from .unit_form import UnitForm, block, divided

_WILD = 100  # a "correlation" this large costs the eigenvectors too many digits


@dataclass(frozen=True)
class EntryRange:
    """The open interval or disc |value − centre| < radius; for a variance, the half-line above `centre`."""

    centre: complex  # a float where the matrix is real
    radius: float  # infinite for a variance

    @property
    def is_variance(self) -> bool:
        return math.isinf(self.radius)

    @property
    def low(self) -> float:
        """The least real part."""
        return self.centre.real if self.is_variance else self.centre.real - self.radius

    @property
    def high(self) -> float:
        """The greatest real part."""
        return self.centre.real + self.radius

    def __contains__(self, value: complex) -> bool:
        if self.is_variance:
            return not value.imag and value.real > self.low
        return abs(value / 4 - self.centre / 4) < self.radius / 4  # quarters cannot overflow


@dataclass(frozen=True, eq=False)
class Ranges:
    """n×n `centre` and `radius`, NaN where there is no range.

    `volume` is proportional to the determinant that an off-diagonal entry at its centre would give.
    """

    centre: Array
    radius: Array
    volume: Array

    def at(self, row: int, column: int) -> EntryRange | None:
        centre, radius = self.centre.item(row, column), self.radius.item(row, column)
        return None if math.isnan(radius) else EntryRange(centre.real if row == column else centre, radius)


def all_ranges(C: Array, unit: UnitForm) -> Ranges:
    """Every entry's range, from one eigendecomposition."""
    if not unit.is_hermitian:
        places = np.argwhere(np.triu(unit.disagreement()))
        return _only(C, unit, places.tolist() if len(places) == 1 else [])
    if unit.size == 1 or unit.signs.min() <= 0:
        variable = int(unit.signs.argmin())
        return _only(C, unit, [(variable, variable)])
    if unit.verdict == "indefinite" and abs(unit.values[unit.worst_pair]) > _WILD:
        row, column = unit.worst_pair
        return _only(C, unit, [(row, column), (row, row), (column, column)])
    vectors, values = unit.eigenvectors, unit.eigenvalues
    if values[1] <= unit.tolerance:  # one entry and its mirror can lift only one eigenvalue
        return _only(C, unit, [])
    return _from_eigenpairs(unit, values, vectors)


def _from_eigenpairs(unit: UnitForm, values: Array, vectors: Array) -> Ranges:
    """centre = Hᵢⱼ + Ωᵢⱼ/D and radius = √(ΩᵢᵢΩⱼⱼ)/|D|, where Ω = H⁻¹ and D = ΩᵢᵢΩⱼⱼ − |Ωᵢⱼ|².

    With the lowest eigenpair (λ, v) split off, Ω = vvᴴ/λ + B. The terms of D in 1/λ² cancel on paper, so λΩ
    and λD keep their digits as λ passes through zero: one formula serves on the edge and both its sides.
    """
    lowest, v = values[0], vectors[:, 0]
    half = vectors[:, 1:] / np.sqrt(values[1:])
    B = half @ adjoint(half)
    b, weight = B.diagonal().real, np.abs(v) ** 2
    outer = np.outer(v, v.conj())
    inverse = outer + lowest * B  # λΩ
    minor = weight + lowest * b  # λΩᵢᵢ, which has the sign of det H without variable i
    pair = np.outer(minor, b) + np.outer(b, weight) - ((outer + inverse) * B.conj()).real  # λD
    pair = (pair + pair.T) / 2
    # Entry (i, j) has a range when H is definite without variable i, and without variable j.
    if unit.verdict != "definite":
        minor[minor <= unit.tolerance * b] = np.nan
    root = np.sqrt(minor)
    radius = np.outer(root, root)
    pair[np.isnan(radius) | (pair <= 0)] = np.nan
    reciprocal = 1 / pair
    volume = radius * radius * reciprocal
    radius *= reciprocal
    centre = unit.values + inverse * reciprocal
    np.fill_diagonal(centre, np.maximum(1 - lowest / minor, 0))
    np.fill_diagonal(radius, minor * np.inf)
    units = np.outer(unit.scale, unit.scale)
    with np.errstate(over="ignore"):
        centre, radius = centre * units, radius * units
    beyond = np.flatnonzero(np.isinf(centre.diagonal()))  # no float is a large enough variance
    centre[beyond, beyond] = radius[beyond, beyond] = np.nan
    return Ranges(centre, radius, volume)


def _only(C: Array, unit: UnitForm, entries: Sequence[Sequence[int]]) -> Ranges:
    """The ranges where no entry but `entries` can have one."""
    centre, radius = np.full(C.shape, np.nan, unit.values.dtype), np.full(C.shape, np.nan)
    for row, column in entries:
        if found := schur_range(C, row, column):
            centre[row, column], centre[column, row] = found.centre, found.centre.conjugate()
            radius[row, column] = radius[column, row] = found.radius
    return Ranges(centre, radius, np.broadcast_to(1.0, C.shape))


def schur_range(C: Array, row: int, column: int) -> EntryRange | None:
    """One entry's range from the Schur complement of all other variables, which never reads that entry."""
    others = [k for k in range(len(C)) if k not in (row, column)]
    minors = [others] if row == column else [[*others, row], [*others, column]]
    if any(members and UnitForm(block(C, members)).verdict != "definite" for members in minors):
        return None
    scale = np.sqrt(np.abs(C.diagonal().real), dtype=float)
    if row == column:  # the variance is no guide to its own scale
        with np.errstate(over="ignore"):
            scale[row] = (np.abs(C[others, row]) / scale[others]).max(initial=0.0).clip(1e-160, 1e160)
    H = divided(C, scale)
    sides = H[np.ix_(others, [row, column])]
    explained = adjoint(sides) @ np.linalg.solve(block(H, others), sides)
    first, second = scale.item(row), scale.item(column)
    if row == column:
        least = explained.item(0, 0).real * first * first
        return EntryRange(least, math.inf) if math.isfinite(least) else None
    spare = (1 - explained.diagonal().real).clip(0).prod()
    return EntryRange(explained.item(0, 1) * first * second, math.sqrt(spare) * first * second)
