"""The one solver behind fusion, LMMSE and least squares.

A prior is just one more set of readings (of x itself), so every problem is: find x from independent
sets of readings bᵢ = Bᵢx + noise. No covariance is inverted, added to another or subtracted from one,
which is where the usual formulas lose their digits.

1. Whiten each set into rows of unit noise and noise-free rows (`Readings`).
2. Use the noise-free rows to eliminate unknowns (`eliminate`).
3. Solve the other rows by least squares, in a way that rows of very different weight survive
   (`WeightedRows`). This gives a factor of the posterior covariance, and a gain Kᵢ for each set.
4. For given readings, take x = ΣKᵢbᵢ, and correct it once by the gains times its accurate residuals.
"""

from collections.abc import Sequence

import numpy as np

from .arrays import Array
from .covariance import Covariance
from .elimination import eliminate
from .errors import InputError
from .language import tr
from .lazy import lazy
from .linalg import EPS, power_of_two, read_only, row_norms, solve_triangular
from .readings import Readings
from .residual import leading, short_bits
from .weighted_rows import WeightedRows

AGREEMENT = 1e-8  # noise-free readings that differ by more than this share of their terms contradict
_BATCH = 64  # solutions, from which it pays to shorten the first guess


class Contradiction(InputError):
    """Noise-free readings, or singular factors, leave no x possible."""


def contradiction() -> Contradiction:
    return Contradiction(tr("Values with zero variance contradict each other: no x fits them all."))


def out_of_range() -> InputError:
    return InputError(tr("The result is too large for floating point. Use smaller numbers or other units."))


class Solver:
    """The factorisation for sets of readings, each a pair (B, noise covariance) with None for B = I.

    `scale` is the rough size of each of the n unknowns. Together the readings must determine them all.
    """

    @np.errstate(all="ignore")
    def __init__(self, sets: Sequence[tuple[Array | None, Covariance]], scale: Array) -> None:
        scale = _centred(scale)
        self.readings = [Readings.of(B, noise, scale) for B, noise in sets]
        W = np.vstack([readings.noisy_rows for readings in self.readings]) * scale
        exact_count = sum(len(readings.constrain) for readings in self.readings)
        n, e = len(scale), 0
        log_det = sum(readings.log_det for readings in self.readings) - 2 * np.log(scale).sum()

        if exact_count:
            terms = np.vstack([readings.exact_terms for readings in self.readings]) * scale
            exact = eliminate(np.vstack([readings.exact_rows for readings in self.readings]) * scale, terms)
            e, U, W = len(exact.rows), exact.U, W[:, exact.columns]
            multipliers = solve_triangular(U[:, :e], W[:, :e], right=True)
            W = W[:, e:] - multipliers @ U[:, e:]
            # The values that the noise-free rows give to the pivots, and what those do to the noisy rows.
            pivots = solve_triangular(exact.L, np.eye(exact_count)[exact.rows], lower=True)
            self._coupling = multipliers @ pivots
            log_det += 2 * (np.log(np.abs(U.diagonal())) + np.log(np.abs(exact.L.diagonal()))).sum()

        if len(W) < n - e:
            raise InputError(tr("The readings are too nearly alike to determine every unknown."))
        self._noisy = WeightedRows(W)
        factor, from_noisy = self._noisy.inverse_root, self._noisy.pseudo_inverse
        from_exact = np.zeros((n, 0))

        if exact_count:

            def restore(free: Array, stated: Array | float = 0.0) -> Array:
                """All the unknowns in their own order, from the free ones, by back substitution."""
                eliminated = solve_triangular(U[:, :e], stated - U[:, e:] @ free)
                return np.vstack([eliminated, free])[np.argsort(exact.columns)]

            from_exact = restore(-from_noisy @ self._coupling, pivots)
            factor, from_noisy = restore(factor), restore(from_noisy)

        self.factor: Array = factor * scale[:, None]
        self._from_exact = from_exact * scale[:, None]
        self.gains = self._gains(from_noisy * scale[:, None], self._from_exact)
        self.degrees_of_freedom = len(W) - (n - e)
        self.redundant = exact_count - e
        self._log_det = float(log_det) + self._noisy.log_det
        if not all(np.isfinite(array).all() for array in (self.factor, *self.gains)):
            raise out_of_range()

    def _gains(self, from_noisy: Array, from_exact: Array) -> tuple[Array, ...]:
        """Each set's share of the maps from whitened readings to x, taken back to its own readings."""
        gains = []
        for readings in self.readings:
            noisy, exact = len(readings.whiten), len(readings.constrain)
            gain = from_noisy[:, :noisy] @ readings.whiten
            if exact:
                gain = gain + from_exact[:, :exact] @ readings.constrain
            gains.append(read_only(gain))
            from_noisy, from_exact = from_noisy[:, noisy:], from_exact[:, exact:]
        return tuple(gains)

    @lazy
    def covariance(self) -> Covariance:
        return Covariance.from_factor(self.factor, self.factor.shape[1])

    @property
    def log_det(self) -> float | None:
        """ln det of the covariance of the readings' disagreement (Σ₁ + Σ₂ for two factors), if definite."""
        return None if self.redundant else self._log_det

    @np.errstate(all="ignore")
    def solve(self, values: Sequence[Array]) -> Array:
        """The posterior means (n, count), for each set's readings: (m, 1), or (m, count) for the last."""
        x = self._combine(values)
        bounds = self._shorten(x) if x.shape[1] >= _BATCH else None
        x += self._combine(self._residuals(values, x, bounds))
        if not np.isfinite(x).all():
            raise out_of_range()
        if self.redundant:
            self._require_agreement(values, x)
        return x

    @np.errstate(all="ignore")
    def distance_squared(self, values: Sequence[Array], x: Array) -> float:
        """The sum of squared whitened residuals at the exact solution, of which x (n, 1) is the rounding."""
        pairs = list(zip(self.readings, self._residuals(values, x), strict=True))
        white = np.vstack([readings.whiten @ r for readings, r in pairs])
        exact = np.vstack([readings.constrain @ r for readings, r in pairs])
        misfit = self._noisy.misfit(white - self._coupling @ exact if len(exact) else white)
        return np.inf if np.isnan(misfit) else misfit

    def _combine(self, values: Sequence[Array]) -> Array:
        """ΣKᵢbᵢ. It starts from the last set, the only one that can be a batch."""
        total: Array = self.gains[-1] @ values[-1]
        for gain, b in zip(self.gains[:-1], values[:-1], strict=True):
            total += gain @ b
        return total

    @lazy
    def _leak(self) -> Array:
        """n×n: a bound on what the correction leaves of an error in the first guess, rounding included."""
        identity = np.eye(len(self.factor))
        pairs = [
            (K, identity if r.B is None else r.B) for K, r in zip(self.gains, self.readings, strict=True)
        ]
        rounding = 4 * len(identity) * EPS * sum(np.abs(K) @ np.abs(B) for K, B in pairs)
        return np.asarray(np.abs(identity - sum(K @ B for K, B in pairs)) + rounding)

    def _shorten(self, x: Array) -> Array | None:
        """Round the guess x to half its bits, in place, and return the bounds on its rows.

        Its residuals then cost a third. Where that could move the result by eps standard deviations,
        x is left alone, and there are no bounds.
        """
        reals, bits = x.view(float), short_bits(len(x))
        largest = np.maximum(reals.max(axis=1), -reals.min(axis=1))
        bounds = power_of_two(largest)
        if not (self._leak @ bounds <= 2.0**bits * EPS * row_norms(self.factor)).all():
            return None
        leading(reals, bounds[:, None], bits, out=reals)
        return bounds

    def _residuals(self, values: Sequence[Array], x: Array, bounds: Array | None = None) -> list[Array]:
        return [readings.residual(b, x, bounds) for readings, b in zip(self.readings, values, strict=True)]

    def _require_agreement(self, values: Sequence[Array], x: Array) -> None:
        """The noise-free rows that were dropped as repeats must hold too."""
        triples = zip(self.readings, values, self._residuals(values, x), strict=True)
        misses, terms = [], []
        for readings, b, r in triples:
            misses.append(np.abs(readings.constrain @ r))
            terms.append(np.abs(readings.constrain) @ np.abs(b) + readings.exact_terms @ np.abs(x))
        miss, allowed = np.vstack(misses), AGREEMENT * np.vstack(terms)
        # Where the terms should be 0, all that remains is x's own error, which the kept rows reveal.
        error = np.abs(self._from_exact) @ (miss + 1e-5 * allowed)
        explained = np.vstack([readings.exact_terms @ error for readings in self.readings])
        if (miss > allowed + 16 * explained).any():
            raise contradiction()


def _centred(scale: Array) -> Array:
    """Powers of two in the ratios of `scale`, centred on 1 to keep clear of overflow; 1 for a scale of 0."""
    positive = scale[scale > 0]
    middle = np.sqrt(positive.min()) * np.sqrt(positive.max()) if positive.size else 1.0
    return power_of_two(scale / middle)
