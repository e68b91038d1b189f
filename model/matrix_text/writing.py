"""A matrix as text for another program, at full precision."""

import keyword
import re
from collections.abc import Iterator

import numpy as np

from ..errors import InputError
from ..language import tr, tr_later
from ..matrix import Matrix
from ..notation import exact_number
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


def _entries(matrix: Matrix, decimals: int | None, unit: str) -> Iterator[list[str]]:
    if decimals is not None and decimals < 0:
        raise InputError(tr("decimals must not be negative."), "decimals")
    for row in matrix.values:
        if decimals is not None:
            yield [_fixed(value, decimals, unit) for value in row.tolist()]
        elif np.iscomplexobj(row):
            yield [exact_number(value, unit) for value in row.tolist()]
        else:  # the same text as exact_number gives, at a third of the cost
            yield [repr(value).removesuffix(".0") for value in row.tolist()]


def _labelled(rows: Iterator[list[str]], labels: list[str], square: bool) -> Iterator[list[str]]:
    if labels and square:
        yield ["", *labels]
    for index, row in enumerate(rows):
        yield labels[index : index + 1] + row


def sheet_cells(matrix: Matrix, decimals: int | None = None) -> Iterator[list[tuple[str, bool]]]:
    """The rows of a worksheet. Each cell is its text, and whether that is a real number."""
    height, length = matrix.shape
    labels = guarded(matrix.labels, square=height == length)
    if labels and height == length:
        yield [(label, False) for label in ("", *labels)]
    for index, row in enumerate(_entries(matrix, decimals, "i")):
        yield [(label, False) for label in labels[index : index + 1]] + [
            (text, "i" not in text) for text in row
        ]


def _quoted(label: str) -> str:
    return label if re.fullmatch(r"\w[\w .-]*", label) else '"' + label.replace('"', '""') + '"'


def _delimited(matrix: Matrix, decimals: int | None, delimiter: str) -> str:
    height, length = matrix.shape
    rows = _entries(matrix, decimals, "i")
    if delimiter == "," and length == 2:  # 1,5 alone could be one number
        rows = ([f"{entry}.0" if entry.lstrip("-").isdecimal() else entry for entry in row] for row in rows)
    labels = [_quoted(label) for label in guarded(matrix.labels, square=height == length, formulas=True)]
    return "".join(delimiter.join(row) + "\n" for row in _labelled(rows, labels, height == length))


def _identifier(name: str) -> str:
    name = re.sub(r"\W+", "_", name.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")), flags=re.ASCII)
    name = name.strip("_")
    return name if name[:1].isalpha() and not keyword.iskeyword(name) else "C" + name


def _numpy(matrix: Matrix, decimals: int | None, name: str) -> str:
    rows = "".join(f"    [{', '.join(row)}],\n" for row in _entries(matrix, decimals, "j"))
    kind = {"d": "float", "D": "complex"}.get(matrix.values.dtype.char, f"np.{matrix.values.dtype}")
    return f"{_identifier(name)} = np.array([\n{rows}], dtype={kind})\n"


def _matlab(matrix: Matrix, decimals: int | None, name: str) -> str:
    rows = ";\n".join("    " + ", ".join(row) for row in _entries(matrix, decimals, "i"))
    return f"{_identifier(name)} = [\n{rows}\n];\n"


def _latex(matrix: Matrix, decimals: int | None) -> str:
    from .latex import escape

    height, length = matrix.shape
    rows: Iterator[list[str]] = (
        [_EXPONENT.sub(r"\\times10^{\1\2}", entry) for entry in row]
        for row in _entries(matrix, decimals, "j")
    )
    if matrix.labels:
        labels = [escape(label) for label in guarded(matrix.labels, square=height == length)]
        rows = _labelled(([f"${entry}$" for entry in row] for row in rows), labels, height == length)
        begin, end = rf"\begin{{tabular}}{{l{'r' * length}}}", r"\end{tabular}"
    elif length > 10:  # amsmath's matrices stop at ten columns
        begin, end = rf"\left[\begin{{array}}{{{'r' * length}}}", r"\end{array}\right]"
    else:
        begin, end = r"\begin{bmatrix}", r"\end{bmatrix}"
    body = " \\\\\n".join("  " + " & ".join(row) for row in rows)
    return f"{begin}\n{body}\n{end}\n"


def format_matrix(matrix: Matrix, style: str, *, name: str = "C", decimals: int | None = None) -> str:
    """`matrix` in one of STYLES, exact unless `decimals` is given. `parse_matrix` reads it back.

    Excel, CSV and LaTeX hold the labels. NumPy and MATLAB assign to the variable `name`.
    """
    match style:
        case "excel" | "csv":
            return _delimited(matrix, decimals, "\t" if style == "excel" else ",")
        case "numpy":
            return _numpy(matrix, decimals, name)
        case "matlab":
            return _matlab(matrix, decimals, name)
        case "latex":
            return _latex(matrix, decimals)
    raise InputError(tr("style must be one of {styles}.", styles=", ".join(STYLES)), "style")
