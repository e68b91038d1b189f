"""QAM symbols sent through a linear model, and three ways to equalise them.

The symbols s are independent, with unit power, and x = r + Ls with LLᴴ = Σ₁. So x keeps the prior's mean
and covariance, and x = s when the prior is CN(0, I). A prior of rank k carries k streams. The real field
has only the in-phase half of each constellation: 2-, 4- or 8-PAM.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arguments import generator, whole_number
from .arrays import Array, Field, Seed, frozen
from .covariance import standard_normal
from .errors import InputError
from .experiment import STANDARD_ERRORS, chunks
from .gaussian import Gaussian
from .language import tr
from .linear_model import LinearModel
from .progress import Progress, no_progress

QAM_ORDERS = (4, 16, 64)


@dataclass(frozen=True)
class Constellation:
    """Square QAM of unit power with `order` points, or its in-phase half in the real field."""

    order: int
    field: Field = "complex"

    def __post_init__(self) -> None:
        if self.order not in QAM_ORDERS:
            raise InputError(tr("order must be 4, 16 or 64, not {value}.", value=repr(self.order)), "order")

    @property
    def name(self) -> str:
        if self.field == "real":
            return "BPSK" if self.order == 4 else f"{self.levels}-PAM"
        return "QPSK" if self.order == 4 else f"{self.order}-QAM"

    @property
    def levels(self) -> int:
        """The number of values that each real part takes."""
        return math.isqrt(self.order)

    @property
    def _parts(self) -> int:
        return 2 if self.field == "complex" else 1

    @property
    def spacing(self) -> float:
        """The distance between neighbours."""
        return math.sqrt(12 / (self.order - 1) / self._parts)

    @property
    def points(self) -> Array:
        amplitudes = (np.arange(self.levels) - (self.levels - 1) / 2) * self.spacing
        return amplitudes if self.field == "real" else (amplitudes[:, None] + 1j * amplitudes).ravel()

    def decide(self, values: Array) -> Array:
        """The index in `points` that is nearest to each value."""

        def level(part: Array) -> Array:
            return np.asarray(np.clip(part / self.spacing + self.levels / 2, 0, self.levels - 1), np.int8)

        return (
            level(values) if self.field == "real" else level(values.real) * self.levels + level(values.imag)
        )

    def symbol_error_rate(self, sinr: ArrayLike) -> Array:
        """The closed form for an unbiased estimate with Gaussian error, at each SINR (a ratio, not dB)."""
        distance = self.spacing / 2 * np.sqrt(np.asarray(sinr, float) * (self._parts / 2))
        per_part = (1 - 1 / self.levels) * np.vectorize(math.erfc, otypes=[float])(distance)
        return np.asarray(per_part if self.field == "real" else per_part * (2 - per_part))


@dataclass(frozen=True, eq=False)
class Equalised:
    """One equaliser's output for the first trials, `symbols` (kept, streams), and its errors in all.

    `sinr` (streams,) is a ratio. `interval` is a 95% confidence interval of `error_rate`. `theory` is the
    closed form at that SINR: exact for zero forcing or a diagonal channel, otherwise an approximation
    that takes interference to be Gaussian. A biased estimate has none.
    """

    symbols: Array
    sinr: Array
    errors: int
    error_rate: float
    interval: tuple[float, float]
    theory: float | None

    @property
    def sinr_db(self) -> Array:
        with np.errstate(divide="ignore"):
            return np.asarray(10 * np.log10(self.sinr))


@dataclass(frozen=True, eq=False)
class QamResult:
    """`sent` (kept, streams) indexes `constellation.points`. LMMSE shrinks stream k by `bias[k]`.

    There is no zero forcing where the streams cannot be told apart without the prior.
    """

    constellation: Constellation
    trials: int
    sent: Array
    bias: Array
    lmmse: Equalised
    unbiased: Equalised
    zero_forcing: Equalised | None


def qam_experiment(
    model: LinearModel,
    order: int = 16,
    trials: int = 10_000,
    rng: Seed = 0,
    progress: Progress = no_progress,
    *,
    keep: int = 20_000,
) -> QamResult:
    """Send `trials` vectors of symbols at the model's own SNR, and keep about `keep` symbols to draw."""
    constellation, rng = Constellation(order, model.field), generator(rng)
    trials, link = whole_number(trials, "trials", least=2), _link(model)
    (m, streams), points = link.A.shape, constellation.points
    bias = np.maximum(np.einsum("ij,ji->i", link.gain, link.A).real, 0)
    bias[~link.A.any(axis=0)] = 0
    with np.errstate(divide="ignore", over="ignore"):
        sinr = bias / link.posterior_cov.diagonal().real  # b/(1 − b), without the cancellation
        gains = [link.gain, link.gain / np.where(bias > 1e-300, bias, np.inf)[:, None]]
        sinrs = [sinr, sinr]
        if link.least_squares_gain is not None and link.least_squares_cov is not None:
            gains.append(link.least_squares_gain)
            sinrs.append(1 / link.least_squares_cov.variances)

    kept = min(trials, -(-whole_number(keep, "keep") // streams))
    first_sent = np.empty((kept, streams), np.int8)
    first_outputs = np.empty((len(gains), kept, streams), points.dtype)
    tallies = np.zeros((len(gains), streams + 1), int)  # how many trials had 0, 1, … wrong symbols
    start = 0
    for count, done in chunks(link, trials):
        sent = rng.integers(len(points), size=(count, streams), dtype=np.int8)
        y = points[sent] @ link.A.T + standard_normal(rng, (count, m), model.field) @ link.noise.root.T
        room = max(kept - start, 0)
        first_sent[start : start + count] = sent[:room]
        for gain, outputs, tally in zip(gains, first_outputs, tallies, strict=True):
            output = y @ gain.T
            outputs[start : start + count] = output[:room]
            tally += np.bincount((constellation.decide(output) != sent).sum(axis=1), minlength=streams + 1)
        start += count
        progress(done)

    theories = [None, *(float(constellation.symbol_error_rate(ratio).mean()) for ratio in sinrs[1:])]
    lmmse, unbiased, *rest = (
        Equalised(outputs, frozen(ratio), *_error_rate(tally), theory)
        for outputs, ratio, tally, theory in zip(frozen(first_outputs), sinrs, tallies, theories, strict=True)
    )
    zero_forcing = rest[0] if rest else None
    return QamResult(constellation, trials, frozen(first_sent), frozen(bias), lmmse, unbiased, zero_forcing)


def _link(model: LinearModel) -> LinearModel:
    """The model as the symbols see it: y − Ar = (AL)s + w."""
    streams = model.prior.covariance.rank
    if not streams:
        raise InputError(tr("The prior has no variance, so it cannot carry symbols."), "model")
    return LinearModel(
        Gaussian(np.zeros(streams), np.eye(streams), model.field), model.signal_root, model.noise
    )


def _error_rate(tally: Array) -> tuple[int, float, tuple[float, float]]:
    """The number of errors, their rate, and Wilson's interval for it.

    The streams of one trial err together, so they count only as many independent symbols as the spread
    between trials shows.
    """
    trials, streams = int(tally.sum()), len(tally) - 1
    errors = int(tally @ np.arange(streams + 1))
    rate = errors / (trials * streams)
    spread = float(tally @ (np.arange(streams + 1) / streams - rate) ** 2) / trials
    independent = trials * (min(rate * (1 - rate) / spread, streams) if spread else 1)
    pull = STANDARD_ERRORS**2 / independent
    centre = (rate + pull / 2) / (1 + pull)
    half_width = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return errors, rate, (min(max(centre - half_width, 0.0), rate), max(min(centre + half_width, 1.0), rate))
