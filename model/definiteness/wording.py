"""A diagnosis in plain words, in the current language. Variables go by label, or count from 1."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import MAX_DIMENSION
from ..language import tr
from ..notation import format_number, subscript
from .contradiction import Combination
from .ranges import EntryRange

if TYPE_CHECKING:
    from .diagnosis import Diagnosis

_LISTED = 8
_NOISE = 1e-10  # of a range's radius: a centre or an end below this is written as 0


def variable_name(labels: Sequence[str], index: int) -> str:
    return labels[index] if labels else str(index + 1)


def entry_name(labels: Sequence[str], row: int, column: int) -> str:
    """As in (1, 2) or (gold, oil)."""
    return f"({variable_name(labels, row)}, {variable_name(labels, column)})"


def variable_list(labels: Sequence[str], members: Sequence[int]) -> str:
    """As in 1, 3 and 7. A long list is cut short."""
    names = [variable_name(labels, index) for index in members[:_LISTED]]
    if len(members) > _LISTED:
        return tr("{names} and {count} others", names=", ".join(names[:-1]), count=len(members) - _LISTED + 1)
    return tr("{names} and {last}", names=", ".join(names[:-1]), last=names[-1]) if names[1:] else names[0]


def digits_to_tell(first: complex, second: complex) -> int:
    """How many significant digits, at least 4, tell two numbers apart."""
    return next((d for d in range(4, 17) if format_number(first, d) != format_number(second, d)), 17)


def describe_range(valid: EntryRange) -> str:
    """As in "between −0.2 and 0.9", with enough digits to tell the ends apart."""
    if valid.is_variance:
        return tr("above {low}", low=format_number(valid.low))
    digits = digits_to_tell(valid.centre, valid.centre + valid.radius / 10)
    if isinstance(valid.centre, complex):
        centre = format_number(valid.centre if abs(valid.centre) > _NOISE * valid.radius else 0, digits)
        return tr("within {radius} of {centre}", radius=format_number(valid.radius), centre=centre)
    low, high = (0 if abs(end) < _NOISE * valid.radius else end for end in (valid.low, valid.high))
    return tr("between {low} and {high}", low=format_number(low, digits), high=format_number(high, digits))


def describe_combination(combination: Combination, labels: Sequence[str] = (), terms: int = 6) -> str:
    """wᴴx written out, as in x₂ − 0.707·x₁ − 0.707·x₃: the leading variables, and … for the rest."""
    shares = combination.shares
    order = [k for k in np.argsort(-shares.round(12), kind="stable").tolist() if shares[k] > 1e-20]
    text = ""
    for index in order[:terms]:
        weight = combination.weights.item(index).conjugate()
        size = format_number(weight, 3)
        sign, size = (
            (" + ", f"({size})") if " " in size else (" − " if size[0] == "−" else " + ", size.lstrip("−"))
        )
        name = labels[index] if labels else "x" + subscript(index)
        text += sign + (name if size == "1" else f"{size}·{name}")
    return text.removeprefix(" + ") + (" + …" if order[terms:] else "")


def headline(diagnosis: "Diagnosis") -> str:
    if diagnosis.verdict == "not_hermitian":
        return tr("Not Hermitian") if np.iscomplexobj(diagnosis.matrix) else tr("Not symmetric")
    if diagnosis.verdict == "indefinite":
        return tr("Indefinite")
    return tr("Positive definite") if diagnosis.verdict == "definite" else tr("Positive semidefinite")


def explanation(diagnosis: "Diagnosis") -> str:
    if diagnosis.verdict == "not_hermitian":
        return _why_not_hermitian(diagnosis)
    if diagnosis.verdict == "indefinite":
        return _why_indefinite(diagnosis)
    if diagnosis.verdict == "definite":
        return tr("Every combination of the variables has positive variance.")
    if len(constant := np.flatnonzero(diagnosis.matrix.diagonal() == 0)):
        return tr("Variable {name} has zero variance.", name=variable_name(diagnosis.labels, constant[0]))
    return tr(
        "A combination of the variables has zero variance: the rank is {rank} of {size}.",
        rank=diagnosis.rank,
        size=len(diagnosis.matrix),
    )


def _why_not_hermitian(diagnosis: "Diagnosis") -> str:
    labels, (row, column) = diagnosis.labels, diagnosis.disagreements[0]
    value, mirror = diagnosis.matrix.item(row, column), diagnosis.matrix.item(column, row)
    if row == column:
        return tr(
            "The variance of variable {name} is {value}, but a variance must be real.",
            name=variable_name(labels, row),
            value=format_number(value),
        )
    digits = digits_to_tell(value, mirror.conjugate())
    facts = {
        "entry": entry_name(labels, row, column),
        "value": format_number(value, digits),
        "other": entry_name(labels, column, row),
        "mirror": format_number(mirror, digits),
    }
    if value.imag or mirror.imag:
        return tr(
            "Entry {entry} is {value}, but entry {other} is {mirror}: they must be conjugates.", **facts
        )
    return tr("Entry {entry} is {value}, but entry {other} is {mirror}: they must be equal.", **facts)


def _why_indefinite(diagnosis: "Diagnosis") -> str:
    C, labels = diagnosis.matrix, diagnosis.labels
    # An editor words this on every edit, so a large matrix is searched only for its obvious faults.
    members = diagnosis.contradiction if len(C) <= MAX_DIMENSION else diagnosis.obvious_contradiction
    if not members:
        return tr("A combination of the variables would have negative variance.")
    if len(members) > 2:
        return tr(
            "Variables {names} contradict each other: a combination of them would have negative variance.",
            names=variable_list(labels, members),
        )
    row, column = members[0], members[-1]
    value = C.item(row, column)
    if row == column:
        return tr(
            "The variance of variable {name} is {value}, but a variance cannot be negative.",
            name=variable_name(labels, row),
            value=format_number(value),
        )
    limit = C.item(row, row).real ** 0.5 * C.item(column, column).real ** 0.5
    digits = digits_to_tell(2 * abs(value / 2), limit)
    return tr(
        "Entry {entry} is {value}, but the two variances allow a magnitude of at most {limit}.",
        entry=entry_name(labels, row, column),
        value=format_number(value, digits),
        limit=format_number(limit, digits),
    )
