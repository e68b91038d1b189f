"""The product of scalar Gaussians in plain floats: `Solver`'s results at a fraction of its overhead."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from .arrays import Array, frozen
from .covariance import Covariance
from .solver import AGREEMENT, contradiction, out_of_range


class ScalarSolver:
    """Everything is measured from the sharpest factor, so that no weight exceeds 1 and nothing cancels."""

    def __init__(self, variances: Sequence[float]) -> None:
        least = min(variances)
        self._variances, self._sharpest = variances, variances.index(least)
        weights = [least / variance if variance else 1.0 for variance in variances]
        total = math.fsum(weights)
        self._gains = [weight / total for weight in weights]
        self.gains = tuple(frozen(self._gains).reshape(-1, 1, 1))
        self.covariance = Covariance(least / total)
        others = [variance for k, variance in enumerate(variances) if k != self._sharpest]
        self.degrees_of_freedom = sum(variance > 0 for variance in others)
        self.log_det = math.fsum(map(math.log, [total, *others])) if all(others) else None

    def _offsets(self, values: Sequence[Array]) -> tuple[list[complex], complex]:
        """Each mean's offset from the sharpest one, and the product's. Halved, so as not to overflow."""
        origin = values[self._sharpest].item() / 2
        offsets = [value.item() / 2 - origin for value in values]
        return offsets, sum(gain * offset for gain, offset in zip(self._gains, offsets, strict=True))

    def solve(self, values: Sequence[Array]) -> Array:
        origin = values[self._sharpest].item()
        offsets, shift = self._offsets(values)
        for offset, variance in zip(offsets, self._variances, strict=True):
            if not variance and abs(offset / 2) > AGREEMENT * abs(origin / 2):
                raise contradiction()
        mean = origin + shift + shift
        if not cmath.isfinite(mean):
            raise out_of_range()
        return np.array([[mean]])

    def distance_squared(self, values: Sequence[Array], x: Array) -> float:
        offsets, shift = self._offsets(values)
        distances = (
            (offset - shift) / math.sqrt(variance)
            for offset, variance in zip(offsets, self._variances, strict=True)
            if variance
        )
        return 4 * sum(d.real * d.real + d.imag * d.imag for d in distances)
