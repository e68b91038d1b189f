"""The arrays in NumPy and MATLAB files, listed by shape before any is loaded."""

import io
import math
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..model.arrays import Array
from ..model.errors import InputError
from ..model.language import tr
from ..model.matrix import Matrix
from .matrix_limits import check_archive, check_mat, check_size

_MAT_NUMERIC = ("double", "single", "int", "uint", "logical", "sparse")


@dataclass(frozen=True)
class Stored:
    """A numeric array in a file. Several matrices are stacked along the first axis."""

    shape: tuple[int, ...]
    load: Callable[[], Array]
    labels: Callable[[], tuple[str, ...]] = tuple


def _npy_shape(file: IO[bytes]) -> tuple[int, ...] | None:
    """The shape in a .npy header, or None if the array does not hold numbers."""
    first_version = np.lib.format.read_magic(file) == (1, 0)
    read = np.lib.format.read_array_header_1_0 if first_version else np.lib.format.read_array_header_2_0
    shape, _, dtype = read(file)
    return shape if dtype.kind in "biufc" else None


def in_npy(path: Path) -> dict[str, Stored]:
    with path.open("rb") as file:
        shape = _npy_shape(file)
    if shape is None:
        raise InputError(tr("The array holds text or Python objects, not numbers."))
    return {path.stem: Stored(shape, partial(np.load, path, allow_pickle=False))}


def in_npz(path: Path) -> dict[str, Stored]:
    def load(member: str) -> Array:
        with zipfile.ZipFile(path) as archive, archive.open(member) as file:
            return np.lib.format.read_array(file, allow_pickle=False)

    found = {}
    with zipfile.ZipFile(path) as archive:
        check_archive(archive)
        members = [member for member in archive.namelist() if member.endswith(".npy")]
        if {"format.npy", "shape.npy", "data.npy"} <= set(members):
            raise InputError(
                tr("This is a SciPy sparse matrix. Save it in full, with np.save(path, C.toarray()).")
            )
        for member in members:
            with archive.open(member) as file:
                shape = _npy_shape(file)
            if shape is not None:
                found[member.removesuffix(".npy")] = Stored(shape, partial(load, member))
    return found


def _mat_variable(path: Path, name: str) -> Any:
    import scipy.io

    with warnings.catch_warnings(action="ignore"):
        return scipy.io.loadmat(str(path), variable_names=[name])[name]


def _dense(value: Any) -> Array:
    if hasattr(value, "toarray"):
        value = value.tocsc()
        value.check_format(full_check=True)
        value = value.toarray()
    array = np.asarray(value)
    return np.moveaxis(array, -1, 0) if array.ndim == 3 else array


def _stacked(shape: tuple[int, ...]) -> tuple[int, ...]:
    """MATLAB stacks matrices along the last axis."""
    return (shape[2], *shape[:2]) if len(shape) == 3 else shape


def _members(name: str, value: Any) -> Iterator[tuple[str, Stored]]:
    """The numeric arrays inside a struct or a cell array, under their MATLAB names."""
    if not hasattr(value, "dtype"):
        return
    if value.dtype.kind in "biufc":
        yield name, Stored(_stacked(value.shape), partial(_dense, value))
    elif value.dtype.names or value.dtype == object:
        for index, item in enumerate(value.ravel(order="F"), 1):
            if not value.dtype.names:
                yield from _members(f"{name}{{{index}}}", item)
            for field in value.dtype.names or ():
                owner = name if value.size == 1 else f"{name}({index})"
                yield from _members(f"{owner}.{field}", item[field])


def in_mat(path: Path) -> dict[str, Stored]:
    import scipy.io

    def load(name: str) -> Array:
        return _dense(_mat_variable(path, name))

    def labels() -> tuple[str, ...]:
        if not any((name, kind) == ("labels", "cell") for name, _, kind in listed):
            return ()
        cells = _mat_variable(path, "labels").ravel()
        return tuple("".join(cell) for cell in cells) if all(c.dtype.kind == "U" for c in cells) else ()

    with path.open("rb") as file:
        start = file.read(128)
    if start.startswith(b"\x89HDF") or start.endswith((b"\0\2IM", b"\2\0MI")):
        raise InputError(
            tr("MATLAB's version 7.3 files are not supported. Save it again with the option -v7.")
        )
    if start.startswith(b"# Created by Octave"):
        raise InputError(tr("Octave's own format is not supported. Save it again with the option -v7."))
    check_mat(path.read_bytes())
    with warnings.catch_warnings(action="ignore"):
        listed = scipy.io.whosmat(str(path))
    found = {}
    for name, shape, kind in listed:
        if kind.startswith(_MAT_NUMERIC) and not name.startswith("__"):
            found[name] = Stored(_stacked(tuple(map(int, shape))), partial(load, name), labels)
        elif kind in ("struct", "cell"):
            check_size(8 * math.prod(map(int, shape)))
            found.update(_members(name, _mat_variable(path, name)))
    return found


def npy_bytes(values: Array) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, values, allow_pickle=False)
    return buffer.getvalue()


def mat_bytes(matrix: Matrix) -> bytes:
    """A MAT file with the variable C, and the cell array `labels` if there are any."""
    import scipy.io

    variables = {"C": matrix.values}
    if matrix.labels:
        variables["labels"] = np.array(matrix.labels, dtype=object)
    buffer = io.BytesIO()
    scipy.io.savemat(buffer, variables, oned_as="column")  # type: ignore[arg-type]  # the stubs omit files
    return buffer.getvalue()
