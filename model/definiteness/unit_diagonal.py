"""Telling a correlation matrix from a covariance."""

import numpy as np

from ..arrays import Array


def has_unit_diagonal(C: Array) -> bool:
    """Whether every variance is 1, but for the last bits, which np.corrcoef leaves."""
    variances, slack = C.diagonal(), 4 * np.finfo(C.dtype).eps
    return bool((np.abs(variances.real - 1) <= slack).all() and (np.abs(variances.imag) <= slack).all())
