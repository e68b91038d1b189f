"""What is checked before a library opens a file: its size, packed and unpacked, and its structure."""

import struct
import zipfile
import zlib
from collections.abc import Iterator

import numpy as np

from ..model.errors import InputError
from ..model.language import tr

MAX_BYTES = 512 * 2**20

_MAT_HEADER = 128
_MATRIX, _COMPRESSED = 14, 15  # types of element
_PLAIN = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_SPARSE, _FLAT = 5, range(4, 16)  # classes of array; the flat ones hold no other arrays
_COMPLEX = 0x800
_PIECE = 1 << 14


def check_size(size: int) -> None:
    """Refuse data of `size` bytes if that is past the limit."""
    if size > MAX_BYTES:
        raise InputError(
            tr("The data are too large: the limit is {limit} MB, also once unpacked.", limit=MAX_BYTES >> 20)
        )


def check_archive(archive: zipfile.ZipFile) -> None:
    """Refuse an archive that would unpack to more than the limit."""
    check_size(sum(member.file_size for member in archive.infolist()))


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """The type and the bytes of each element of a MAT file."""
    position = 0
    while position < len(data):
        kind, size = struct.unpack_from(order + "II", data, position)
        start = position + 8
        if kind >> 16:  # short data sit inside the tag
            kind, size, start = kind & 0xFFFF, kind >> 16, position + 4
        if start + size > len(data) or kind not in {*_PLAIN, _MATRIX, _COMPRESSED}:
            raise ValueError("bad element tag")
        yield kind, data[start : start + size]
        position = start + size + (0 if kind == _COMPRESSED else -(start + size - position) % 8)


def _check_array(data: memoryview, order: str) -> None:
    parts = list(_elements(data, order))
    if not parts:
        return
    (flags,) = struct.unpack_from(order + "I", parts[0][1])
    sparse = flags & 0xFF == _SPARSE
    if flags & 0xFF in _FLAT:
        expected = 4 + 2 * sparse + bool(flags & _COMPLEX)
        if len(parts) != expected or any(kind not in _PLAIN for kind, _ in parts):
            raise ValueError("an array's parts do not fit its class")
    if sparse:
        _, columns = struct.unpack(order + "ii", parts[1][1])
        starts = np.frombuffer(parts[4][1], order + "i4").astype(np.int64)
        if parts[4][0] not in (5, 6) or len(starts) <= columns or starts[0] or (np.diff(starts) < 0).any():
            raise ValueError("bad column starts")
    if flags & 0xFF in _FLAT and len(parts[1][1]) < 8:
        raise ValueError("fewer than two dimensions")
    for kind, part in parts:
        if kind == _MATRIX:
            _check_array(part, order)


def check_mat(data: bytes) -> None:
    """Refuse a MAT file that unpacks past the limit, or is damaged in a way that would crash SciPy."""
    if 0 in data[:4]:  # version 4 has neither tags nor compression
        return
    order, unpacked = "<" if data[126:128] == b"IM" else ">", 0
    for kind, body in _elements(memoryview(data)[_MAT_HEADER:], order):
        if kind == _COMPRESSED:
            inflater = zlib.decompressobj()
            # Counted piece by piece, so that data past the limit are never held in memory.
            for start in range(0, len(body), _PIECE):
                unpacked += len(inflater.decompress(body[start : start + _PIECE]))
                check_size(unpacked)
            _, body = next(_elements(memoryview(zlib.decompress(body)), order))
        _check_array(body, order)
