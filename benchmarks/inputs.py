"""Random models and correlation matrices, of any size."""

import numpy as np

from gausslab.model import Gaussian, LinearModel
from gausslab.model.arrays import Array, Field
from gausslab.model.covariance import standard_normal
from gausslab.model.linalg import gram

_rng = np.random.default_rng(0)


def normal(*shape: int, field: Field = "complex") -> Array:
    return standard_normal(_rng, shape, field)


def gaussian(n: int, field: Field = "complex", scale: float = 1.0) -> Gaussian:
    return Gaussian(normal(n, field=field), gram(normal(n, 2 * n, field=field)) * scale / n)


def linear_model(n: int, field: Field = "complex") -> LinearModel:
    return LinearModel(gaussian(n, field), normal(n, n, field=field), gaussian(n, field).covariance)


def factor_model(size: int) -> Array:
    rng = np.random.default_rng(size)
    loadings = rng.standard_normal((size, 3))
    covariance = loadings @ loadings.T + np.diag(rng.uniform(0.5, 1.5, size))
    scale = np.sqrt(covariance.diagonal())
    return np.asarray(covariance / np.outer(scale, scale)).round(4)


def flipped(size: int) -> Array:
    """One wrong sign, and so one negative eigenvalue."""
    C = factor_model(size)
    row, column = divmod(int(np.abs(np.triu(C, 1)).argmax()), size)
    C[row, column] = C[column, row] = -C[row, column]
    return C


def noisy(size: int) -> Array:
    """Noise in every entry, and so many negative eigenvalues."""
    noise = np.triu(np.random.default_rng(0).normal(0, 0.1, (size, size)), 1)
    return np.asarray(factor_model(size) + noise + noise.T).clip(-1, 1)
