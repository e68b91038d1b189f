"""The residual b − Bx, free of the cancellation that rounds it away in plain floating point."""

import numpy as np

from .arrays import Array
from .linalg import power_of_two


def short_bits(terms: int) -> int:
    """The length of numbers whose products add up without rounding, in sums of so many complex terms."""
    return (51 - terms.bit_length()) // 2


def leading(values: Array, bound: Array | float, bits: int, out: Array | None = None) -> Array:
    """Real `values` rounded to the first `bits` bits below `bound`, a power of two."""
    large = bound * (1.5 * 2.0 ** (52 - bits))  # adding it pushes the lower bits out
    head: Array = np.add(values, large, out=out)
    head -= large
    return head


def _split(values: Array, bound: Array | float, bits: int) -> Array:
    """Three parts that sum to real `values`: the first `bits` bits below `bound`, the next, the rest."""
    parts = np.empty((3, *values.shape))
    rest = values
    for part, places in zip(parts, (bits, 2 * bits), strict=False):
        rest = np.subtract(rest, leading(rest, bound, places, out=part), out=parts[2])
    return parts


def residual(b: Array, B: Array, x: Array) -> Array:
    """b − Bx for B (m, n), x (n, count) and b (m, count), with some 45 more bits than b - B @ x.

    B and x are each split into three parts. The first two are so short that their products and sums
    do not round, even in BLAS (Ozaki's splitting). Only the tiny products that remain do.
    """
    n = len(x)
    bits = short_bits(n)

    # Move the size of each unknown into B, so that the largest terms lead, whatever the units.
    reals = np.ascontiguousarray(x).view(float)
    sizes = np.abs(reals)
    largest = sizes.max(axis=1)
    unknowns = power_of_two(largest)
    shrink = (1 / unknowns)[:, None]
    B = np.multiply(B, np.where(largest > 0, unknowns, 0), order="C")
    rows = power_of_two(np.abs(B).max(axis=1, keepdims=True))
    B_head, B_middle, B_end = (_split(B.view(float) / rows, 1.0, bits) * rows).view(B.dtype)
    sizes *= shrink
    columns = sizes.max(axis=0)
    if np.iscomplexobj(x):  # the two parts of a number meet in one sum, so they need the same places
        columns = np.maximum(columns[::2], columns[1::2]).repeat(2)
    x_parts = _split(np.multiply(reals, shrink, out=sizes), power_of_two(columns), bits)
    x_parts = x_parts.view(x.dtype).reshape(3 * n, -1)

    large = B_head @ x_parts[:n]
    medium = np.hstack([B_middle, B_head]) @ x_parts[: 2 * n]
    small = np.hstack([B_end, B_middle + B_end, B]) @ x_parts

    result: Array = b - large
    large += result
    large -= b  # what that subtraction lost, where b is far smaller than its terms
    small += large
    result -= medium
    result -= small
    return result


def short_residual(b: Array, B: Array, x: Array, bounds: Array) -> Array:
    """b − Bx with `short_bits` more bits, where row k of x has only that many below `bounds[k]`."""
    scaled = np.multiply(B, bounds, order="C")
    rows = power_of_two(np.abs(scaled).max(axis=1, keepdims=True))
    head = (leading(scaled.view(float) / rows, 1.0, short_bits(len(x))) * rows).view(B.dtype) / bounds
    product = head @ x
    result: Array = b - product
    result -= np.matmul(B - head, x, out=product)
    return result
