"""The verdict on a matrix, and everything that follows from it, worked out on demand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from numpy.typing import ArrayLike

from ..arrays import MAX_VARIABLES, Array, frozen, numbers
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from ..notation import format_number
from .unit_form import UnitForm, Verdict


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """What `diagnose` found. `matrix` is a read-only n×n copy of the input, in the input's precision."""

    matrix: Array
    labels: tuple[str, ...]

    @cached_property
    def _unit(self) -> UnitForm:
        return UnitForm(self.matrix)

    @cached_property
    def verdict(self) -> Verdict:
        if len(self.matrix) == 1 and not (variance := self.matrix.item()).imag:
            return "definite" if variance.real > 0 else "indefinite" if variance.real else "semidefinite"
        return self._unit.verdict

    @property
    def is_valid(self) -> bool:
        """Whether the matrix can be a covariance: definite or semidefinite."""
        return self.verdict in ("definite", "semidefinite")

    @property
    def rank(self) -> int:
        return len(self.matrix) if self.verdict == "definite" else self._unit.rank

    @property
    def explanation(self) -> str:
        if self.verdict == "not_hermitian":
            i, j = divmod(int(self._unit.disagreement.argmax()), len(self.matrix))
            return tr(
                "Entry ({row}, {column}) is {value}, but entry ({column}, {row}) is {mirror}.",
                row=i + 1,
                column=j + 1,
                value=format_number(self.matrix[i, j]),
                mirror=format_number(self.matrix[j, i]),
            )
        if self.verdict == "indefinite":
            return tr("A combination of the variables has negative variance.")
        if self.verdict == "semidefinite":
            return tr("A combination of the variables has zero variance.")
        return tr("Every combination of the variables has positive variance.")


def diagnose(C: ArrayLike | Matrix, labels: Sequence[str] = (), *, name: str = "C") -> Diagnosis:
    """Judge the square matrix C, whatever its units. A number is a 1×1 matrix; errors call C `name`."""
    if isinstance(C, Matrix):
        values, labels = C.values, labels if len(labels) else C.labels
    else:
        values = numbers(C, name, keep_precision=True)
    if values.size == 1 and values.ndim < 2:
        values = values.reshape(1, 1)
    if values.ndim != 2 or values.shape[0] != values.shape[1] or values.size == 0:
        message = tr("{name} must be a square matrix, not of shape {shape}.", name=name, shape=values.shape)
        raise InputError(message, name)
    if len(values) > MAX_VARIABLES:
        message = tr(
            "{name} has {count} variables; the limit is {limit}.",
            name=name,
            count=len(values),
            limit=MAX_VARIABLES,
        )
        raise InputError(message, name)
    if len(labels) not in (0, len(values)):
        message = tr("There are {labels} labels for {rows} rows.", labels=len(labels), rows=len(values))
        raise InputError(message, "labels")
    return Diagnosis(values if isinstance(C, Matrix) else frozen(values), tuple(map(str, labels)))


def require_covariance(C: ArrayLike | Matrix, name: str) -> Diagnosis:
    """The diagnosis of C if it is definite or semidefinite; else an InputError that calls it `name`."""
    diagnosis = diagnose(C, name=name)
    if not diagnosis.is_valid:
        message = tr("{name} is not a valid covariance. {reason}", name=name, reason=diagnosis.explanation)
        raise InputError(message, name)
    return diagnosis
