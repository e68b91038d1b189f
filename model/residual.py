"""The residual b − Bx, free of the cancellation that rounds it away in plain floating point."""

import numpy as np

from .arrays import Array
from .linalg import power_of_two


def _rounded(values: Array, places: int) -> Array:
    """`values`, which are small, rounded to binary `places`: adding a large number pushes the rest out."""
    parts, large = values.view(float), 1.5 * 2.0 ** (52 - places)
    rounded: Array = parts + large
    rounded -= large
    return rounded.view(values.dtype)


def _split(values: Array, bits: int) -> tuple[Array, Array, Array, Array]:
    """(head, tail, middle, end), with head + tail = values and middle + end = tail, for |values| ≤ 1."""
    head = _rounded(values, bits)
    tail = values - head
    middle = _rounded(tail, 2 * bits)
    return head, tail, middle, tail - middle


def residual(b: Array, B: Array, x: Array) -> Array:
    """b − Bx for B (m, n), x (n, count) and b (m, count), with some 45 more bits than b - B @ x.

    B and x are each split into three parts. The first two are so short that their products and sums
    do not round, even in BLAS (Ozaki's splitting). Only the tiny products that remain do.
    """
    # Scale so that the largest terms are near 1, whatever the units. Powers of two do not round.
    sizes = np.abs(x)
    unknowns = power_of_two(sizes.max(axis=1, keepdims=True))
    sizes /= unknowns
    columns = power_of_two(sizes.max(axis=0))
    x = np.multiply(x, 1 / unknowns, order="C")
    x *= 1 / columns
    B = np.multiply(B, np.where(sizes.any(axis=1), unknowns[:, 0], 0), order="C")
    rows = power_of_two(np.abs(B).max(axis=1, keepdims=True))
    B *= 1 / rows

    bits = (51 - len(x).bit_length()) // 2
    B_head, B_tail, B_middle, B_end = _split(B, bits)
    x_head, _, x_middle, x_end = _split(x, bits)
    scale = rows * columns
    large = B_head @ x_head * scale
    medium = (B_head @ x_middle + B_middle @ x_head) * scale
    small = (B @ x_end + B_tail @ x_middle + B_end @ x_head) * scale

    result: Array = b - large
    small -= b - (result + large)  # what that subtraction lost, where b is far smaller than its terms
    result -= medium
    result -= small
    return result
