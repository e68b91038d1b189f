"""The matrix normal distribution and its Kronecker covariance."""

from .counterexample import sign_flipped_pairs
from .empirical import MAX_EMPIRICAL_ENTRIES, EmpiricalCovariance, empirical_covariance
from .fitting import Fit, flip_flop, least_samples
from .nearest import NearestKronecker, factor_shapes, nearest_kronecker, parameter_counts
from .normal import MatrixNormal
from .presets import (
    ANTENNA_LEVELS,
    antenna_correlation,
    downlink_factors,
    equal_correlation,
    exponential_correlation,
    identity,
)
from .product import Cell, KroneckerProduct, Stacking, entry_name
from .terms import Construction, DensityTerms

__all__ = [
    "ANTENNA_LEVELS",
    "MAX_EMPIRICAL_ENTRIES",
    "Cell",
    "Construction",
    "DensityTerms",
    "EmpiricalCovariance",
    "Fit",
    "KroneckerProduct",
    "MatrixNormal",
    "NearestKronecker",
    "Stacking",
    "antenna_correlation",
    "downlink_factors",
    "empirical_covariance",
    "entry_name",
    "equal_correlation",
    "exponential_correlation",
    "factor_shapes",
    "flip_flop",
    "identity",
    "least_samples",
    "nearest_kronecker",
    "parameter_counts",
    "sign_flipped_pairs",
]
