"""A Hermitian matrix scaled to a unit diagonal, where definiteness does not depend on units."""

import math
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from ..arrays import Array, adjoint

Verdict: TypeAlias = Literal["definite", "semidefinite", "indefinite", "not_hermitian"]

_HUGE = 1e100  # larger "correlations" are cut to this, so that their squares stay finite


def relative_tolerance(size: int, epsilon: float) -> float:
    """An eigenvalue within this fraction of the largest one counts as zero."""
    return (4 + math.sqrt(size)) * epsilon


def factorises(values: Array, shift: float = 0.0) -> bool:
    """Whether values + shift·I has a Cholesky factor."""
    shifted = values.copy()
    shifted.flat[:: len(values) + 1] += shift
    try:
        np.linalg.cholesky(shifted)
    except np.linalg.LinAlgError:
        return False
    return True


def divided(C: Array, scale: Array) -> Array:
    """Cᵢⱼ / (scaleᵢ·scaleⱼ) in double precision, with no overflow and no NaN."""
    quotient = np.array(C, dtype=np.result_type(C, float), order="C")
    parts = quotient.view(float).reshape(len(C), len(C), -1)
    with np.errstate(over="ignore"):
        parts /= scale[:, None, None]
        parts /= scale[:, None]
    parts.clip(-_HUGE, _HUGE, out=parts)
    return quotient


def scale_of(C: Array) -> Array:
    """√|Cᵢᵢ|. A variable with no variance takes the scale that makes its largest covariance 1."""
    scale: Array = np.sqrt(np.abs(C.diagonal().real), dtype=float)
    if not scale.all():
        dead = scale == 0
        with np.errstate(over="ignore"):
            rows = np.abs(C[dead]).astype(float)
            reach = np.where(dead, np.sqrt(rows), rows / np.where(dead, 1, scale)).max(axis=1)
        scale[dead] = np.where(rows.any(axis=1), reach.clip(1e-160, 1e160), 1)
    return scale


class UnitForm:
    """H = S⁻¹CS⁻¹ with S = diag(`scale`), and its decompositions, each made at most once.

    The diagonal of `values` holds the sign of each variance. `epsilon` is the precision of C's own type.
    """

    def __init__(self, C: Array) -> None:
        self.epsilon = float(np.finfo(C.dtype).eps)
        self.size = len(C)
        self.scale = scale_of(C)
        scaled = divided(C, self.scale)
        self.is_hermitian = True
        if (adjoint(C) != C).any():
            self.is_hermitian = not self._disagreement(scaled).any()
            if self.is_hermitian:  # what is averaged away lies below the precision of C
                scaled = (scaled + adjoint(scaled)) / 2
        self.signs = np.sign(C.diagonal().real)
        if self.is_hermitian:
            scaled.flat[:: self.size + 1] = self.signs
        self.values = scaled

    def _disagreement(self, scaled: Array) -> Array:
        # The last quarter of the digits may differ, as they do in a computed product or inverse.
        gap = np.abs(scaled - adjoint(scaled))
        gap[gap <= self.epsilon**0.75 * np.maximum(np.abs(scaled), 1)] = 0
        return np.asarray(gap)

    @property
    def disagreement(self) -> Array:
        """|Hᵢⱼ − conj Hⱼᵢ|, and 0 where that is mere rounding."""
        return self._disagreement(self.values)

    @cached_property
    def verdict(self) -> Verdict:
        if not self.is_hermitian:
            return "not_hermitian"
        lowest = self.signs.min()
        if lowest < 0 or (lowest == 0 and self.values[self.signs == 0].any()):
            return "indefinite"
        # Away from the edge a Cholesky factor settles it, at a fraction of the eigenvalues' cost.
        margin = 2 * relative_tolerance(self.size, self.epsilon) * self.size
        if factorises(self.values, -margin):
            return "definite"
        if not factorises(self.values, margin):
            return "indefinite"
        smallest = self.eigenvalues[0]
        if smallest < -self.tolerance:
            return "indefinite"
        return "definite" if smallest > self.tolerance and lowest > 0 else "semidefinite"

    @cached_property
    def eigenvalues(self) -> Array:
        """Ascending."""
        if "eigenpairs" in vars(self):
            return self.eigenpairs[0]
        return np.linalg.eigvalsh(self.values)

    @cached_property
    def eigenpairs(self) -> tuple[Array, Array]:
        """Ascending eigenvalues, and the eigenvectors as columns."""
        values, vectors = np.linalg.eigh(self.values)
        return vars(self).get("eigenvalues", values), vectors  # one set of values behind every answer

    @property
    def tolerance(self) -> float:
        largest = max(self.eigenvalues[-1], -self.eigenvalues[0])
        return float(relative_tolerance(self.size, self.epsilon) * largest)

    @cached_property
    def rank(self) -> int:
        if self.verdict == "definite":
            return self.size
        return int((np.abs(self.eigenvalues) > self.tolerance).sum())
