"""Readings b = Bx + noise, rewritten as noise-free rows and rows of independent unit noise."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .arrays import Array
from .covariance import Covariance
from .linalg import EPS, power_of_two, solve_triangular
from .residual import residual, short_residual


@dataclass(frozen=True, eq=False)
class Readings:
    """m readings b = Bx + noise. B is None for the identity: a prior, or a factor of a product.

    `whiten` @ b has independent unit noise, and `constrain` @ b has none. Together they are an m×m
    change of variables, the logarithm of whose determinant is −`log_det`/2.
    """

    B: Array | None
    whiten: Array
    constrain: Array
    noisy_rows: Array  # whiten @ B
    log_det: float

    @classmethod
    def of(cls, B: Array | None, noise: Covariance, scale: Array) -> Self:
        """`scale` is the size of each unknown, by which readings are told to be weak or strong."""
        m = noise.dimension
        deviations = power_of_two(np.sqrt(noise.variances))
        strength = (scale if B is None else (np.abs(B) * scale).max(axis=1)) / deviations
        # Whitening mixes each row into those after it. Weak rows go first, or strong ones would swamp them.
        order, L = noise.weighted_cholesky(strength)
        rank = L.shape[1]
        noisy, dependent, identity = order[:rank], order[rank:], np.eye(m)
        whiten = solve_triangular(L[:rank], identity[noisy], lower=True)
        noisy_rows = whiten if B is None else solve_triangular(L[:rank], B[noisy], lower=True)

        # The noise of each other reading is a combination of theirs. Subtracting it leaves none.
        constrain = identity[dependent].astype(L.dtype)
        if 0 < rank < m:
            weights = solve_triangular(L[:rank], L[rank:], lower=True, right=True)
            # A weight that is only rounding noise would pose as a noise-free reading of x.
            condition = (deviations[noisy] / L.diagonal().real).max() ** 2
            noise_level = min(2 * m * EPS * condition, 1e-10) * deviations[dependent, None]
            weights[np.abs(weights) * deviations[noisy] < noise_level] = 0
            constrain[:, noisy] = -weights
        return cls(B, whiten, constrain, noisy_rows, 2 * float(np.log(L.diagonal().real).sum()))

    @property
    def exact_rows(self) -> Array:
        return self.constrain if self.B is None else self.constrain @ self.B

    @property
    def exact_terms(self) -> Array:
        """The size of the terms that were summed for each entry of `exact_rows`."""
        return np.abs(self.constrain) if self.B is None else np.abs(self.constrain) @ np.abs(self.B)

    def residual(self, b: Array, x: Array, bounds: Array | None = None) -> Array:
        """b − Bx, for x with shape (n, count). `bounds` is given where x was shortened."""
        if self.B is None:
            return b - x
        return residual(b, self.B, x) if bounds is None else short_residual(b, self.B, x, bounds)
