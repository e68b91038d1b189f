"""The experiments that the LMMSE workspace runs on its inputs."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Array, Field
from ..errors import InputError
from ..experiment import ErrorCurves, mse_against_snr
from ..language import tr
from ..linear_model import LinearModel
from ..matrix import Matrix
from ..progress import Progress
from ..qam import QamResult, qam_experiment
from .lmmse import LmmseScene
from .lmmse_results import model_about_zero

LOWEST_SNR, HIGHEST_SNR = -10, 40  # dB
_SPAN = HIGHEST_SNR - LOWEST_SNR


@dataclass(frozen=True)
class Sweep:
    """All that an experiment over a range of SNRs depends on.

    It stays equal while y, r or the SNR is moved, so those run nothing again.
    """

    prior_cov: Matrix
    A: Matrix
    noise_shape: Matrix
    field: Field
    trials: int
    seed: int
    lowest: int  # dB

    @classmethod
    def of(cls, part: LmmseScene, seed: int) -> Self:
        """The usual range, or one moved to hold the present SNR."""
        if (snr_db := part.snr_db) is None:
            raise InputError(tr("There is no SNR to vary while the signal or the noise is zero."))
        lowest = LOWEST_SNR
        if not LOWEST_SNR <= snr_db <= HIGHEST_SNR:
            lowest = 10 * math.floor(snr_db / 10) - (_SPAN - 10 if snr_db > 0 else 0)
        return cls(part.prior_cov, part.A, part.noise_shape, part.field, part.trials, seed, lowest)

    def errors(self, progress: Progress) -> ErrorCurves:
        """Mean squared error, every 2.5 dB."""
        return mse_against_snr(self._model(), self._levels(), self.trials, self.seed, progress)

    def error_rates(self, order: int, progress: Progress) -> dict[float, QamResult]:
        """The symbol experiment at every 2.5 dB, by SNR."""
        model, levels, rng = self._model(), self._levels().tolist(), np.random.default_rng(self.seed)
        results: dict[float, QamResult] = {}

        def overall(fraction: float) -> None:
            progress((len(results) + fraction) / len(levels))

        for level in levels:
            results[level] = qam_experiment(model.at_snr(level), order, self.trials, rng, overall, keep=1)
        return results

    def _levels(self) -> Array:
        return self.lowest + np.linspace(0, _SPAN, 21)

    def _model(self) -> LinearModel:
        return model_about_zero(self.prior_cov, self.A, self.noise_shape, self.field)


@dataclass(frozen=True)
class Channel:
    """The channel AL that the `streams` see, with LLᴴ = Σ₁.

    `heard` counts its directions in which the signal is stronger than the noise.
    """

    streams: int
    rank: int
    heard: int
    condition: float


def channel_of(model: LinearModel) -> Channel:
    """For a prior with some variance."""
    observed = [direction for direction in model.directions if direction.kind == "observed"]
    streams, condition = model.prior.covariance.rank, math.inf
    if len(observed) == streams:
        condition = float(np.linalg.cond(model.signal_root))
    # A signal as strong as the noise halves the variance.
    return Channel(streams, len(observed), sum(direction.learnt > 0.5 for direction in observed), condition)


def agreement(curves: ErrorCurves) -> tuple[int, int]:
    """How many of the LMMSE points have tr Σₓ within their 95% interval, and how many there are."""
    curve = curves.lmmse
    with np.errstate(invalid="ignore"):
        return int((np.abs(curve.simulated - curve.theory) <= curve.half_width).sum()), len(curve.theory)
