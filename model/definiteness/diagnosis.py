"""The verdict on a matrix, and everything that follows from it, worked out on demand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, frozen
from ..errors import InputError
from ..language import tr
from ..lazy import lazy
from ..linalg import read_only
from ..matrix import Matrix
from ..progress import Progress, no_progress
from . import spectrum, wording
from .arguments import square_matrix
from .contradiction import Combination, contradiction, obvious_contradiction, weakest_combination
from .ranges import EntryRange, Ranges, all_ranges
from .rounding import Rounding, likely_rounding
from .suspects import Suspects
from .unit_form import UnitForm, Verdict


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """What `diagnose` found. `matrix` is a read-only n×n copy of the input, in the input's precision.

    Each answer is computed when it is first asked for, and all share one eigendecomposition.
    """

    matrix: Array
    labels: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Diagnosis: {len(self.matrix)}×{len(self.matrix)}, {self.verdict}>"

    @lazy
    def unit_form(self) -> UnitForm:
        """The matrix scaled to a unit diagonal, on which every judgement is made."""
        return UnitForm(self.matrix)

    @lazy
    def verdict(self) -> Verdict:
        if len(self.matrix) == 1 and not (variance := self.matrix.item()).imag:
            return "definite" if variance.real > 0 else "indefinite" if variance.real else "semidefinite"
        return self.unit_form.verdict

    @property
    def is_valid(self) -> bool:
        """Whether the matrix can be a covariance: definite or semidefinite."""
        return self.verdict in ("definite", "semidefinite")

    @property
    def rank(self) -> int:
        return len(self.matrix) if self.verdict == "definite" else self.unit_form.rank

    @property
    def headline(self) -> str:
        """The verdict as a title, such as "Positive definite"."""
        return wording.headline(self)

    @property
    def explanation(self) -> str:
        """One sentence that names the place and the cause."""
        return wording.explanation(self)

    @lazy
    def eigenvalues(self) -> Array:
        """Of the matrix itself, ascending; exactly 0 where they count as zero. Empty if not Hermitian."""
        if self.verdict == "not_hermitian":
            return frozen([])
        return read_only(spectrum.eigenvalues(self.matrix, self.unit_form))

    @lazy
    def unit_eigenvalues(self) -> Array:
        """The same for the unit-diagonal form: the ones that `tolerance` applies to."""
        return frozen([] if self.verdict == "not_hermitian" else spectrum.unit_eigenvalues(self.unit_form))

    @property
    def tolerance(self) -> float:
        """(4 + √n)·eps·max|λ| of the unit-diagonal form. NaN if not Hermitian."""
        return math.nan if self.verdict == "not_hermitian" else self.unit_form.tolerance

    @property
    def condition_number(self) -> float:
        """max|λ| / min|λ|: infinite if singular, NaN if not Hermitian."""
        return _spread(self.eigenvalues)

    @property
    def unit_condition_number(self) -> float:
        """That of the unit-diagonal form, which does not depend on units."""
        return _spread(self.unit_eigenvalues)

    @lazy
    def disagreements(self) -> Array:
        """(k, 2): the places (row ≤ column) that differ from their mirror's conjugate, the worst first."""
        if self.verdict != "not_hermitian":
            return frozen(np.empty((0, 2), int))
        gaps = np.triu(self.unit_form.disagreement())
        return read_only(np.argwhere(gaps)[np.argsort(-gaps[gaps > 0], kind="stable")])

    @lazy
    def rounding(self) -> Rounding | None:
        """The rounding of the typed digits, if it could explain why the matrix is indefinite."""
        return likely_rounding(self.matrix, self.unit_form) if self.verdict == "indefinite" else None

    @lazy
    def combination(self) -> Combination | None:
        """A combination with negative variance (indefinite) or none (semidefinite)."""
        return weakest_combination(self.unit_form) if self.verdict in ("indefinite", "semidefinite") else None

    @lazy
    def short_combination(self) -> Combination | None:
        """The combination of the variables in `contradiction` alone, or `combination` if there are none."""
        members, size = list(self.contradiction), len(self.matrix)
        if len(members) in (0, size):
            return self.combination
        if len(members) == 1 or not (own := diagnose(self.matrix[np.ix_(members, members)]).combination):
            return None
        weights, shares = np.zeros(size, own.weights.dtype), np.zeros(size)
        weights[members], shares[members] = own.weights, own.shares
        return Combination(weights, shares, own.variance)

    @lazy
    def contradiction(self) -> tuple[int, ...]:
        """A small set of variables that is indefinite by itself, from which none can be dropped."""
        return contradiction(self.unit_form) if self.verdict == "indefinite" else ()

    @property
    def obvious_contradiction(self) -> tuple[int, ...]:
        """`contradiction` if it has one or two variables, which takes no decomposition; else empty."""
        return obvious_contradiction(self.unit_form) if self.verdict == "indefinite" else ()

    @lazy
    def _ranges(self) -> Ranges:
        return all_ranges(self.matrix, self.unit_form)

    @property
    def ranges(self) -> tuple[Array, Array]:
        """Read-only (centre, radius), as from `valid_ranges`."""
        return read_only(self._ranges.centre), read_only(self._ranges.radius)

    def entry_range(self, row: int, column: int) -> EntryRange | None:
        """The values of this entry, its mirror following, that make the matrix definite, if any do."""
        size = len(self.matrix)
        for name, index in ("row", row), ("column", column):
            if not isinstance(index, int | np.integer) or not 0 <= index < size:
                message = tr("{name} must be a whole number from 0 to {last}.", name=name, last=size - 1)
                raise InputError(message, name)
        return self._ranges.at(row, column)

    @lazy
    def suspects(self) -> Suspects:
        """The entries that could make the matrix definite alone, ranked. Empty if it is definite."""
        return Suspects(self.matrix, None if self.verdict == "definite" else self._ranges)

    def complete(self, progress: Progress = no_progress) -> Self:
        """Work out every answer now, as a worker thread would, so that none takes time later."""
        steps = {
            "verdict": 0.1,
            "ranges": 0.6,
            "suspects": 0.65,
            "combination": 0.7,  # before the eigenvalues, which come free with its eigenvectors
            "eigenvalues": 0.8,
            "unit_eigenvalues": 0.8,
            "rank": 0.8,
            "disagreements": 0.8,
            "rounding": 0.9,
            "contradiction": 0.95,
            "short_combination": 1.0,
        }
        progress(0.0)
        for answer, done in steps.items():
            getattr(self, answer)
            progress(done)
        return self


def _spread(eigenvalues: Array) -> float:
    if not len(eigenvalues):
        return math.nan
    smallest, largest = float(np.abs(eigenvalues).min()), float(np.abs(eigenvalues).max())
    return largest / smallest if smallest else math.inf


def diagnose(
    C: ArrayLike | Matrix | Diagnosis, labels: Sequence[str] | None = None, *, name: str = "C"
) -> Diagnosis:
    """Judge the square matrix C, whatever its units. A number is a 1×1 matrix; errors call C `name`.

    A `Matrix` brings its labels, and a pandas table its column names. A `Diagnosis` comes back as it is.
    """
    labels = () if labels is None else labels
    if isinstance(C, Diagnosis):
        return diagnose(C.matrix, labels) if len(labels) else C
    if isinstance(C, Matrix):
        values, own_labels = square_matrix(C.values, name), C.labels
    else:
        values, own_labels = frozen(square_matrix(C, name)), getattr(C, "columns", ())
    if len(labels) not in (0, len(values)):
        message = tr("There are {labels} labels for {rows} rows.", labels=len(labels), rows=len(values))
        raise InputError(message, "labels")
    return Diagnosis(values, tuple(map(str, labels if len(labels) else own_labels)))


def require_covariance(C: ArrayLike | Matrix | Diagnosis, name: str) -> Diagnosis:
    """The diagnosis of C if it is definite or semidefinite; else an InputError that calls it `name`."""
    diagnosis = diagnose(C, name=name)
    if not diagnosis.is_valid:
        message = tr("{name} is not a valid covariance. {reason}", name=name, reason=diagnosis.explanation)
        raise InputError(message, name)
    return diagnosis


def valid_ranges(C: ArrayLike | Matrix | Diagnosis) -> tuple[Array, Array]:
    """(centre, radius), n×n each: with the others held, C is definite exactly when |Cᵢⱼ − centre| < radius.

    Both are NaN where that entry alone cannot make C definite. A variance has no upper limit: on the
    diagonal, `centre` is the value that it must exceed and `radius` is infinite.
    """
    centre, radius = diagnose(C).ranges
    return centre.copy(), radius.copy()
