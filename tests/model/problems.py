"""Random, well-conditioned inputs."""

import numpy as np

from gausslab.model import Gaussian, LinearModel

FIELDS = ("real", "complex")


def normal(rng, field, *shape):
    return (
        rng.normal(size=shape) + 1j * rng.normal(size=shape) if field == "complex" else rng.normal(size=shape)
    )


def covariance(rng, field, n, rank=None):
    G = normal(rng, field, n, 2 * n + 1 if rank is None else rank)
    C = G @ G.conj().T / n
    return (C + C.conj().T) / 2


def gaussian(rng, field, n, rank=None):
    return Gaussian(normal(rng, field, n), covariance(rng, field, n, rank))


def linear_model(rng, field, m, n):
    return LinearModel(gaussian(rng, field, n), normal(rng, field, m, n), covariance(rng, field, m))


def assert_same(first, second, tolerance=1e-11):
    np.testing.assert_allclose(first.mean, second.mean, rtol=0, atol=tolerance)
    np.testing.assert_allclose(first.cov, second.cov, rtol=0, atol=tolerance)
