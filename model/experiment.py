"""Mean squared error against SNR, in theory and by Monte Carlo."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arguments import generator, whole_number
from .arrays import Array, Seed, frozen, numbers
from .covariance import standard_normal
from .linear_model import LinearModel
from .plane import contour_radius
from .progress import Progress, no_progress

CONFIDENCE = 0.95  # of every error bar
STANDARD_ERRORS = contour_radius(CONFIDENCE, rank=1)

_CHUNK_ENTRIES = 1 << 14  # a few milliseconds of work


def chunks(model: LinearModel, trials: int) -> Iterator[tuple[int, float]]:
    """The size of each chunk of trials, and the fraction that is done after it."""
    step = max(_CHUNK_ENTRIES // sum(model.A.shape), 16)
    for start in range(0, trials, step):
        count = min(step, trials - start)
        yield count, (start + count) / trials


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """E‖x̂ − x‖² at each SNR. `simulated` ± `half_width` is a 95% confidence interval."""

    theory: Array
    simulated: Array
    half_width: Array


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """A curve for each estimator. There is no least-squares estimate where A has dependent columns."""

    snr_db: Array
    trials: int
    lmmse: ErrorCurve
    prior: ErrorCurve
    least_squares: ErrorCurve | None


def mse_against_snr(
    model: LinearModel,
    snr_db: ArrayLike,
    trials: int = 10_000,
    rng: Seed = 0,
    progress: Progress = no_progress,
) -> ErrorCurves:
    """Scale the model's noise to each SNR, and estimate x from `trials` fresh draws of x and w at each."""
    levels, rng = frozen(numbers(snr_db, "snr_db").ravel()), generator(rng)
    trials = whole_number(trials, "trials", least=2)
    has_least_squares = model.least_squares_gain is not None
    table = np.empty((2 + has_least_squares, 3, len(levels)))
    for point, level in enumerate(levels):
        progress(point / len(levels))
        scaled = model.at_snr(level)
        gains = [scaled.gain, None]
        theory = [scaled.mse, model.prior.covariance.trace]
        if model.least_squares_cov is not None:  # its gain is the same at every SNR
            gains.append(model.least_squares_gain)
            theory.append(model.least_squares_cov.trace * model.noise_scale(level))
        # Errors are summed in units of the theory, so that their squares cannot overflow.
        units = np.array([value if 0 < value < math.inf else theory[1] for value in theory])
        sums = np.zeros((2, len(gains)))
        for count, done in chunks(model, trials):
            errors = _squared_errors(scaled, gains, units, count, rng)
            with np.errstate(over="ignore"):
                sums += errors.sum(axis=1), (errors * errors).sum(axis=1)
            progress((point + done) / len(levels))
        with np.errstate(over="ignore", invalid="ignore"):
            mean, mean_square = sums / trials
            standard_error = np.sqrt(np.maximum(mean_square - mean**2, 0) / (trials - 1))
            table[..., point] = np.column_stack(
                [theory, mean * units, STANDARD_ERRORS * standard_error * units]
            )
    lmmse, prior, *rest = (ErrorCurve(*curve) for curve in frozen(table))
    return ErrorCurves(levels, trials, lmmse, prior, rest[0] if rest else None)


@np.errstate(over="ignore", invalid="ignore")
def _squared_errors(
    model: LinearModel, gains: list[Array | None], units: Array, count: int, rng: np.random.Generator
) -> Array:
    """‖x̂ − x‖²/unit for each gain (None ignores y), with shape (gains, count).

    No error depends on the prior mean, so x is drawn about 0, where rounding hides the least.
    """
    m, n = model.A.shape
    x = standard_normal(rng, (count, n), model.field) @ model.prior.covariance.root.T
    y = x @ model.A.T + standard_normal(rng, (count, m), model.field) @ model.noise.root.T
    errors = np.empty((len(gains), count))
    for row, gain, unit in zip(errors, gains, units, strict=True):
        parts = (x if gain is None else y @ gain.T - x).view(float) / math.sqrt(unit)
        np.einsum("ij,ij->i", parts, parts, out=row)
    return errors
