"""The fixed points behind a cloud, and how they are counted into pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ...model.arrays import Array

CHUNK = 1_048_576  # points that are sorted together; finding the rows costs the same for any chunk
_PIECE = 65_536  # points that are counted together, so that the work stays in the processor's cache
_SINGLE_PRECISION = 1e6  # pixels that float32 still resolves


class Draws:
    """Fixed points z, with shape (2, count). A cloud moves by changing its map, so it never flickers.

    Within each chunk they are kept in the order of their heights.
    """

    def __init__(self, z: Array, *, is_normal: bool = False) -> None:
        self.is_normal = is_normal
        self.z = np.array(z, np.float32, order="C")
        self.count: int = self.z.shape[1]
        self.radius = math.sqrt(np.einsum("ij,ij->j", self.z, self.z).max(initial=0))
        for chunk in self.chunks(0, self.count):
            chunk[:] = chunk.take(chunk[1].argsort(), axis=1)

    @classmethod
    def standard(cls, count: int, seed: int, stream: int) -> Self:
        """Independent standard normal pairs. A larger count adds to the same ones."""
        pairs = np.random.default_rng([seed, stream]).standard_normal((count, 2), np.float32)
        return cls(pairs.T, is_normal=True)

    def chunks(self, start: int, stop: int) -> Iterator[Array]:
        """`start` is a multiple of CHUNK."""
        return (self.z[:, first : min(first + CHUNK, stop)] for first in range(start, stop, CHUNK))


@dataclass(frozen=True, eq=False)
class Raster:
    """An image in which z lands on the pixel linear·z + shift. Points beyond it may land on its edge."""

    linear: Array
    shift: tuple[int, int]
    width: int
    height: int
    reach: list[float]  # of the furthest point from `shift`, across and down

    def pixels(self, z: Array) -> Array:
        """The columns and the rows, with fractions."""
        pixels: Array = self.linear.astype(self._precision) @ z
        for axis, row in enumerate(pixels):
            self._place(row, axis)
        return pixels

    def count(self, z: Array, counts: Array) -> None:
        """Add one chunk to the flattened image `counts`."""
        (across, skew), (tilt, down) = self.linear.tolist()
        is_upright = not (skew or tilt) and down < -1e-3 and self._precision is np.float32
        for index in self._upright_indices(z, across, down) if is_upright else self._indices(z):
            np.add.at(counts, index, counts.dtype.type(1))

    def _indices(self, z: Array) -> Iterator[Array]:
        for first in range(0, z.shape[1], _PIECE):
            column, index = self.pixels(z[:, first : first + _PIECE]).astype(np.int32)
            index *= self.width
            index += column
            yield index

    def _upright_indices(self, z: Array, across: float, down: float) -> Iterator[Array]:
        """With no tilt each row of pixels takes a run of the chunk, which saves a third of the time."""
        edges = np.arange(self.height, -1, -1, dtype=np.int32)
        starts = z[1].searchsorted(((edges - self.shift[1]) / down).astype(np.float32), "right")
        rows = edges[1:] * self.width
        for first in range(starts[0], starts[-1], _PIECE):
            ends = np.minimum(np.maximum(starts, first), first + _PIECE)
            columns = z[0, first : ends[-1]] * across
            self._place(columns, 0)
            index = columns.astype(np.int32)
            index += rows.repeat(ends[1:] - ends[:-1])
            yield index

    def _place(self, offsets: Array, axis: int) -> None:
        shift, size = self.shift[axis], (self.width, self.height)[axis]
        offsets += shift
        if self.reach[axis] + 1 > min(shift, size - shift):
            offsets.clip(0, size - 1, out=offsets)

    @property
    def _precision(self) -> type[np.floating[Any]]:
        return np.float32 if max(self.reach) < _SINGLE_PRECISION else np.float64
