"""`gausslab repair FILE -o OUT`: write a definite matrix, and say what moved."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from ...model.arrays import Array
from ...model.definiteness import Diagnosis, Repair, diagnose, make_hermitian, repair, repair_entry
from ...model.errors import InputError
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.notation import format_number
from ...model.progress import no_progress
from ..file_errors import suffix_among
from ..matrix_files import SAVE_FORMATS, matrix_names, read_matrix, write_matrix
from .check import print_json, read_input

_SHOWN = 5
_SLOW = 500  # variables, from which a terminal is shown the progress


def run(arguments: Namespace) -> int:
    if not arguments.force:
        _protect(arguments.output, arguments.file, arguments.keep)
    suffix_among(arguments.output, SAVE_FORMATS)  # before the work, which may take minutes
    diagnosis, understood = read_input(arguments)
    result = _repaired(diagnosis, _read_mask(arguments.keep, diagnosis.labels), arguments)
    # Writing must not round a variance or a locked entry that has more decimals.
    has_longer = arguments.decimals is not None and not result.fits_decimals(arguments.decimals)
    decimals = None if has_longer else arguments.decimals
    write_matrix(arguments.output, Matrix(result.matrix, result.labels), decimals)
    if arguments.json:
        print_json(_facts(diagnosis, result, arguments.output))
        return 0
    print(understood, *_report(result), sep="\n")
    if has_longer:
        print(tr("Entries that were kept have more decimals than you asked for, and are written in full."))
    print(tr("Wrote a positive definite matrix to {file}.", file=arguments.output))
    return 0


def _protect(output: Path, *inputs: Path | None) -> None:
    for source in filter(None, inputs):
        try:
            is_same = output.samefile(source)
        except OSError:  # one of them is missing; reading or writing will say so
            continue
        if is_same:
            message = tr("This would overwrite {file}. Choose another output, or add --force.", file=source)
            raise InputError(message, "output")


def _read_mask(path: Path | None, labels: tuple[str, ...]) -> Array | None:
    if path is None:
        return None
    names = matrix_names(path)
    if len(names) > 1 and "keep" not in names:
        message = tr(
            "{file} holds several matrices: {names}. Name the mask “keep”.", file=path, names=", ".join(names)
        )
        raise InputError(message, "keep")
    mask = read_matrix(path, "keep" if len(names) > 1 else None, square=True, logical=True)
    if labels and mask.labels and mask.labels != labels:
        message = tr("The labels in {file} differ from the matrix's, or are in another order.", file=path)
        raise InputError(message, "keep")
    return mask.values


def _repaired(diagnosis: Diagnosis, keep: Array | None, arguments: Namespace) -> Repair:
    start = diagnosis
    if diagnosis.verdict == "not_hermitian":
        if not arguments.mirror:
            message = tr(
                "{reason} Choose with --mirror upper, lower or average.", reason=diagnosis.explanation
            )
            raise InputError(message, "file")
        start = diagnose(make_hermitian(diagnosis.matrix, arguments.mirror, keep), diagnosis.labels)
    if arguments.one_entry:
        result = repair_entry(start, keep=keep, decimals=arguments.decimals)
    else:
        is_watched = len(start.matrix) >= _SLOW and sys.stderr.isatty()
        result = repair(start, keep, arguments.decimals, _show_progress if is_watched else no_progress)
    return Repair(result.matrix, diagnosis.matrix, diagnosis.labels)


def _show_progress(fraction: float) -> None:
    print(f"{fraction:4.0%}" if fraction < 1 else "    ", end="\r", file=sys.stderr, flush=True)


def _facts(diagnosis: Diagnosis, result: Repair, output: Path) -> dict[str, object]:
    return {
        "verdict": "definite",
        "original_verdict": diagnosis.verdict,
        "output": str(output),
        "labels": result.labels,
        "changed": result.changed_count,
        "distance": result.distance,
        "correlation_distance": result.correlation_distance,
        "largest_changes": [
            {
                "row": row,
                "column": column,
                "before": result.original.item(row, column),
                "after": result.matrix.item(row, column),
            }
            for row, column in result.largest_changes(_SHOWN)
        ],
    }


def _report(result: Repair) -> Iterator[str]:
    count, distance = result.changed_count, format_number(result.distance, 6)
    if count == 0:
        yield tr("It is already positive definite, so nothing changed.")
    elif count == 1:
        yield tr("One entry changed, by a Frobenius distance of {distance}:", distance=distance)
    else:
        yield tr(
            "{count} entries changed, by a Frobenius distance of {distance}. The largest changes:",
            count=count,
            distance=distance,
        )
    for row, column in result.largest_changes(_SHOWN):
        yield "  " + result.describe_change(row, column)
