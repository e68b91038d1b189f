"""Eigenvalues that agree with the verdict, however unequal the variances are."""

import numpy as np

from ..arrays import Array
from .unit_form import UnitForm, block

_GRADED = 1e3  # the ratio of standard deviations from which a valid matrix goes through its factor
_TINY = float(np.finfo(float).smallest_subnormal)


def unit_eigenvalues(unit: UnitForm) -> Array:
    """Ascending, and exactly 0 within the tolerance."""
    return np.where(np.abs(unit.eigenvalues) > unit.tolerance, unit.eigenvalues, 0.0)


def eigenvalues(C: Array, unit: UnitForm) -> Array:
    """Those of C itself, ascending. By Sylvester's law of inertia they have the signs of the unit form's."""
    scale = unit.scale
    with np.errstate(over="ignore"):
        if scale.min() == scale.max() and unit.signs.all() and unit.verdict != "indefinite":
            return np.asarray(unit_eigenvalues(unit) * float(C[0, 0].real))
        # LAPACK keeps the small eigenvalues' digits only if the large variances come first.
        order = np.argsort(-scale, kind="stable")
        if unit.verdict != "indefinite" and unit.rank and scale.max() > _GRADED * scale.min():
            found = _from_factor(unit, order)
        elif (C.diagonal() == 1).all() and unit.eigenvalues[-1] < 1e99:
            found = unit.eigenvalues
        else:
            found = np.linalg.eigvalsh(block(C, order).astype(unit.values.dtype))
        signs = np.ones(unit.size) if unit.verdict == "definite" else np.sign(unit_eigenvalues(unit))
        sizes = np.where(signs == 0, 0, np.maximum(np.abs(found), _TINY))
    return np.sort(signs * sizes)


def _from_factor(unit: UnitForm, order: Array) -> Array:
    """The squared singular values of F, where C = FFᴴ: F spans only half as many decades as C."""
    if unit.verdict == "definite":
        factor = np.linalg.cholesky(block(unit.values, order))
    else:
        factor = unit.eigenvectors[order, -unit.rank :] * np.sqrt(unit.eigenvalues[-unit.rank :])
        factor[unit.signs[order] == 0] = 0
    singular = np.linalg.svd(factor * unit.scale[order, None], compute_uv=False)
    return np.concatenate([np.zeros(unit.size - unit.rank), singular[::-1] ** 2])
