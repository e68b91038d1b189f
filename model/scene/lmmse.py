"""The inputs of the LMMSE workspace: y = Ax + w."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, Self

import numpy as np

from ..arrays import MAX_DIMENSION, Field
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from ..power import noise_db, signal_db
from ..qam import Constellation
from ..solver import out_of_range
from .coordinates import choose_coordinate, viewed_pair
from .node import Part, require_shape, require_size

Panel = Literal["estimate", "error", "symbols"]
MIN_TRIALS, MAX_TRIALS = 100, 10_000_000
_SNR_DECIMALS = 10  # what lies beyond is rounding, and a typed 20 dB must read back as 20


@dataclass(frozen=True)
class LmmseScene(Part):
    field: Field = "complex"
    prior_mean: Matrix = Matrix([0, 0])
    prior_cov: Matrix = Matrix([[1, 0], [0, 1]])
    A: Matrix = Matrix([[1, 1j]])
    noise_cov: Matrix = Matrix(1)
    y: Matrix = Matrix(3)
    unscaled_noise_cov: Matrix | None = None  # Σ₂ before an SNR was set, so that rounding never adds up
    truth: Matrix | None = None  # the x that y was drawn from, for as long as that holds
    truths_drawn: int = 0
    panel: Panel = "estimate"
    estimate_picture: Literal["all", "x", "y", "learnt"] = "all"
    symbols_picture: Literal["all", "lmmse", "unbiased", "zero_forcing", "error_rate"] = "all"
    qam_order: int = 16
    trials: int = 10_000  # at each SNR
    x_coordinates: tuple[int, ...] = (0, 1)  # the two real coordinates in view
    y_coordinates: tuple[int, ...] = (0, 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        m, n = self.A.shape
        require_size(max(m, n), MAX_DIMENSION)
        for name, matrix, shape in (
            ("r", self.prior_mean, (n, 1)),
            ("Σ₁", self.prior_cov, (n, n)),
            ("Σ₂", self.noise_cov, (m, m)),
            ("y", self.y, (m, 1)),
            ("unscaled_noise_cov", self.unscaled_noise_cov, (m, m)),
            ("truth", self.truth, (n, 1)),
        ):
            if matrix:
                require_shape(matrix, shape, name)
        Constellation(self.qam_order)  # refuses any other order
        if not MIN_TRIALS <= self.trials <= MAX_TRIALS:
            message = tr(
                "An experiment takes from {least} to {most} trials, not {count}.",
                least=MIN_TRIALS,
                most=f"{MAX_TRIALS:,}",
                count=self.trials,
            )
            raise InputError(message, "trials")

    @property
    def readings(self) -> int:
        return self.A.shape[0]

    @property
    def unknowns(self) -> int:
        return self.A.shape[1]

    @property
    def x_viewed(self) -> tuple[int, int]:
        return viewed_pair(self.x_coordinates, self.unknowns, self.field)

    @property
    def y_viewed(self) -> tuple[int, int]:
        return viewed_pair(self.y_coordinates, self.readings, self.field)

    x_across = property(lambda self: self.x_viewed[0])
    x_up = property(lambda self: self.x_viewed[1])
    y_across = property(lambda self: self.y_viewed[0])
    y_up = property(lambda self: self.y_viewed[1])

    @property
    def noise_shape(self) -> Matrix:
        """Σ₂ up to its scale: the same matrix, wherever the SNR is set."""
        return self.unscaled_noise_cov or self.noise_cov

    @property
    def snr_db(self) -> float | None:
        """10 log₁₀(tr AΣ₁Aᴴ / tr Σ₂), or None unless both are positive."""
        snr_db = _snr_db(self.A, self.prior_cov, self.noise_cov)
        return round(snr_db, _SNR_DECIMALS) + 0.0 if math.isfinite(snr_db) else None

    def replaced(self, name: str, value: Any) -> Self:
        changed = super().replaced(name, value)
        return changed.replaced("truth", None) if changed.field != self.field else changed

    def conformed(self, name: str, value: Any) -> dict[str, Any]:
        if name in ("x_across", "x_up", "y_across", "y_up"):
            return {f"{name[0]}_coordinates": self._viewing(name, value)}
        if name == "snr_db":
            return self._at_snr(value)
        m, n = self.A.shape
        if name == "A":
            m, n = value.shape
        elif name in ("prior_mean", "prior_cov", "unknowns"):
            n = value if name == "unknowns" else value.shape[0]
        elif name in ("y", "noise_cov", "readings"):
            m = value if name == "readings" else value.shape[0]
        else:
            return {name: value}
        for size in (m, n):
            require_size(size, MAX_DIMENSION)
        matrices = {
            "prior_mean": self.prior_mean.resized(n, 1),
            "prior_cov": _resized_covariance(self.prior_cov, n, afresh=name == "A"),
            "A": self.A.resized(m, n, diagonal=1),
            "noise_cov": _resized_covariance(self.noise_cov, m, afresh=name == "A"),
            "y": self.y.resized(m, 1),
        }
        if name in matrices:
            matrices[name] = value
        same_noise = matrices["noise_cov"] is self.noise_cov
        return {
            **matrices,
            "truth": None,
            "unscaled_noise_cov": self.unscaled_noise_cov if same_noise else None,
        }

    def _viewing(self, name: str, coordinate: int) -> tuple[int, int]:
        """From one component's complex plane, choosing another real part goes to that one's plane."""
        space, axis = name.split("_")
        across, up = self.get(f"{space}_viewed")
        in_a_plane = self.field == "complex" and across % 2 == 0 and up == across + 1
        if in_a_plane and axis == "across" and coordinate % 2 == 0:
            return coordinate, coordinate + 1
        return choose_coordinate((across, up), axis, coordinate)

    @np.errstate(all="ignore")
    def _at_snr(self, snr_db: float) -> dict[str, Any]:
        """Σ₂ scaled. A drawn truth stays, and the noise that was drawn with it is scaled too."""
        if self.snr_db is None:
            raise InputError(tr("The SNR cannot be set while the signal or the noise is zero."), "snr_db")
        shape = self.noise_shape
        decibels = _snr_db(self.A, self.prior_cov, shape) - snr_db
        scale = float(np.float64(10) ** (decibels / 10)) if round(decibels, _SNR_DECIMALS) else 1.0
        noise, y = shape.values * scale, self.y.values
        if self.truth:
            signal = self.A.values @ self.truth.values
            y = signal + (y - signal) * np.float64(10) ** ((self.snr_db - snr_db) / 20)
        underflows = np.abs(noise.diagonal()[shape.values.diagonal() != 0]) < np.finfo(noise.dtype).tiny
        if underflows.any() or not (np.isfinite(noise).all() and np.isfinite(y).all()):
            raise out_of_range()
        return {
            "noise_cov": Matrix(noise, shape.labels),
            "unscaled_noise_cov": shape,
            "y": self.y.with_values(y) if self.truth else self.y,
        }


def _resized_covariance(cov: Matrix, size: int, *, afresh: bool) -> Matrix:
    """New variables get the others' median variance, so that white noise stays white.

    With `afresh`, entries that an earlier resize cut off do not come back.
    """
    if size == cov.shape[0]:
        return cov
    variances = np.sort(np.abs(cov.values.diagonal()))
    start = Matrix(cov.values, cov.labels) if afresh else cov
    return start.resized(size, size, diagonal=float(variances[len(variances) // 2]))


@lru_cache(8)
def _signal_db(A: Matrix, prior_cov: Matrix) -> float:
    return signal_db(A.values, prior_cov.values)


def _snr_db(A: Matrix, prior_cov: Matrix, noise_cov: Matrix) -> float:
    return _signal_db(A, prior_cov) - noise_db(noise_cov.values)
