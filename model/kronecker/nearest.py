"""Is a covariance separable? Its nearest Kronecker product, and what is left over."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import whole_number
from ..arrays import Array, Field, adjoint, choose_field, in_field
from ..definiteness import diagnose, require_covariance
from ..definiteness.unit_form import UnitForm
from ..errors import InputError
from ..language import tr
from ..linalg import power_of_two, read_only
from ..progress import Progress, no_progress
from .product import Stacking, check_stacking

_MOST_STEPS = 300


def parameter_counts(m: int, n: int, field: Field = "real") -> tuple[int, int]:
    """How many real numbers fix V⊗U, and how many fix a general mn×mn covariance."""

    def free(size: int) -> int:
        return size * size if field == "complex" else size * (size + 1) // 2

    return free(m) + free(n) - 1, free(m * n)


def factor_shapes(size: int) -> list[tuple[int, int]]:
    """Every (m, n) with mn = size, the squarest first."""
    shapes = [(m, size // m) for m in range(1, size + 1) if size % m == 0]
    return sorted(shapes, key=max)


@dataclass(frozen=True, eq=False)
class NearestKronecker:
    """C = V⊗U + residual (U⊗V with rows stacked), with tr U = m and the least Frobenius residual."""

    U: Array
    V: Array
    residual: Array
    relative_residual: float  # ‖residual‖ / ‖C‖
    kronecker_parameters: int
    general_parameters: int

    @property
    def is_separable(self) -> bool:
        """Whether the residual is mere floating-point rounding."""
        return self.relative_residual < 1e-13


def nearest_kronecker(
    C: ArrayLike,
    m: int,
    n: int,
    stacking: Stacking = "columns",
    *,
    field: Field | None = None,
    progress: Progress = no_progress,
) -> NearestKronecker:
    """The Kronecker product nearest to the Hermitian mn×mn covariance C of an m×n matrix.

    With each block of C as one row, a Kronecker product has rank one, so the factors are the leading
    singular vectors. They are semidefinite if C is.
    """
    C = diagnose(C).matrix  # checks the shape and the limit; no verdict is worked out
    field = choose_field(field, C)
    m, n = whole_number(m, "m", least=1), whole_number(n, "n", least=1)
    if m * n != len(C):
        message = tr(
            "C is {size}×{size}, so it is not the covariance of a {m}×{n} matrix.", size=len(C), m=m, n=n
        )
        raise InputError(message, "C")
    if (adjoint(C) != C).any() and not UnitForm(C).is_hermitian:
        require_covariance(C, "C")
    C = in_field(C, field, "C")
    by_columns = check_stacking(stacking) == "columns"
    blocks, side = (n, m) if by_columns else (m, n)

    # A power of two keeps the squares below in range, and changes no digit.
    scale = float(power_of_two(abs(C).max()))
    rearranged = np.multiply(
        C.reshape(blocks, side, blocks, side).transpose(0, 2, 1, 3), 1 / scale, order="C"
    )
    rearranged = rearranged.reshape(blocks**2, side**2)
    norm = np.linalg.norm(rearranged)
    U, V = _leading_factors(rearranged.T if by_columns else rearranged, m, n, progress)

    outer, inner = (V, U) if by_columns else (U, V)
    rearranged -= np.outer(outer, inner)
    relative = float(np.linalg.norm(rearranged) / norm) if norm else 0.0
    try:
        with np.errstate(over="raise"):
            by_entries = rearranged.reshape(blocks, blocks, side, side).transpose(0, 2, 1, 3)
            V, residual = V * scale, np.multiply(by_entries, scale, order="C")
    except FloatingPointError:
        raise InputError(tr("{name} is too large for floating point.", name="V⊗U"), "C") from None
    U, V, residual = map(read_only, (U, V, residual.reshape(C.shape)))
    progress(1.0)
    return NearestKronecker(U, V, residual, relative, *parameter_counts(m, n, field))


def _hermitian(values: Array, size: int) -> Array:
    matrix = values.reshape(size, size)
    return np.asarray((matrix + adjoint(matrix)) / 2)


def _leading_factors(R: Array, m: int, n: int, progress: Progress) -> tuple[Array, Array]:
    """Hermitian U and V for which vec(U)·vec(V)ᵀ is nearest to R, of shape (m², n²)."""

    def best_U(V: Array) -> Array:
        return _hermitian(R @ V.conj().ravel(), m)

    def best_V(U: Array) -> Array:
        return _hermitian(U.conj().ravel() @ R, n)

    # The iteration runs on the smaller factor, and its last pass makes the zeros of a true product exact.
    if m <= n:
        V = best_V(_leading_eigenvector(lambda U: best_U(best_V(U)).ravel(), _start(m, R), progress))
    else:
        V = _leading_eigenvector(lambda V: best_V(best_U(V)).ravel(), _start(n, R), progress)
    U = best_U(V)
    if not U.any():
        return np.eye(m, dtype=R.dtype), np.zeros((n, n), R.dtype)
    trace, norm = U.trace().real, np.linalg.norm(U)
    U = U / (trace / m if abs(trace) > 1e-6 * norm else norm)
    return U, best_V(U) / np.vdot(U, U).real


def _start(size: int, R: Array) -> Array:
    """The identity, from which ties between singular values end on a semidefinite factor.

    A trace of noise reaches the factors of an indefinite C that are orthogonal to the identity.
    """
    noise = np.random.default_rng(0).standard_normal((size, 2 * size))
    noise = noise.view(complex) if np.iscomplexobj(R) else noise[:, :size]
    return np.ravel(np.eye(size) + 1e-7 * _hermitian(noise, size))


def _leading_eigenvector(apply: Callable[[Array], Array], start: Array, progress: Progress) -> Array:
    """Lanczos iteration. Unlike ARPACK, it is done at once on a product and never restarts at random."""
    basis, images = [start / np.linalg.norm(start)], []
    for step in range(_MOST_STEPS):
        progress(step / (step + 10))
        images.append(apply(basis[-1]))
        Q, AQ = np.array(basis), np.array(images)
        values, vectors = np.linalg.eigh((Q.conj() @ AQ.T).real)
        leading: Array = vectors[:, -1] @ Q
        error = vectors[:, -1] @ AQ - values[-1] * leading
        for _ in range(2):  # twice, to be orthogonal to the last digit
            error -= (Q.conj() @ error).real @ Q
        if np.linalg.norm(error) <= 1e-14 * abs(values[-1]):
            break
        basis.append(error / np.linalg.norm(error))
    return leading
