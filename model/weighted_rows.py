"""Least squares that survives rows of wildly different weight."""

import numpy as np

from .arrays import Array, adjoint
from .linalg import lapack, solve_triangular

_ALIKE = 32  # rows whose sizes are within this factor cannot swamp one another
_BLOCK = 64  # LAPACK's working space, in columns


class WeightedRows:
    """The factorisation of W (rows × n, of full column rank), for problems min ‖c − Wz‖.

    QR spreads the rounding errors of heavy rows over light ones. So first W = LU, with pivoting: the
    weights go into U, which is only ever solved with, and QR is left with L, whose entries are at most
    about 1 (the method of Peters and Wilkinson).

    `inverse_root` is an F with FFᴴ = (WᴴW)⁻¹, and `log_det` is ln det WᴴW.
    """

    def __init__(self, W: Array) -> None:
        count, n = W.shape
        self._rows = np.arange(count)
        self.inverse_root, self.pseudo_inverse = np.zeros((n, n), W.dtype), np.zeros((n, count), W.dtype)
        self.log_det = 0.0
        if n == 0:
            return
        sizes = np.abs(W).max(axis=1)
        L, U, columns = W, None, np.arange(n)
        if sizes.max() > _ALIKE * sizes.min():
            self._rows, columns, L, U = _pivoted_lu(W, sizes)
        V, T, _ = lapack("geqrt", W)(n, L)  # L = QR, with Q = I − VTVᴴ and R stored at the top of V
        inverse = np.eye(n)
        for triangle in (V[:n],) if U is None else (V[:n], U):
            inverse = solve_triangular(triangle, inverse)
            self.log_det += 2 * float(np.log(np.abs(triangle.diagonal())).sum())
        self.inverse_root[columns] = inverse
        V[:n] = np.tril(V[:n], -1) + np.eye(n)
        self._V, self._TH = V, adjoint(np.triu(T))
        in_pivot_order = -(self.inverse_root @ (V[:n] @ self._TH)) @ adjoint(V)
        in_pivot_order[:, :n] += self.inverse_root
        self.pseudo_inverse = in_pivot_order.take(np.argsort(self._rows), axis=1)

    def misfit(self, c: Array) -> float:
        """The least ‖c − Wz‖², for one column c. It is read off Qᴴc, not found by subtracting the fit."""
        n = len(self.inverse_root)
        c = c[self._rows]
        if n:
            c = c[n:] - self._V[n:] @ (self._TH @ adjoint(adjoint(c) @ self._V))
        return float(np.vdot(c, c).real)


def _pivoted_lu(W: Array, sizes: Array) -> tuple[Array, Array, Array, Array]:
    """(rows, columns, L, U) with W[rows][:, columns] = LU.

    LAPACK has no complete pivoting for a tall matrix. Its pivoted QR finds the order of the columns, and
    partial pivoting then finds that of the rows.
    """
    count, n = W.shape
    heavy_first = W[np.argsort(-sizes, kind="stable")]
    columns = lapack("geqp3", W)(heavy_first, lwork=_BLOCK * (n + 1))[1] - 1
    packed, swaps, _ = lapack("getrf", W)(W[:, columns])
    rows = list(range(count))
    for k, other in enumerate(swaps.tolist()):
        rows[k], rows[other] = rows[other], rows[k]
    U = packed[:n].copy()
    packed[:n] = np.tril(U, -1) + np.eye(n)
    return np.array(rows), columns, packed, U
