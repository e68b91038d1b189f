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
        self._packed, self._reflectors, *_ = lapack("geqrf", W)(L, lwork=_BLOCK * n)
        Q = lapack("orgqr", W)(self._packed, self._reflectors, lwork=_BLOCK * n)[0]
        inverse = np.eye(n)
        for triangle in (self._packed[:n],) if U is None else (self._packed[:n], U):
            inverse = solve_triangular(triangle, inverse)
            self.log_det += 2 * float(np.log(np.abs(triangle.diagonal())).sum())
        self.inverse_root[columns] = inverse
        self.pseudo_inverse[:, self._rows] = self.inverse_root @ adjoint(Q)

    def misfit(self, c: Array) -> float:
        """The least ‖c − Wz‖², for one column c. It is read off, not found by subtracting the fit."""
        n = len(self.inverse_root)
        c = c[self._rows]
        if n:
            transpose, parts = ("C", c) if np.iscomplexobj(self._packed) else ("T", c.view(float))
            c = lapack("ormqr", self._packed)("L", transpose, self._packed, self._reflectors, parts, 2)[0]
        return float(np.vdot(c[n:], c[n:]).real)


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
