"""The covariance of real joint samples, beside the theory."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import generator, whole_number
from ..arrays import Array, Seed, adjoint, frozen
from ..covariance import standard_normal
from ..errors import InputError
from ..language import tr
from ..linalg import row_norms
from ..progress import Progress, no_progress
from .normal import MatrixNormal
from .product import Stacking
from .sandwich import Sandwich

MAX_EMPIRICAL_ENTRIES = 1024  # along each side of the block
_BATCH_ENTRIES = 2**18


@dataclass(frozen=True, eq=False)
class EmpiricalCovariance:
    """A block of the table as `estimate`d from all the samples, and in `theory`.

    errors[k] is the error after counts[k] samples: the root mean square over the block of
    (estimate − theory) / (σ_row·σ_column), which is free of units. `expected_errors` is what theory
    predicts for it, falling as 1/√count.
    """

    estimate: Array
    theory: Array
    counts: Array
    errors: Array
    expected_errors: Array


def empirical_covariance(
    distribution: MatrixNormal,
    count: int,
    rows: ArrayLike | None = None,
    columns: ArrayLike | None = None,
    *,
    stacking: Stacking = "columns",
    rng: Seed = 0,
    progress: Progress = no_progress,
) -> EmpiricalCovariance:
    """The mean of (x − μ)(x − μ)ᴴ over `count` draws of X, for a block of the table.

    `rows` and `columns` are indices into the stacked vector, at most `MAX_EMPIRICAL_ENTRIES` each; `rows`
    defaults to all, and `columns` to `rows`. Only the rows and columns of X that they touch are drawn, in
    batches, so memory does not grow with the count.
    """
    count = whole_number(count, "count", least=1)
    product = distribution.product(stacking)
    columns = rows if columns is None else columns
    (i, j), (k, l) = (map(np.ravel, product.positions(indices)) for indices in (rows, columns))  # noqa: E741
    if not all(0 < len(side) <= MAX_EMPIRICAL_ENTRIES for side in (i, k)):
        message = tr(
            "The empirical covariance takes 1 to {most} rows and columns at a time, not {rows}×{columns}.",
            most=MAX_EMPIRICAL_ENTRIES,
            rows=len(i),
            columns=len(k),
        )
        raise InputError(message, "rows")
    theory = product.covariance(rows, columns)

    left, u_deviations, u_places = _unit_root(distribution.L_U, np.r_[i, k])
    right, v_deviations, v_places = _unit_root(distribution.L_V, np.r_[j, l])
    row_places, column_places = np.split(u_places * len(right) + v_places, [len(i)])
    row_deviations, column_deviations = np.split(u_deviations * v_deviations, [len(i)])
    correlation = product.correlation(rows, columns)
    varies = ~np.isnan(correlation)
    correlation[~varies] = 0

    counts = np.unique(np.rint(np.geomspace(count, 1, 1 + int(8 * np.log10(count)))).astype(int))
    source, colour = generator(rng), Sandwich(left, right)
    batch = max(_BATCH_ENTRIES // max(len(left) * len(right), len(i), len(k)), 1)
    total, drawn, errors = np.zeros_like(theory), 0, []
    for target in counts.tolist():
        while drawn < target:
            size = min(batch, target - drawn)
            Z = standard_normal(source, (size, len(left), len(right)), distribution.field)
            x = colour(Z).reshape(size, -1)
            total += x.take(row_places, 1).T @ x.take(column_places, 1).conj()
            drawn += size
            progress(drawn / count)
        errors.append(np.linalg.norm(total / drawn - correlation) / np.sqrt(total.size))

    # One product x·ȳ of unit variables has variance 1 + ρ² when real, and 1 when complex.
    variance = varies.mean() + (distribution.field == "real") * np.mean(abs(correlation) ** 2)
    estimate = total / count * row_deviations[:, None] * column_deviations
    return EmpiricalCovariance(*map(frozen, (estimate, theory, counts, errors, np.sqrt(variance / counts))))


def _unit_root(root: Array, indices: Array) -> tuple[Array, Array, Array]:
    """A root of the correlations among the distinct `indices`, then each one's deviation and place."""
    distinct, places = np.unique(indices, return_inverse=True)
    deviations = row_norms(root[distinct])
    unit_rows = root[distinct] / np.where(deviations > 0, deviations, 1)[:, None]
    return adjoint(np.linalg.qr(adjoint(unit_rows)).R), deviations[places], places
