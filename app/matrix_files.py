"""Matrices in files: text, Excel, NumPy and MATLAB. Every failure is an InputError that names the file."""

import codecs
import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import numpy as np

from ..model.arrays import MAX_VARIABLES, Array, numbers
from ..model.errors import Cancelled, InputError
from ..model.language import tr, tr_later
from ..model.matrix import Matrix
from ..model.matrix_text import (
    Note,
    ParsedMatrix,
    check_shape,
    format_matrix,
    from_array,
    matrix_pieces,
    parse_cells,
    parse_matrix,
)
from ..model.progress import Progress, no_progress
from .atomic import write_atomically
from .file_errors import about_file, suffix_among, unreadable
from .matrix_arrays import Stored, in_mat, in_npy, in_npz, mat_bytes, npy_bytes
from .matrix_limits import check_size
from .matrix_sheets import read_sheet, sheet_names, xlsx_bytes

FilePath: TypeAlias = str | os.PathLike[str]

OPEN_PATTERNS = "*.csv *.tsv *.txt *.dat *.xlsx *.xlsm *.npy *.npz *.mat *.m *.py *.tex"
STACK_PATTERNS = "*.npy *.npz *.mat"
SAVE_FORMATS = {
    ".csv": tr_later("CSV"),
    ".xlsx": tr_later("Excel workbook"),
    ".tsv": tr_later("Tab-separated values"),
    ".txt": tr_later("Text"),
    ".npy": tr_later("NumPy array"),
    ".py": tr_later("Python script"),
    ".mat": tr_later("MATLAB data"),
    ".m": tr_later("MATLAB script"),
    ".tex": tr_later("LaTeX"),
}

_ARRAY_FILES = {".npy": in_npy, ".npz": in_npz, ".mat": in_mat}
_WORKBOOKS = ".xlsx", ".xlsm"
_OTHER_WORKBOOKS = ".xls", ".xlsb", ".ods", ".numbers"
_TEXT_STYLES = {
    ".csv": "csv",
    ".tsv": "excel",
    ".txt": "excel",
    ".m": "matlab",
    ".py": "numpy",
    ".tex": "latex",
}
# A few labels are too little to choose among all the encodings that the library knows.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "gbk", "cp1252", "cp1251"]
# Excel translates these words in the text that it saves. After “=” they are an option, as in byrow = TRUE.
_TRUE, _FALSE = "true|wahr|vrai|verdadero|vero", "false|falsch|faux|falso"
_LOGICAL = re.compile(rf"(?<!=)(?<!= )\b(?:({_TRUE})|{_FALSE})\b", re.IGNORECASE)


class SeveralMatrices(InputError):
    """The file holds several matrices. Read it again with one of `names`.

    `shapes` has those of their shapes that are known without reading them.
    """

    def __init__(self, path: FilePath, names: Sequence[str], shapes: Mapping[str, tuple[int, ...]]) -> None:
        message = tr(
            "{file} holds several matrices: {names}. Choose one.",
            file=Path(path).name,
            names=", ".join(names),
        )
        super().__init__(message, "name")
        self.names, self.shapes = list(names), shapes


@contextmanager
def _reading(path: FilePath) -> Iterator[Path]:
    """Check the file's size, and turn whatever goes wrong while reading it into an InputError."""
    file = Path(path)
    try:
        check_size(file.stat().st_size)
        if file.suffix.lower() in _OTHER_WORKBOOKS:
            raise InputError(tr("This kind of workbook is not supported. Save it as .xlsx or .csv."))
        yield file
    except (SeveralMatrices, Cancelled):
        raise
    except InputError as error:
        raise about_file(file, error) from None
    except Exception as error:  # on damaged bytes, the libraries raise nearly every kind
        if isinstance(error, OSError) and error.strerror:
            raise unreadable(file, error) from error
        message = tr("{file} is damaged, or is not the kind of file that its name says.", file=file.name)
        raise InputError(message) from error


def _text(file: Path) -> tuple[str, bool]:
    """The text, and whether its encoding is a guess."""
    from charset_normalizer import from_bytes

    matches = from_bytes(file.read_bytes(), cp_isolation=_ENCODINGS, threshold=math.inf)
    # The library may rank a few Greek letters in valid UTF-8 below a legacy reading.
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise InputError(tr("This is not text in a known encoding. Save it as UTF-8."))
    return str(match), not any(name.startswith("utf") for name in match.could_be_from_charset)


def _as_digits(text: str) -> str:
    """TRUE and FALSE as 1 and 0, with the columns still lined up."""
    return _LOGICAL.sub(lambda word: ("1" if word[1] else "0").rjust(len(word[0])), text)


def _matrices(file: Path) -> dict[str, Stored]:
    """The arrays of up to two dimensions. Scalars beside them are parameters, and are left out."""
    stored = _ARRAY_FILES[file.suffix.lower()](file)
    flat = {name: array for name, array in stored.items() if len(array.shape) <= 2 and all(array.shape)}
    if not flat and any(len(array.shape) > 2 for array in stored.values()):
        raise InputError(tr("The array has more than two dimensions, so it is not one matrix."))
    return {name: array for name, array in flat.items() if math.prod(array.shape) > 1} or flat


def _chosen(file: Path, among: list[str] | dict[str, Stored], name: str | None) -> str:
    names = list(among)
    if not names:
        raise InputError(tr("The file holds no matrix."))
    if name is None and len(names) > 1:
        shapes = {key: array.shape for key, array in among.items()} if isinstance(among, dict) else {}
        raise SeveralMatrices(file, names, shapes)
    if name is not None and name not in names:
        message = tr(
            "There is no matrix named “{name}”. The file holds: {names}.", name=name, names=", ".join(names)
        )
        raise InputError(message, "name")
    return names[0] if name is None else name


def matrix_names(path: FilePath) -> list[str]:
    """The sheets or variables that hold a matrix. A file of one matrix goes by its own stem."""
    with _reading(path) as file:
        if file.suffix.lower() in _ARRAY_FILES:
            return list(_matrices(file))
        return sheet_names(file) if file.suffix.lower() in _WORKBOOKS else [file.stem]


def read_matrix(
    path: FilePath,
    name: str | None = None,
    *,
    limit: int = MAX_VARIABLES,
    square: bool = False,
    logical: bool = False,
    progress: Progress = no_progress,
) -> ParsedMatrix:
    """The matrix in a file, or the one called `name`. `limit` and `square` are those of `parse_matrix`.

    With `logical`, as for a mask, TRUE and FALSE are read as 1 and 0.
    """
    with _reading(path) as file:
        if file.suffix.lower() in _WORKBOOKS:
            cells = read_sheet(file, _chosen(file, sheet_names(file), name))
            if logical:
                cells = [
                    [_as_digits(str(c)) if isinstance(c, bool | str) else c for c in row] for row in cells
                ]
            return parse_cells(cells, limit=limit, square=square, progress=progress)
        if file.suffix.lower() not in _ARRAY_FILES:
            text, guessed = _text(file)
            parsed = parse_matrix(
                _as_digits(text) if logical else text, limit=limit, square=square, progress=progress
            )
            if guessed and not "".join(parsed.labels).isascii():
                return parsed.changed(parsed.values, Note.GUESSED)
            return parsed
        matrices = _matrices(file)
        stored = matrices[_chosen(file, matrices, name)]
        rows, columns = (*stored.shape, 1, 1)[:2]
        check_shape(rows, columns, limit, square=square)
        labels = stored.labels()
        return from_array(stored.load().reshape(rows, columns), labels if len(labels) == rows else ())


def read_stack(path: FilePath, name: str | None = None) -> Array:
    """Samples of a matrix, with shape (count, m, n). A MATLAB file holds them as m×n×count."""
    with _reading(path) as file:
        reader = _ARRAY_FILES.get(file.suffix.lower())
        stored = reader(file) if reader else {}
        stacks = {key: array for key, array in stored.items() if len(array.shape) == 3 and all(array.shape)}
        if not stacks:
            raise InputError(tr("Samples must be a three-dimensional array in a .npy, .npz or .mat file."))
        name = _chosen(file, stacks, name)
        shape = stored[name].shape
        check_shape(shape[1], shape[2], MAX_VARIABLES)
        check_size(8 * math.prod(shape))
        return np.ascontiguousarray(numbers(stored[name].load(), name))


def _encoded(suffix: str, matrix: Matrix, decimals: int | None, progress: Progress) -> bytes | bytearray:
    if suffix == ".xlsx":
        return xlsx_bytes(matrix, decimals, progress)
    if suffix in (".npy", ".mat"):
        if decimals is not None:  # through text, so that every format holds the same numbers
            matrix = matrix.with_values(
                parse_matrix(format_matrix(matrix, "numpy", decimals=decimals)).values
            )
        return npy_bytes(matrix.values) if suffix == ".npy" else mat_bytes(matrix)
    style = _TEXT_STYLES[suffix]
    data = bytearray(b"import numpy as np\n\n" * (style == "numpy"))
    if style in ("csv", "excel") and not "".join(matrix.labels).isascii():
        data += codecs.BOM_UTF8  # without it, Excel does not take a file for UTF-8
    for piece in matrix_pieces(matrix, style, decimals=decimals, progress=progress):
        data += piece.encode(errors="replace")
    return data


def write_matrix(
    path: FilePath, matrix: Matrix, decimals: int | None = None, progress: Progress = no_progress
) -> None:
    """Save `matrix` atomically, in the one of SAVE_FORMATS that its suffix names."""
    write_atomically(
        path, _encoded(suffix_among(Path(path), SAVE_FORMATS), matrix, decimals, progress), progress
    )
