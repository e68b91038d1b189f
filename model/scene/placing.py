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


def replaces_whole(matrix: Matrix, block: Matrix, rows: slice, columns: slice, kind: Kind) -> bool:
    """Whether `block`, pasted on the selected rows and columns, takes the place of all of `matrix`.

    It does when it is as large, when all is selected, or when it is a covariance of its own pasted on
    the first entry. One number never does.
    """
    if block.shape == (1, 1):
        return False
    height, width = (max(block.shape), 1) if kind == "vector" else block.shape
    selection = rows.stop - rows.start, columns.stop - columns.start
    as_large = height >= matrix.shape[0] and width >= matrix.shape[1]
    is_own = kind == "covariance" and height == width and rows.start == columns.start == 0
    return as_large or (is_own and selection != block.shape) or selection == matrix.shape


def pasted(matrix: Matrix, block: Matrix, rows: slice, columns: slice, kind: Kind, name: str) -> Matrix:
    """`matrix` with `block` pasted on the selected rows and columns.

    As in a spreadsheet, one number fills the selection and a block starts at its corner, unless it
    `replaces_whole`. The matrix grows to hold it.
    """
    mirror, corner = kind == "covariance", (rows.start, columns.start)
    if block.shape == (1, 1):
        filling = np.broadcast_to(block.values, (rows.stop - rows.start, columns.stop - columns.start))
        return matrix.with_block(*corner, filling, mirror=mirror)
    if replaces_whole(matrix, block, rows, columns, kind):
        whole = shaped(block, kind, name)
        return matrix.with_values(whole.values) if not whole.labels and whole.shape == matrix.shape else whole
    if kind == "vector":
        block = shaped(block, kind, name)
    needed = (
        max(matrix.shape[0], corner[0] + block.shape[0]),
        max(matrix.shape[1], corner[1] + block.shape[1]),
    )
    grown = matrix.resized(max(needed), max(needed), diagonal=1) if mirror else matrix.resized(*needed)
    return grown.with_block(*corner, block.values, mirror=mirror)
