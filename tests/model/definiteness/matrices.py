"""Seeded matrices, and an oracle that shares no code with the product."""

import numpy as np


def normal(rng, shape, field):
    values = rng.standard_normal(shape)
    return values + 1j * rng.standard_normal(shape) if field == "complex" else values


def unit_diagonal(C):
    scale = np.sqrt(C.diagonal().real)
    H = C / np.outer(scale, scale)
    H = (H + H.conj().T) / 2
    np.fill_diagonal(H, 1)
    return H


def correlation(rng, size, field="real", rank=None):
    factor = normal(rng, (size, rank or size + 3), field)
    return unit_diagonal(factor @ factor.conj().T)


def factor_model(rng, size, field="real"):
    """Three common factors plus noise."""
    loadings = normal(rng, (size, 3), field)
    return unit_diagonal(loadings @ loadings.conj().T + np.diag(rng.uniform(0.5, 1.5, size)))


def with_lowest(rng, size, field, *lowest):
    """A correlation matrix whose first eigenvalues have the signs and rough sizes of `lowest`."""
    values, vectors = np.linalg.eigh(correlation(rng, size, field))
    values[: len(lowest)] = lowest
    return unit_diagonal((vectors * values) @ vectors.conj().T)


def rescaled(rng, C, decades=8):
    scale = 10 ** rng.uniform(-decades, decades, len(C))
    return C * np.outer(scale, scale)


def with_entry(C, row, column, value):
    changed = np.array(C, dtype=np.result_type(C, value))
    changed[column, row], changed[row, column] = np.conj(value), value
    return changed


def lowest(C):
    """The smallest eigenvalue of the unit-diagonal form."""
    return np.linalg.eigvalsh(unit_diagonal(np.asarray(C, complex)))[0]


def high_correlation_product():
    """The exact 3GPP 4×4 high-correlation matrix."""
    side = 0.9 ** ((np.subtract.outer(np.arange(4), np.arange(4)) / 3) ** 2)
    return np.kron(side, side)


HIGHAM = np.array([[1.0, 1, 0], [1, 1, 1], [0, 1, 1]])
FIELDS = ["real", "complex"]
