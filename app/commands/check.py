"""`gausslab check FILE`: the verdict on a matrix, and the reasons for it."""

import json
import math
from argparse import Namespace
from collections.abc import Iterator

import numpy as np

from ...model.definiteness import (
    Diagnosis,
    Suspect,
    describe_combination,
    describe_range,
    diagnose,
    entry_name,
    variable_list,
)
from ...model.errors import InputError
from ...model.language import tr
from ...model.notation import format_number
from ..matrix_files import SeveralMatrices, read_matrix

_SHOWN = 5  # suspects in the human report
_LISTED = 100  # suspects and disagreements in JSON


def run(arguments: Namespace) -> int:
    diagnosis, understood = read_input(arguments)
    if diagnosis.verdict != "definite":
        diagnosis.complete()
    if arguments.json:
        print_json(_facts(diagnosis))
    else:
        print(understood, *_report(diagnosis), sep="\n")
    return 0 if diagnosis.verdict == "definite" else 1


def read_input(arguments: Namespace) -> tuple[Diagnosis, str]:
    """The matrix that FILE and --name choose, and a line on how it was read."""
    try:
        parsed = read_matrix(arguments.file, arguments.name, square=True)
    except SeveralMatrices as error:
        message = tr(
            "{file} holds several matrices: {names}. Choose one with --name.",
            file=arguments.file,
            names=", ".join(error.names),
        )
        raise InputError(message, "name") from None
    understood = tr("{file}: {understood}", file=arguments.file, understood=parsed.understood)
    return diagnose(parsed.matrix), understood


def print_json(facts: dict[str, object]) -> None:
    """Strict JSON in ASCII. What is not finite is null, and a complex number is [real, imaginary]."""

    def plain(value: object) -> object:
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, np.ndarray):
            return plain(value.tolist())
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        if isinstance(value, complex):
            return plain([value.real, value.imag])
        return None if isinstance(value, float) and not math.isfinite(value) else value

    print(json.dumps(plain(facts), allow_nan=False))


def _facts(diagnosis: Diagnosis) -> dict[str, object]:
    combination, rounding = diagnosis.combination, diagnosis.rounding
    return {
        "verdict": diagnosis.verdict,
        "explanation": diagnosis.explanation,
        "size": len(diagnosis.matrix),
        "rank": diagnosis.rank,
        "labels": diagnosis.labels,
        "eigenvalues": diagnosis.eigenvalues,
        "unit_eigenvalues": diagnosis.unit_eigenvalues,
        "condition_number": diagnosis.condition_number,
        "tolerance": diagnosis.tolerance,
        "rounding": rounding and {"digits": rounding.digits, "significant": rounding.significant},
        "disagreement_count": len(diagnosis.disagreements),
        "disagreements": diagnosis.disagreements[:_LISTED],
        "combination": combination and {"weights": combination.weights, "variance": combination.variance},
        "contradiction": diagnosis.contradiction,
        "suspect_count": len(diagnosis.suspects),
        "suspects": [
            {
                "row": suspect.row,
                "column": suspect.column,
                "value": suspect.value,
                "centre": suspect.range.centre,
                "radius": suspect.range.radius,
                "suggestion": suspect.suggestion,
            }
            for suspect in diagnosis.suspects[:_LISTED]
        ],
    }


def _report(diagnosis: Diagnosis) -> Iterator[str]:
    yield tr("{verdict}. {reason}", verdict=diagnosis.headline, reason=diagnosis.explanation)
    if diagnosis.verdict == "not_hermitian":
        if len(diagnosis.disagreements) > 1:
            yield tr(
                "In all, {count} entries disagree with their mirror.", count=len(diagnosis.disagreements)
            )
        yield tr(
            "To choose between them, give `gausslab repair` the option --mirror upper, lower or average."
        )
        return
    if diagnosis.rounding:
        yield diagnosis.rounding.explanation
    yield tr(
        "Rank {rank} of {size}; eigenvalues from {least} to {greatest}; condition number {condition}.",
        rank=diagnosis.rank,
        size=len(diagnosis.matrix),
        least=format_number(diagnosis.eigenvalues[0]),
        greatest=format_number(diagnosis.eigenvalues[-1]),
        condition=format_number(diagnosis.condition_number),
    )
    yield tr(
        "Scaled to a unit diagonal, the smallest eigenvalue is {least}, against a tolerance of {tolerance}.",
        least=format_number(diagnosis.unit_eigenvalues[0]),
        tolerance=format_number(diagnosis.tolerance, 2),
    )
    if combination := diagnosis.short_combination:
        yield tr(
            "The variance of {combination} is {variance}.",
            combination=describe_combination(combination, diagnosis.labels),
            variance=format_number(combination.variance),
        )
    if diagnosis.verdict == "indefinite":
        yield from _causes(diagnosis)


def _causes(diagnosis: Diagnosis) -> Iterator[str]:
    if len(diagnosis.contradiction) > 2:
        names = variable_list(diagnosis.labels, diagnosis.contradiction)
        if names not in diagnosis.explanation:
            yield tr("Variables {names} already contradict each other.", names=names)
    suspects = diagnosis.suspects
    if not suspects:
        yield tr("No single entry can mend this matrix.")
        return
    yield tr("Entries that could mend it alone, the likeliest first:")
    for suspect in suspects[:_SHOWN]:
        yield "  " + _advice(suspect, diagnosis.labels)
    if len(suspects) > _SHOWN:
        yield "  " + tr("and {count} more", count=len(suspects) - _SHOWN)


def _advice(suspect: Suspect, labels: tuple[str, ...]) -> str:
    facts = {
        "entry": entry_name(labels, suspect.row, suspect.column),
        "value": format_number(suspect.value, 6),
        "range": describe_range(suspect.range),
    }
    if suspect.is_sign_slip:
        return tr("{entry} is {value} and must be {range}; the opposite sign would do", **facts)
    return tr("{entry} is {value} and must be {range}", **facts)
