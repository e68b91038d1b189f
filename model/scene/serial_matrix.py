"""Matrices as JSON values, bit for bit: rows of numbers while they can be read, packed bytes beyond."""

import base64
import cmath
import contextlib
import json
import re
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..arrays import MAX_VARIABLES, Array
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from ..matrix_text import check_shape, parse_number
from ..matrix_text.number import excerpt
from ..matrix_text.parsed import at_cell
from ..progress import Progress, no_progress

MAX_SCENE_BYTES = 512 * 2**20
READABLE_ENTRIES = 128 * 128
_BLOCK_BYTES = 2**20
_PACKED = re.compile(rb'"zlib": "([A-Za-z0-9+/=]++)"(?=\r?\n)')
_TYPES = ("float64", "complex128", "float32", "complex64", "float16")


def too_large() -> InputError:
    return InputError(
        tr(
            "The scene is too large: the limit is {limit} MB, also once unpacked.",
            limit=MAX_SCENE_BYTES >> 20,
        )
    )


def unexpected(value: Any, wanted: str) -> InputError:
    if isinstance(value, list | dict):
        found = "[…]" if isinstance(value, list) else "{…}"
    else:
        found = json.dumps(value, ensure_ascii=False, default=str)
    return InputError(tr("Expected {wanted}, but found {found}.", wanted=wanted, found=excerpt(found)))


def number_to_json(value: complex) -> float | str:
    return f"{value.real!r}{value.imag:+}j" if isinstance(value, complex) else value


def number_from_json(value: Any) -> float | complex:
    """A JSON number, or text such as "1+2j" or "1/3"."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise unexpected(value, tr("a number"))
    with contextlib.suppress(ValueError, OverflowError):
        # Python's own spelling keeps signed zeros, and the type of 1+0j.
        exact = complex(value) if isinstance(value, str) and value.endswith("j") else float(value)
        if cmath.isfinite(exact):
            return exact
    return parse_number(str(value))


def matrix_to_json(matrix: Matrix, progress: Progress = no_progress) -> Any:
    values = matrix.values
    described: dict[str, Any] = {"labels": list(matrix.labels)} if matrix.labels else {}
    if values.size > READABLE_ENTRIES:
        packed = {"type": values.dtype.name, "shape": list(values.shape), "blocks": _packed(values, progress)}
        return described | packed
    if values.dtype.name not in _TYPES[:2]:
        described["type"] = values.dtype.name
    rows = [list(map(number_to_json, row)) for row in values.tolist()]
    return described | {"values": rows} if described else rows


def _packed(values: Array, progress: Progress) -> list[dict[str, str]]:
    data = values.astype(values.dtype.newbyteorder("<"), copy=False).reshape(-1).view(np.uint8).data
    blocks = []
    for start in range(0, len(data), _BLOCK_BYTES):
        progress(start / len(data))
        block = data[start : start + _BLOCK_BYTES]
        # Full-precision numbers hardly shrink, and trying takes ten times as long as storing them.
        level = 1 if len(zlib.compress(block[:8192], 1)) < 2048 else 0
        blocks.append({"zlib": base64.b64encode(zlib.compress(block, level)).decode()})
    return blocks


def lift_blocks(data: bytes | bytearray) -> tuple[bytes, dict[str, memoryview]]:
    """The JSON in `data` with a short name in the place of each packed block, and the blocks by name.

    Decoding hundreds of megabytes as one text would hold up every other thread. A block that is laid out
    otherwise than we write it stays where it is, so no line or column of an error moves.
    """
    blocks: dict[str, memoryview] = {}

    def lift(found: re.Match[bytes]) -> bytes:
        name = f"#{len(blocks)}"
        blocks[name] = memoryview(data)[found.start(1) : found.end(1)]
        return f'"zlib": "{name}"'.encode()

    return _PACKED.sub(lift, data), blocks


class MatrixReader:
    """Reads the matrices of one scene, which together must stay within the limit on its size."""

    def __init__(
        self, progress: Progress = no_progress, lifted: Mapping[str, memoryview] | None = None
    ) -> None:
        self._progress, self._lifted = progress, lifted or {}
        self._room = MAX_SCENE_BYTES

    def read(self, value: Any) -> Matrix:
        described = value if isinstance(value, dict) else {"values": value}
        labels, kind = described.get("labels", []), described.get("type")
        if not isinstance(labels, list) or not all(isinstance(label, str) for label in labels):
            raise unexpected(labels, tr("labels in a list of texts"))
        if kind is not None and kind not in _TYPES:
            raise unexpected(kind, tr("one of {choices}", choices=", ".join(_TYPES)))
        match described.keys() - {"labels", "type"}:
            case keys if keys == {"values"}:
                values = _converted(_rows(described["values"]), kind)
            case keys if keys == {"shape", "blocks"}:
                values = self._unpacked(described["shape"], described["blocks"], kind or _TYPES[0])
            case _:
                raise InputError(tr("A matrix has either “values”, or “shape” and “blocks”."))
        return Matrix(values, tuple(labels))

    def _unpacked(self, shape: Any, blocks: Any, kind: str) -> Array:
        if not (isinstance(shape, list) and len(shape) == 2 and all(type(n) is int and n > 0 for n in shape)):
            raise unexpected(shape, tr("a shape such as [3, 2]"))
        check_shape(shape[0], shape[1], MAX_VARIABLES)
        self._room -= shape[0] * shape[1] * np.dtype(kind).itemsize
        if self._room < 0:
            raise too_large()
        values = np.empty(shape, np.dtype(kind).newbyteorder("<"))
        data, filled = values.reshape(-1).view(np.uint8).data, 0
        damaged = InputError(tr("The packed numbers are damaged."))
        try:
            for block in blocks:
                self._progress(filled / len(data))
                stream = zlib.decompressobj()
                packed = self._lifted.get(block["zlib"], block["zlib"])
                piece = stream.decompress(base64.b64decode(packed), len(data) - filled + 1)
                data[filled : filled + len(piece)] = piece
                filled += len(piece)
                if not stream.eof:  # the checksum stands at the end
                    raise damaged
        except (zlib.error, ValueError, TypeError, KeyError):
            raise damaged from None
        if filled != len(data):
            raise damaged
        return values


def _rows(value: Any) -> Array:
    """Rows of numbers. One number is 1×1, and a flat list is a column."""
    rows = [
        row if isinstance(row, list) else [row] for row in (value if isinstance(value, list) else [value])
    ]
    check_shape(len(rows), len(rows[0]) if rows else 0, MAX_VARIABLES)
    numbers = []
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(tr("Row {row} is not as long as the first row.", row=i + 1))
        for j, entry in enumerate(row):
            try:
                numbers.append(number_from_json(entry))
            except InputError as error:
                raise at_cell(i, j, error) from None
    return np.array(numbers).reshape(len(rows), -1)


def _converted(values: Array, kind: str | None) -> Array:
    if kind is None:
        return values
    if np.iscomplexobj(values) and not kind.startswith("complex"):
        raise InputError(tr("The type is {type}, but an entry is complex.", type=kind))
    with np.errstate(over="ignore"):  # `Matrix` names the entry that overflowed
        return values.astype(kind)
