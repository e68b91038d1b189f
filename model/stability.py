"""Ways to write the product of two scalar Gaussians, in floating point beside the exact value."""

import cmath
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .errors import InputError
from .fusion import Fusion
from .gaussian import Gaussian
from .language import tr


@dataclass(frozen=True)
class Evaluation:
    """What one way of writing the product gives, and how many of its digits are right, from 0 to 16.

    The mean's error is measured against the larger of |μ| and σ.
    """

    mean_formula: str
    variance_formula: str
    mean: complex
    variance: float
    mean_digits: float
    variance_digits: float


@dataclass(frozen=True)
class ScalarForms:
    """The exact product, rounded once, and each way to compute it.

    `precision`, `gain` and `complement` are right on paper. `misprint` is not. `sharper_first` is `fuse`.
    """

    mean: complex
    variance: float
    precision: Evaluation
    gain: Evaluation
    complement: Evaluation
    misprint: Evaluation
    sharper_first: Evaluation


def scalar_forms(first: Gaussian, second: Gaussian) -> ScalarForms:
    """Evaluate each formula for the product of two scalars, just as it is written."""
    product = Fusion([first, second]).product
    if product.dimension != 1 or not (first.covariance.rank or second.covariance.rank):
        raise InputError(
            tr("The formulas need two scalar factors, at least one with some variance."), "first"
        )
    m1, m2 = first.mean.view(float), second.mean.view(float)  # real and imaginary parts go separately
    v1, v2 = first.covariance.variances[0], second.covariance.variances[0]

    exact_gain = Fraction(v1) / (Fraction(v1) + Fraction(v2))
    exact_parts = [
        Fraction(a) + exact_gain * (Fraction(b) - Fraction(a)) for a, b in zip(m1, m2, strict=True)
    ]
    exact_mean, exact_variance = (
        _number([float(part) for part in exact_parts]),
        float(exact_gain * Fraction(v2)),
    )
    yardstick = max(math.hypot(*exact_parts), math.sqrt(exact_variance))

    def judged(mean_formula: str, variance_formula: str, parts: list[float], variance: float) -> Evaluation:
        mean, variance = _number(parts), float(variance)
        digits = _digits(mean - exact_mean, yardstick), _digits(variance - exact_variance, exact_variance)
        return Evaluation(mean_formula, variance_formula, mean, variance, *digits)

    with np.errstate(all="ignore"):
        g, harmonic = v1 / (v1 + v2), 1 / (1 / v1 + 1 / v2)
        by_precision, by_gain = (harmonic * (m1 / v1 + m2 / v2)).tolist(), (m1 + g * (m2 - m1)).tolist()
        step = "μ₁ + g(μ₂ − μ₁)"
        sharper = (step, "σ₁²/(1 + σ₁²/σ₂²)") if v1 <= v2 else ("μ₂ + (1 − g)(μ₁ − μ₂)", "σ₂²/(1 + σ₂²/σ₁²)")
        return ScalarForms(
            exact_mean,
            exact_variance,
            precision=judged("σ²(μ₁/σ₁² + μ₂/σ₂²)", "1/(1/σ₁² + 1/σ₂²)", by_precision, harmonic),
            gain=judged(step, "g·σ₂²", by_gain, g * v2),
            complement=judged(step, "(1 − g)·σ₁²", by_gain, (1 - g) * v1),
            misprint=judged(step, "g·σ₁²", by_gain, g * v1),
            sharper_first=judged(*sharper, product.mean.view(float).tolist(), product.covariance.trace),
        )


def _number(parts: list[float]) -> complex:
    return complex(*parts) if len(parts) == 2 else parts[0]


def _digits(error: complex, size: float) -> float:
    if error == 0:
        return 16.0
    if not (cmath.isfinite(error) and size):
        return 0.0
    return abs(math.log10(min(max(math.hypot(error.real, error.imag) / size, 1e-16), 1.0)))
