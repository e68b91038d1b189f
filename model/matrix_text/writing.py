"""A matrix as text for another program, at full precision."""

import keyword
import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import rounded
from ..errors import InputError
from ..language import tr, tr_later
from ..matrix import Matrix
from ..notation import exact_number
from ..progress import Progress, no_progress, reporting
from .labels import guarded

STYLES = {
    "excel": tr_later("Excel"),
    "csv": tr_later("CSV"),
    "numpy": tr_later("NumPy"),
    "matlab": tr_later("MATLAB"),
    "latex": tr_later("LaTeX"),
}

_EXPONENT = re.compile(r"e\+?(-?)0*(\d+)")


def _fixed(value: complex, decimals: int, unit: str) -> str:
    real, imaginary = f"{value.real:z.{decimals}f}", f"{value.imag:+z.{decimals}f}"
    return real + imaginary + unit if float(imaginary) else real


def _entries(matrix: Matrix, decimals: int | None, unit: str, progress: Progress) -> Iterator[list[str]]:
    if decimals is not None and decimals < 0:
        raise InputError(tr("decimals must not be negative."), "decimals")
    for row in reporting(matrix.values, progress):
        if decimals is not None:
            yield [_fixed(value, decimals, unit) for value in rounded(row, decimals).tolist()]
        elif np.iscomplexobj(row):
            yield [exact_number(value, unit) for value in row.tolist()]
        else:  # the same text as exact_number gives, at a third of the cost
            yield [repr(value).removesuffix(".0") for value in row.tolist()]


def _labelled(rows: Iterator[list[str]], labels: list[str], square: bool) -> Iterator[list[str]]:
    if labels and square:
        yield ["", *labels]
    for index, row in enumerate(rows):
        yield labels[index : index + 1] + row


def sheet_cells(
    matrix: Matrix, decimals: int | None = None, progress: Progress = no_progress
) -> Iterator[list[tuple[str, bool]]]:
    """The rows of a worksheet. Each cell is its text, and whether that is a real number."""
    height, length = matrix.shape
    labels = guarded(matrix.labels, square=height == length)
    if labels and height == length:
        yield [(label, False) for label in ("", *labels)]
    for index, row in enumerate(_entries(matrix, decimals, "i", progress)):
        yield [(label, False) for label in labels[index : index + 1]] + [
            (text, "i" not in text) for text in row
        ]


def _quoted(label: str) -> str:
    return label if re.fullmatch(r"\w[\w .-]*", label) else '"' + label.replace('"', '""') + '"'


def _delimited(matrix: Matrix, rows: Iterator[list[str]], delimiter: str) -> Iterator[str]:
    height, length = matrix.shape
    if delimiter == "," and length == 2:  # 1,5 alone could be one number
        rows = ([f"{entry}.0" if entry.lstrip("-").isdecimal() else entry for entry in row] for row in rows)
    labels = [_quoted(label) for label in guarded(matrix.labels, square=height == length, formulas=True)]
    return (delimiter.join(row) + "\n" for row in _labelled(rows, labels, height == length))


def _identifier(name: str) -> str:
    name = re.sub(r"\W+", "_", name.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")), flags=re.ASCII)
    name = name.strip("_")
    return name if name[:1].isalpha() and not keyword.iskeyword(name) else "C" + name


def _numpy(matrix: Matrix, rows: Iterator[list[str]], name: str) -> Iterator[str]:
    kind = {"d": "float", "D": "complex"}.get(matrix.values.dtype.char, f"np.{matrix.values.dtype}")
    lines = (f"    [{', '.join(row)}]," for row in rows)
    return _framed(f"{_identifier(name)} = np.array([", lines, "", f"], dtype={kind})")


def _matlab(rows: Iterator[list[str]], name: str) -> Iterator[str]:
    return _framed(f"{_identifier(name)} = [", ("    " + ", ".join(row) for row in rows), ";", "];")


def _framed(first: str, lines: Iterator[str], row_end: str, last: str) -> Iterator[str]:
    """`lines` between a first and a last one, with `row_end` after all of them but the final."""
    yield first
    for index, line in enumerate(lines):
        yield f"{row_end if index else ''}\n{line}"
    yield f"\n{last}\n"


def _latex(matrix: Matrix, rows: Iterator[list[str]]) -> Iterator[str]:
    from .latex import escape

    height, length = matrix.shape
    rows = ([_EXPONENT.sub(r"\\times10^{\1\2}", entry) for entry in row] for row in rows)
    if matrix.labels:
        labels = [escape(label) for label in guarded(matrix.labels, square=height == length)]
        rows = _labelled(([f"${entry}$" for entry in row] for row in rows), labels, height == length)
        begin, end = rf"\begin{{tabular}}{{l{'r' * length}}}", r"\end{tabular}"
    elif length > 10:  # amsmath's matrices stop at ten columns
        begin, end = rf"\left[\begin{{array}}{{{'r' * length}}}", r"\end{array}\right]"
    else:
        begin, end = r"\begin{bmatrix}", r"\end{bmatrix}"
    return _framed(begin, ("  " + " & ".join(row) for row in rows), r" \\", end)


def matrix_pieces(
    matrix: Matrix | ArrayLike,
    style: str,
    *,
    name: str = "C",
    decimals: int | None = None,
    progress: Progress = no_progress,
) -> Iterator[str]:
    """The text of `format_matrix`, a row at a time. Joining a large one would hold up every other thread."""
    matrix = matrix if isinstance(matrix, Matrix) else Matrix(matrix)
    rows = _entries(matrix, decimals, "j" if style in ("numpy", "latex") else "i", progress)
    match style:
        case "excel" | "csv":
            return _delimited(matrix, rows, "\t" if style == "excel" else ",")
        case "numpy":
            return _numpy(matrix, rows, name)
        case "matlab":
            return _matlab(rows, name)
        case "latex":
            return _latex(matrix, rows)
    raise InputError(tr("style must be one of {styles}.", styles=", ".join(STYLES)), "style")


def format_matrix(
    matrix: Matrix | ArrayLike,
    style: str,
    *,
    name: str = "C",
    decimals: int | None = None,
    progress: Progress = no_progress,
) -> str:
    """`matrix` in one of STYLES, exact unless `decimals` is given. `parse_matrix` reads it back.

    Excel, CSV and LaTeX hold the labels. NumPy and MATLAB assign to the variable `name`.
    """
    return "".join(matrix_pieces(matrix, style, name=name, decimals=decimals, progress=progress))
