"""What a set of readings teaches about x, direction by direction."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from .arrays import Array, adjoint, frozen
from .covariance import Covariance
from .linalg import balanced_rank, power_of_two, row_norms
from .notation import format_number, subscript
from .readings import Readings
from .solver import out_of_range


@dataclass(frozen=True, eq=False)
class Direction:
    """The combination `weights @ x`, with weights of unit length, and its variance before and after.

    It is "unobserved" if y is independent of it, and "known" if the prior already fixes it.
    """

    weights: Array
    prior_variance: float
    posterior_variance: float
    kind: Literal["observed", "unobserved", "known"]

    @property
    def learnt(self) -> float:
        """The share of the prior variance that the readings remove, from 0 to 1."""
        return 1 - self.posterior_variance / self.prior_variance if self.prior_variance else 0.0

    def name(self, symbol: str = "x", terms: int = 3) -> str:
        """The combination with its largest `terms`, such as 0.71 x₁ − 0.71j x₂."""
        sizes = np.abs(self.weights)
        present = np.count_nonzero(sizes > 1e-12)
        text = ""
        for k in sorted(np.argsort(-sizes, kind="stable")[: min(terms, present)].tolist()):
            weight = format_number(self.weights[k], 2, compact=True)
            if any(sign in weight[1:].replace("e−", "") for sign in "+−"):
                weight = f"({weight})"
            sign, weight = "−" if weight[0] == "−" else "+", weight.removeprefix("−")
            variable = symbol + subscript(k) if len(sizes) > 1 else symbol
            text += f" {sign} {variable}" if weight == "1" else f" {sign} {weight} {variable}"
        text = text[3:] if text[1] == "+" else "−" + text[3:]
        return text + " + …" if present > terms else text


@np.errstate(all="ignore")
def directions(prior: Covariance, readings: Readings, signal_root: Array) -> tuple[Direction, ...]:
    """The generalised eigenvectors of the posterior and prior covariances.

    Write x = r + Lz with z white, so that the readings see z through `signal_root` = AL. Noise-free rows
    fix some directions of z. Among the others, the whitened AL with singular value s leaves 1/(1 + s²) of
    the variance.
    """
    size = signal_root.shape[1]
    exact = readings.constrain @ signal_root
    terms = np.abs(readings.constrain) @ np.abs(signal_root)
    if not np.isfinite(terms).all():
        raise out_of_range()
    exact[np.abs(exact) <= 1e-12 * terms] = 0
    fixed = balanced_rank(exact)
    basis = np.linalg.svd(exact / power_of_two(row_norms(exact))[:, None])[2]

    white = readings.whiten @ signal_root @ adjoint(basis[fixed:])
    if not np.isfinite(white).all():
        raise out_of_range()
    strengths, turn = _graded_svd(white)
    observed = balanced_rank(signal_root)
    spreads = np.ones(size)  # posterior over prior standard deviation
    spreads[:fixed] = 0
    spreads[fixed : fixed + len(strengths)] = 1 / np.hypot(1, strengths)
    spreads[observed:] = 1

    # Readings of equal strength keep their order, so this `whiten` undoes the prior's own root.
    whitening = Readings.of(None, prior, np.zeros(prior.dimension))
    in_z = np.vstack([basis[:fixed], turn @ basis[fixed:]])
    weights = np.vstack([in_z @ whitening.whiten, whitening.constrain])
    lengths = row_norms(weights)
    weights = weights / lengths[:, None]
    sizes = np.abs(weights)
    leading = weights[
        np.arange(len(weights)), (sizes > 0.5 * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    ]
    weights = frozen(weights * (leading.conj() / np.abs(leading))[:, None])  # the phase is free: fix it
    before, after = (1 / lengths[:size]) ** 2, (spreads / lengths[:size]) ** 2
    unknown = (
        Direction(weights[k], before.item(k), after.item(k), "observed" if k < observed else "unobserved")
        for k in range(size)
    )
    return (*unknown, *(Direction(row, 0.0, 0.0, "known") for row in weights[size:]))


def _graded_svd(M: Array) -> tuple[Array, Array]:
    """The singular values and Vᴴ. Sorting by size first keeps the small ones of a badly scaled M accurate."""
    if not M.size:
        return np.zeros(0), np.eye(M.shape[1])
    R, columns = scipy.linalg.qr(M[np.argsort(-row_norms(M))], mode="r", pivoting=True)
    V, values, _ = np.linalg.svd(adjoint(R[: min(M.shape)]))
    return values, adjoint(V)[:, np.argsort(columns)]
