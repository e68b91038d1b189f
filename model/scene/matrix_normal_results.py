"""What the matrix normal workspace works out from its scene, and the changes that it makes with that."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..kronecker import Construction, DensityTerms, Fit, MatrixNormal, flip_flop
from ..language import tr
from ..matrix import Matrix
from ..progress import Progress
from .checks import covariance_of, diagnosis_of
from .lmmse import LmmseScene
from .lmmse_results import with_new_truth
from .matrix_normal import MatrixNormalScene, Step
from .scene import Scene

MAX_FIT_ENTRIES = 2**25  # in all the drawn samples together


@dataclass(frozen=True, eq=False)
class MatrixNormalResults:
    """The distribution, one `draw` of it, and the distribution at the `shown` step of the construction."""

    distribution: MatrixNormal
    draw: Construction
    shown: MatrixNormal

    def drawn(self, step: Step = "X") -> Array:
        """The m×n draw at one step."""
        matrix: Array = getattr(self.draw, step)[0]
        return matrix


def solve(part: MatrixNormalScene, seed: int) -> MatrixNormalResults:
    """Raises InputError if U or V is no covariance."""
    invalid = [name for name in "UV" if not diagnosis_of(getattr(part, name)).is_valid]
    if len(invalid) == 2:
        raise InputError(tr("Neither U nor V is a valid factor, so there is no such distribution."), "U")
    if invalid:
        message = tr("{name} is not a valid factor, so there is no such distribution.", name=invalid[0])
        raise InputError(message, invalid[0])
    distribution = MatrixNormal(
        part.M.values, covariance_of(part.U, "U"), covariance_of(part.V, "V"), part.field
    )
    step = part.shown_step
    shown = distribution if step == "X" else distribution.stages()[Construction._fields.index(step)]
    draw = distribution.construction(1, np.random.default_rng([seed, part.draw]))
    return MatrixNormalResults(distribution, draw, shown)


@lru_cache(2)
def _identity(size: int) -> Matrix:
    return Matrix(np.eye(size))


def step_symbols(step: Step) -> tuple[str, str]:
    """The names of the row and the column factor at one step of the construction."""
    return "I" if step == "Z" else "U", "I" if step in ("Z", "left") else "V"


def step_factors(part: MatrixNormalScene) -> tuple[Matrix, Matrix]:
    """The row and the column factor at the step that is shown."""
    rows, columns = step_symbols(part.shown_step)
    return part.U if rows == "U" else _identity(part.m), part.V if columns == "V" else _identity(part.n)


def table_factors(part: MatrixNormalScene) -> tuple[Matrix, ...]:
    """As `step_factors`, but at c = 1 wherever c cancels, so that it cannot move the table's last digit."""
    return part.factors if step_symbols(part.shown_step) == ("U", "V") else step_factors(part)


def without_noise(log_det: float, size: float) -> float:
    """Zero, for what is no more than the rounding in a sum of logarithms of this size."""
    return 0.0 if abs(log_det) < 1e-15 * size else log_det


def density_at(distribution: MatrixNormal, X: Array) -> DensityTerms:
    """The terms to show, in which a determinant of 1 has the logarithm 0."""
    terms = distribution.density_terms(X)
    m, n = terms.shape
    return replace(
        terms, log_det_U=without_noise(terms.log_det_U, m), log_det_V=without_noise(terms.log_det_V, n)
    )


def fit_to_draws(distribution: MatrixNormal, count: int, seed: int, progress: Progress) -> Fit:
    most = MAX_FIT_ENTRIES // distribution.M.size
    if count > most:
        message = tr("At this size, at most {most} samples can be drawn for a fit.", most=f"{most:,}")
        raise InputError(message, "count")
    return flip_flop(distribution.sample(count, seed), progress=progress)


def with_estimates(scene: Scene, **matrices: Array) -> Scene:
    """`scene` with new values for any of M, U and V."""
    for name, values in matrices.items():
        scene = scene.set(f"matrix_normal.{name}", Matrix(values))
    return scene


def lmmse_through(scene: Scene, X: Array) -> LmmseScene:
    """The scene's LMMSE inputs with A = X, in the field of the matrix normal, and a y that came through X.

    An SNR that the user has set stays, so that channels can be compared. Otherwise the noise stays.
    """
    before = scene.lmmse
    part = before.set("A", Matrix(X)).set("field", scene.matrix_normal.field)
    if before.unscaled_noise_cov and before.snr_db is not None:
        with suppress(InputError):  # a draw of zeros has no SNR
            part = part.set("snr_db", before.snr_db)
    with suppress(InputError):  # an invalid Σ₁ or Σ₂ gives no y, and says so in its own workspace
        return with_new_truth(part, scene.seed)
    return part
