"""A matrix scaled to a unit diagonal, where definiteness does not depend on units."""

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from ..arrays import Array, adjoint
from ..lazy import lazy

Verdict: TypeAlias = Literal["definite", "semidefinite", "indefinite", "not_hermitian"]

_HUGE = 1e100  # larger "correlations" are cut to this, so that their squares stay finite


def block(values: Array, members: Sequence[int] | Array) -> Array:
    """The principal submatrix on `members`."""
    index = np.asarray(members, int)
    return np.asarray(values[index[:, None], index])


def peak(values: Array) -> tuple[int, int]:
    """The place of the largest entry of a symmetric array, in the upper triangle."""
    row, column = sorted(divmod(int(values.argmax()), len(values)))
    return row, column


def shifted(values: Array, shift: float) -> Array:
    """values + shift·I."""
    result = values.copy()
    result.flat[:: len(values) + 1] += shift
    return result


def factorises(values: Array, shift: float) -> bool:
    """Whether values + shift·I has a Cholesky factor."""
    try:
        factor = np.linalg.cholesky(shifted(values, shift))
    except np.linalg.LinAlgError:
        return False
    return bool(factor[-1, -1].real > 0)  # an overflow on the way leaves NaN, with no error


def divided(C: Array, scale: Array) -> Array:
    """Cᵢⱼ / (scaleᵢ·scaleⱼ) in double precision, with no overflow and no NaN."""
    quotient = np.array(C, dtype=np.result_type(C, float), order="C")
    parts = quotient.view(float).reshape(len(C), len(C), -1)
    with np.errstate(over="ignore"):
        parts /= scale[:, None, None]
        parts /= scale[:, None]
    parts.clip(-_HUGE, _HUGE, out=parts)
    return quotient


def _scale_of(C: Array) -> Array:
    """√|Cᵢᵢ|. A variable with no variance takes the scale that makes its largest covariance 1."""
    scale: Array = np.sqrt(np.abs(C.diagonal().real), dtype=float)
    if not scale.all():
        dead = scale == 0
        with np.errstate(over="ignore"):
            rows = np.maximum(np.abs(C[dead]), np.abs(C.T[dead]), dtype=float)
            reach = np.where(dead, np.sqrt(rows), rows / np.where(dead, 1, scale)).max(axis=1)
        scale[dead] = np.where(rows.any(axis=1), reach.clip(1e-300, 1e300), 1)
    return scale


class UnitForm:
    """H = S⁻¹CS⁻¹ with S = diag(`scale`), and its decompositions, each made at most once.

    The diagonal of `values` holds `signs`, the sign of each variance. `epsilon` is the precision at which
    C is judged: that of its own type, unless given.
    """

    def __init__(self, C: Array, epsilon: float | None = None) -> None:
        self.epsilon = epsilon or float(np.finfo(C.dtype).eps)
        self._matrix, self.size = C, len(C)
        self.scale = _scale_of(C)
        self.signs = np.sign(C.diagonal().real)
        self.values = divided(C, self.scale)
        is_exact = bool((adjoint(C) == C).all())
        self.is_hermitian = is_exact or not self.disagreement().any()
        if self.is_hermitian:
            if not is_exact:  # what is averaged away lies below the precision of C
                self.values = (self.values + adjoint(self.values)) / 2
            self.values.flat[:: self.size + 1] = self.signs

    def disagreement(self) -> Array:
        """|Cᵢⱼ − conj Cⱼᵢ| relative to √(CᵢᵢCⱼⱼ), or to the entries where they are larger.

        It is 0 where only the last quarter of the digits differ, as they may after arithmetic.
        """
        quarter = self._matrix.astype(self.values.dtype) / 4  # so that no difference overflows
        sizes = np.abs(quarter)
        with np.errstate(over="ignore"):
            unit = np.maximum(np.outer(self.scale / 2, self.scale / 2), 1e-320)
        gap: Array = np.abs(quarter - adjoint(quarter)) / np.maximum(np.maximum(sizes, sizes.T), unit)
        gap[gap <= self.epsilon**0.75] = 0
        return gap

    def part(self, members: Sequence[int] | Array) -> "UnitForm":
        """The unit form of some of the variables."""
        return UnitForm(block(self.values, members), self.epsilon)

    @property
    def relative_tolerance(self) -> float:
        """An eigenvalue within this fraction of the largest one counts as zero."""
        return (4 + math.sqrt(self.size)) * self.epsilon

    @property
    def tolerance(self) -> float:
        return self.relative_tolerance * float(max(self.eigenvalues[-1], -self.eigenvalues[0]))

    @lazy
    def verdict(self) -> Verdict:
        if not self.is_hermitian:
            return "not_hermitian"
        lowest = self.signs.min()
        if lowest < 0 or (lowest == 0 and self.values[self.signs == 0].any()):
            return "indefinite"
        # Away from the edge a Cholesky factor settles it, at a fraction of the eigenvalues' cost.
        margin = 2 * self.relative_tolerance * self.size
        if factorises(self.values, -margin):
            return "definite"
        if margin < 1 and not factorises(self.values, margin):
            return "indefinite"
        if self.eigenvalues[0] < -self.tolerance:
            return "indefinite"
        return "definite" if self.eigenvalues[0] > self.tolerance and lowest > 0 else "semidefinite"

    @lazy
    def eigenvalues(self) -> Array:
        """Ascending."""
        return np.linalg.eigvalsh(self.values)

    @lazy
    def eigenvectors(self) -> Array:
        """As columns, in the order of `eigenvalues`."""
        values, vectors = np.linalg.eigh(self.values)
        vars(self).setdefault("eigenvalues", values)  # one set of values behind every answer
        return vectors

    @lazy
    def rank(self) -> int:
        if self.verdict == "definite":
            return self.size
        if not self.is_hermitian:
            return int(np.linalg.matrix_rank(self.values, rtol=self.relative_tolerance))
        return int((np.abs(self.eigenvalues) > self.tolerance).sum())

    @lazy
    def worst_pair(self) -> tuple[int, int]:
        """The entry that comes nearest to breaking |Cᵢⱼ|² ≤ CᵢᵢCⱼⱼ, or breaks it most."""
        excess = np.abs(self.values) - np.outer(self.signs, self.signs)
        excess.flat[:: self.size + 1] = -np.inf
        return peak(excess)
