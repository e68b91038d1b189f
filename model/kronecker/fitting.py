"""Maximum-likelihood M, U and V, by alternating updates."""

import math
from dataclasses import dataclass
from itertools import count as counting

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import MAX_VARIABLES, Array, Field, adjoint, choose_field, frozen, in_field, numbers
from ..errors import InputError
from ..language import tr
from ..linalg import gram, solve_triangular
from ..progress import Progress, no_progress
from .terms import DensityTerms

_SINGULAR = 1e-14  # the share of a variance that the others leave unexplained


def least_samples(m: int, n: int) -> int:
    """The fewest m×n samples for which M, U and V almost surely have one estimate, up to scale.

    One sample goes to the mean. The rest must exceed m/n + n/m, or just reach it when m and n are coprime
    (Derksen and Makam).
    """
    slack = 1 if math.gcd(m, n) == 1 else -1
    return 1 + next(N for N in counting(1) if m * m + n * n - N * m * n <= slack)


@dataclass(frozen=True, eq=False)
class Fit:
    """Estimates from `count` samples, with tr U = m, and the log-likelihood after each update of U and V."""

    M: Array
    U: Array
    V: Array
    count: int
    log_likelihoods: Array
    converged: bool

    @property
    def steps(self) -> int:
        return len(self.log_likelihoods)

    @property
    def summary(self) -> str:
        if not self.converged:
            return tr(
                "The fit had not converged at step {steps}, so U and V are not the best estimates. "
                "More samples would help.",
                steps=self.steps,
            )
        return tr("The fit to {count} samples converged at step {steps}.", count=self.count, steps=self.steps)


def flip_flop(
    samples: ArrayLike,
    *,
    field: Field | None = None,
    tolerance: float = 1e-10,
    max_steps: int = 1000,
    progress: Progress = no_progress,
) -> Fit:
    """Fit a matrix normal to `samples` of shape (count, m, n).

    Each step whitens the rows of the residuals and then their columns, which can only raise the
    likelihood. It has converged when both are white to within `tolerance`, a test that is free of units.
    Too few samples and degenerate ones raise `InputError`; running out of steps is told by `converged`.
    """
    X = _checked(samples, field)
    count, m, n = X.shape
    field = choose_field(None, X)
    # Measured from the first sample, an entry that never changes has residuals of exactly zero.
    with np.errstate(over="ignore", invalid="ignore"):
        residuals = np.subtract(X.transpose(1, 0, 2), X[0][:, None], order="C")  # (m, count, n)
        shift = residuals.mean(axis=1, keepdims=True)
        residuals -= shift
    if not abs(residuals).max() < 1e160:
        raise _out_of_range()

    # Rows and columns of like size keep the sums of squares in range.
    roots = []
    for axis, others in enumerate(((1, 2), (0, 1))):
        sizes = abs(residuals).max(axis=others, keepdims=True)
        if not sizes.all():
            raise _constant(axis, int(sizes.argmin()))
        if sizes.min() < 1e-300:  # its variance underflows, and complex division by it would overflow
            raise _out_of_range()
        residuals /= sizes
        roots.append(np.diag(sizes.ravel()).astype(X.dtype))

    history, done = [], 0.0
    for _ in range(max(max_steps, 1)):
        rows, row_root = _whiten(residuals.reshape(m, -1), 0)
        columns, column_root = _whiten(rows.reshape(-1, n).T, 1)
        residuals = columns.T
        roots = [roots[0] @ row_root, roots[1] @ column_root]
        for axis, root in enumerate(roots):
            _require_independent(root, axis)
        log_det_U, log_det_V = (2 * float(np.log(root.diagonal().real).sum()) for root in roots)
        # White residuals have a mean quadratic term of exactly mn.
        history.append(count * DensityTerms((m, n), field, m * n, log_det_U, log_det_V).log_density)
        change = max(abs(root - np.eye(len(root))).max() for root in (row_root, column_root))
        if change <= tolerance:
            break
        done = max(done, len(history) / max(max_steps, 1), math.log(change) / math.log(max(tolerance, 1e-16)))
        progress(min(done, 1.0))
    progress(1.0)
    U, V = _factors(*roots)
    M = frozen(X[0] + shift[:, 0])
    return Fit(M, frozen(U), frozen(V), count, frozen(history), bool(change <= tolerance))


def _checked(samples: ArrayLike, field: Field | None) -> Array:
    X = numbers(samples, "samples")
    if X.ndim != 3 or not all(0 < side <= MAX_VARIABLES for side in X.shape[1:]):
        message = tr(
            "samples must have shape (count, m, n), with m and n from 1 to {most}, not {shape}.",
            most=MAX_VARIABLES,
            shape=X.shape,
        )
        raise InputError(message, "samples")
    count, m, n = X.shape
    if count < least_samples(m, n):
        message = tr(
            "Too few samples: fitting a {m}×{n} matrix takes at least {least}, not {count}.",
            m=m,
            n=n,
            least=least_samples(m, n),
            count=count,
        )
        raise InputError(message, "samples")
    return in_field(X, choose_field(field, X), "samples")


def _whiten(data: Array, axis: int) -> tuple[Array, Array]:
    """(L⁻¹·data, L), where L·Lᴴ is the covariance among the rows of `data`."""
    try:
        root = np.linalg.cholesky(data @ adjoint(data) / data.shape[1])
    except np.linalg.LinAlgError:
        raise _dependent(axis) from None
    _require_independent(root, axis)
    return solve_triangular(root, np.eye(len(root)), lower=True) @ data, root


def _require_independent(root: Array, axis: int) -> None:
    if not (root.diagonal().real > math.sqrt(_SINGULAR) * abs(root).max(axis=1)).all():
        raise _dependent(axis)


def _factors(row_root: Array, column_root: Array) -> tuple[Array, Array]:
    """U and V from their roots, scaled to tr U = m."""
    largest = abs(row_root).max()
    scale = largest * np.linalg.norm(row_root / largest) / math.sqrt(len(row_root))
    with np.errstate(all="ignore"):
        U, V = (gram(root) for root in (row_root / scale, column_root * scale))
    if not all(np.isfinite(C).all() and C.diagonal().all() for C in (U, V)):
        raise _out_of_range()
    return U, V


def _out_of_range() -> InputError:
    return InputError(tr("The samples' variances are beyond the range of floating-point numbers."), "samples")


def _constant(axis: int, index: int) -> InputError:
    if axis == 0:
        message = tr("Row {index} is the same in every sample, so U cannot be estimated.", index=index + 1)
    else:
        message = tr("Column {index} is the same in every sample, so V cannot be estimated.", index=index + 1)
    return InputError(message, "samples")


def _dependent(axis: int) -> InputError:
    if axis == 0:
        message = tr("The samples are degenerate: some rows determine another, so U would be singular.")
    else:
        message = tr("The samples are degenerate: some columns determine another, so V would be singular.")
    return InputError(message, "samples")
