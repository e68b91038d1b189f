"""Where a pasted block goes in a matrix."""

from typing import Literal

import numpy as np

from ..errors import InputError
from ..language import tr
from ..matrix import Matrix

Kind = Literal["matrix", "vector", "covariance"]


def shaped(block: Matrix, kind: Kind, name: str) -> Matrix:
    """`block` as a whole matrix of this kind. A vector may come as a row or as a column."""
    rows, columns = block.shape
    if kind == "vector" and rows == 1 and columns > 1:
        return Matrix(block.values.T)
    if kind == "vector" and columns > 1:
        raise InputError(
            tr("{name} is a vector, but this is {rows}×{columns}.", name=name, rows=rows, columns=columns)
        )
    if kind == "covariance" and rows != columns:
        raise InputError(
            tr("{name} is square, but this is {rows}×{columns}.", name=name, rows=rows, columns=columns)
        )
    return block


def pasted(
    matrix: Matrix, block: Matrix, rows: slice, columns: slice, kind: Kind, name: str
) -> tuple[Matrix, bool]:
    """`matrix` with `block` pasted on the selected rows and columns, and whether it replaced the whole.

    As in a spreadsheet, one number fills the selection and a block starts at its corner. But a block
    replaces the whole when it is as large, when all is selected, or when it is a covariance of its own
    pasted on the first entry.
    """
    mirror, corner = kind == "covariance", (rows.start, columns.start)
    selection = rows.stop - rows.start, columns.stop - columns.start
    if block.shape == (1, 1):
        return matrix.with_block(*corner, np.broadcast_to(block.values, selection), mirror=mirror), False
    if kind == "vector":
        block = shaped(block, kind, name)
    height, width = block.shape
    as_large = height >= matrix.shape[0] and width >= matrix.shape[1]
    own_covariance = mirror and height == width and corner == (0, 0) and selection != block.shape
    if as_large or own_covariance or selection == matrix.shape:
        whole = shaped(block, kind, name)
        keeps_labels = not whole.labels and whole.shape == matrix.shape
        return (matrix.with_values(whole.values) if keeps_labels else whole), True
    needed = max(matrix.shape[0], corner[0] + height), max(matrix.shape[1], corner[1] + width)
    grown = matrix.resized(max(needed), max(needed), diagonal=1) if mirror else matrix.resized(*needed)
    return grown.with_block(*corner, block.values, mirror=mirror), False
