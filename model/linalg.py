"""Small pieces of linear algebra that the factorisations share."""

from typing import Any

import numpy as np
import scipy  # loads scipy.linalg on first use, which scalars and verdicts never need

from .arrays import Array, adjoint

EPS = float(np.finfo(float).eps)


def lapack(name: str, *arrays: Array) -> Any:
    """The LAPACK routine for the type of `arrays`. SciPy's wrappers cost more than a small solve."""
    return scipy.linalg.get_lapack_funcs(name, arrays)


def read_only(array: Array) -> Array:
    """Lock an array that nobody else holds, without copying it."""
    array.flags.writeable = False
    return array


def power_of_two(sizes: Array) -> Array:
    """A power of two just above each size (1 for 0). Scaling by it, or by its inverse, does not round."""
    exponents = np.minimum(np.maximum(np.frexp(sizes)[1], -1022), 1022)
    return np.asarray(np.ldexp(1.0, exponents))


def solve_triangular(T: Array, B: Array, *, lower: bool = False, right: bool = False) -> Array:
    """T⁻¹B, or BT⁻¹ with `right`. Only one triangle of T is read."""
    if B.size == 0:
        return B.astype(np.result_type(T, B))
    trsm: Any = scipy.linalg.get_blas_funcs("trsm", (T, B))
    return np.asarray(trsm(1.0, T, B, lower=lower, side=right))


def gram(factor: Array) -> Array:
    """FFᴴ, exactly Hermitian."""
    half = factor @ adjoint(factor) * 0.5
    return np.asarray(half + adjoint(half))


def real_form(matrix: Array) -> Array:
    """The real matrix that acts on (Re x₁, Im x₁, Re x₂, …) as `matrix` acts on x."""
    return np.asarray(np.kron(matrix.real, np.eye(2)) + np.kron(matrix.imag, [[0, -1], [1, 0]]))


def row_norms(matrix: Array) -> Array:
    """The length of each row, with no overflow in the squares."""
    return np.asarray(np.hypot.reduce(np.abs(matrix), axis=1, initial=0.0))


def balanced_rank(matrix: Array) -> int:
    """The numerical rank once rows and columns are scaled alike, so that units do not decide it."""
    if matrix.size == 0:
        return 0
    for _ in range(8):
        sizes = np.abs(matrix)
        rows, columns = (power_of_two(np.sqrt(sizes.max(axis=axis, keepdims=True)) / 2) for axis in (1, 0))
        matrix = matrix / rows / columns
    return int(np.linalg.matrix_rank(matrix))
