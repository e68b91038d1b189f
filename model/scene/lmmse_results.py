"""What follows from the LMMSE workspace's inputs."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Field, in_field
from ..directions import Direction
from ..errors import InputError
from ..gaussian import Gaussian
from ..language import tr
from ..linear_model import LinearModel
from ..matrix import Matrix
from ..sections import Band, reading_band
from ..solver import Contradiction
from .checks import covariance_of
from .lmmse import LmmseScene

_MOST_BANDS = 6  # more would tint the whole plane


def model_about_zero(prior_cov: Matrix, A: Matrix, noise_cov: Matrix, field: Field) -> LinearModel:
    """Raises InputError if either matrix is no covariance."""
    prior = Gaussian(np.zeros(A.shape[1]), covariance_of(prior_cov, "Σ₁"), field)
    return LinearModel(prior, A.values, covariance_of(noise_cov, "Σ₂"))


@dataclass(frozen=True, eq=False)
class Receiver:
    """All that depends on Σ₁, A and Σ₂ alone, so that moving y or r works none of it out again.

    `signal_power` is tr AΣ₁Aᴴ and `variance_removed` is tr KAΣ₁. Row k of `weights` is direction k.
    """

    model: LinearModel
    gain: Matrix
    posterior_cov: Matrix
    signal_power: float
    variance_removed: float
    directions: tuple[Direction, ...]
    weights: Matrix


def receiver_of(part: LmmseScene) -> Receiver:
    """The slow half of the work. Raises InputError if there is no result."""
    model = model_about_zero(part.prior_cov, part.A, part.noise_cov, part.field)
    # These are worked out on first use, which must not be left to a frame of a drag.
    silence = np.zeros(part.readings)
    _ = model.predicted, model.posterior(silence), model.least_squares(silence), model.least_squares_cov
    with np.errstate(all="ignore"):
        signal_power = float((np.abs(model.signal_root) ** 2).sum())
        removed = float(np.einsum("ij,ji->", model.gain @ model.A, model.prior.cov).real)
    weights = Matrix([direction.weights for direction in model.directions])
    gain, cov = Matrix(model.gain), Matrix(model.posterior_cov)
    return Receiver(model, gain, cov, signal_power, removed, model.directions, weights)


@dataclass(frozen=True, eq=False)
class Estimate:
    """There is a `posterior`, or else a `problem`.

    `reading` is y with the noise about it, and `least_squares` is that estimate with its error's spread.
    """

    model: LinearModel
    predicted: Gaussian
    reading: Gaussian
    truth: Array | None
    posterior: Gaussian | None = None
    least_squares: Gaussian | None = None
    problem: str = ""

    @property
    @np.errstate(over="ignore")
    def squared_error(self) -> float | None:
        """‖x̂ − x‖², for the drawn truth."""
        if self.truth is None or self.posterior is None:
            return None
        return float((np.abs(self.posterior.mean - self.truth) ** 2).sum())

    @property
    @np.errstate(over="ignore")
    def surprise(self) -> float:
        """‖y − Ar‖."""
        return float(np.hypot.reduce(np.abs(self.reading.mean - self.predicted.mean)))

    @property
    @np.errstate(over="ignore", invalid="ignore")
    def true_signal(self) -> Array | None:
        """Ax, for the drawn truth."""
        return None if self.truth is None else self.model.A @ self.truth

    def bands(self, i: int, j: int, probability: float) -> dict[int, Band]:
        """By row, where each reading that involves only xᵢ and xⱼ puts them. Empty if there are many."""
        if self.model.field != "real":
            return {}
        A = self.model.A
        in_view = np.count_nonzero(A[:, [i, j]], axis=1)
        rows = np.flatnonzero((in_view > 0) & (in_view == np.count_nonzero(A, axis=1))).tolist()
        return {
            row: band
            for row in (rows if len(rows) <= _MOST_BANDS else ())
            if (band := reading_band(self.model, self.reading.mean, row, probability, i, j))
        }


def estimate_of(part: LmmseScene, receiver: Receiver) -> Estimate:
    """The quick half of the work. Raises InputError if even Ar is out of range."""
    model, y = receiver.model.with_prior_mean(part.prior_mean.vector), part.y.vector
    truth = in_field(part.truth.vector, part.field, "truth") if part.truth else None
    known = Estimate(model, model.predicted, Gaussian(y, model.noise, part.field), truth)
    try:
        posterior = model.posterior(y)
    except Contradiction:
        problem = tr(
            "No x can give this y, since some readings have no noise. Draw a truth to get one that fits."
        )
        return replace(known, problem=problem)
    except InputError as error:
        return replace(known, problem=str(error))
    try:
        fitted, spread = model.least_squares(y), model.least_squares_cov
    except InputError:  # beyond floating point, which the posterior need not be
        fitted = spread = None
    least_squares = None if fitted is None or spread is None else Gaussian(fitted, spread, part.field)
    return replace(known, posterior=posterior, least_squares=least_squares)


def with_new_truth(part: LmmseScene, seed: int) -> LmmseScene:
    """The next of the seed's draws of x and w, with y = Ax + w."""
    model = model_about_zero(part.prior_cov, part.A, part.noise_cov, part.field)
    count = abs(part.truths_drawn) + 1
    # Three numbers, so that no cloud shares these draws.
    x, y = model.with_prior_mean(part.prior_mean.vector).draw(np.random.default_rng([seed, 0, count]))
    return replace(part, truth=Matrix(x), y=part.y.with_values(y), truths_drawn=count)
