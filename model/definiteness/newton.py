"""The nearest semidefinite matrix with some entries fixed, by Qi and Sun's semismooth Newton method.

The unknown is the dual variable Y, which is zero outside the fixed entries. The nearest matrix is the
positive part (G + Y)₊ for the Y that minimises θ(Y) = ½‖(G + Y)₊‖² − ⟨G, Y⟩. The gradient of θ is the error
in the fixed entries. Y and the gradient are held as vectors over those entries.
"""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array, adjoint
from ..linalg import EPS
from ..progress import Progress

_MAX_STEPS = 400
_MAX_GRADIENT_STEPS = 200
_PATIENCE = 80  # steps without halving the error, after which it will not vanish


class NoSolution(Exception):
    """The fixed entries leave no room. `strain`, of shape (n,), is largest at the variables concerned.

    Unless it is `proven`, the steps only stalled, as they can where there is very little room.
    """

    def __init__(self, strain: Array, proven: bool) -> None:
        super().__init__()
        self.strain, self.proven = strain, proven


def _dot(first: Array, second: Array) -> float:
    return float(np.vdot(first, second).real)


def _spread_out(entries: Array, fixed: Array) -> Array:
    matrix = np.zeros(fixed.shape, entries.dtype)
    matrix[fixed] = entries
    return matrix


class _Point:
    """θ, its gradient and its Hessian at one Y.

    All three need only the eigenvectors on one side of zero. Taking the smaller side, of r vectors, makes a
    Hessian product cost n²r: a matrix with few negative eigenvalues is cheap to repair.
    """

    def __init__(self, G: Array, fixed: Array, dual: Array) -> None:
        self.fixed, self.dual = fixed, dual
        moved = G + _spread_out(dual, fixed)
        self.values, self.vectors = np.linalg.eigh(moved)
        negatives = int((self.values < 0).sum())
        self.from_negative = 2 * negatives <= len(G)
        self.side = slice(negatives) if self.from_negative else slice(negatives, None)
        few = self.vectors[:, self.side]
        part = (few * self.values[self.side]) @ adjoint(few)
        self.nearest = moved - part if self.from_negative else part
        self.gradient = (self.nearest[fixed] + self.nearest.T[fixed].conj()) / 2 - G[fixed]
        self.error = float(np.linalg.norm(self.gradient))
        energy = _dot(self.values[negatives:], self.values[negatives:]) / 2
        self.objective = energy - _dot(G[fixed], dual)
        self.noise = 100 * EPS * (math.sqrt(energy) * np.linalg.norm(self.values) + abs(self.objective))

    def hessian(self) -> tuple[Callable[[Array], Array], Array]:
        """The product with the Hessian, and an estimate of its diagonal."""
        sizes, vectors, fixed = np.abs(self.values) + 1e-300, self.vectors, self.fixed
        weights = sizes[self.side, None] / (sizes[self.side, None] + sizes)
        weights[:, self.side] = 0.5
        few, back = np.ascontiguousarray(vectors[:, self.side]), adjoint(vectors)

        def product(entries: Array) -> Array:
            half = few @ ((weights * (adjoint(few) @ _spread_out(entries, fixed) @ vectors)) @ back)
            result = half[fixed] + half.T[fixed].conj()
            return np.asarray(entries - result if self.from_negative else result)

        squares = np.abs(vectors) ** 2
        half = squares[:, self.side] @ (weights @ squares.T)
        diagonal = half[fixed] + half.T[fixed]
        return product, np.maximum(1 - diagonal if self.from_negative else diagonal, 1e-8)


def _newton_step(point: _Point, tolerance: float, poll: Callable[[], None]) -> Array:
    """Solve Hessian·step = −gradient by preconditioned conjugate gradients, only as exactly as pays."""
    product, diagonal = point.hessian()
    forcing = min(1e-2, point.error)
    damping = max(1e-6 * forcing, 1e-14)  # the Hessian may be singular
    step, residual = np.zeros_like(point.dual), -point.gradient
    direction = residual / diagonal
    size = _dot(residual, direction)
    for _ in range(_MAX_GRADIENT_STEPS):
        poll()
        image = product(direction) + damping * direction
        curvature = _dot(direction, image)
        if curvature <= 0:
            break
        step, residual = step + size / curvature * direction, residual - size / curvature * image
        if np.linalg.norm(residual) <= max(forcing * point.error, tolerance / 10):
            break
        size, previous = _dot(residual, residual / diagonal), size
        direction = residual / diagonal + size / previous * direction
    return step


def _line_search(G: Array, point: _Point, step: Array, poll: Callable[[], None]) -> _Point:
    slope, length = _dot(point.gradient, step), 1.0
    while True:
        poll()
        trial = _Point(G, point.fixed, point.dual + length * step)
        rise = trial.objective - point.objective
        if rise <= 1e-4 * length * slope + point.noise or length < 1e-12:
            return trial
        # The lowest point of the parabola through both ends, within safe limits.
        length *= min(0.5, max(0.1, -slope * length / (2 * (rise - slope * length))))


def nearest_semidefinite(
    G: Array, fixed: Array, tolerance: float, start: Array | None, progress: Progress
) -> tuple[Array, Array]:
    """The nearest X ⪰ 0 to the Hermitian G with X[fixed] = G[fixed] within `tolerance`, and its dual.

    `fixed` is a symmetric mask that includes the diagonal. `start` is the dual of a similar problem.
    """
    # Scaling leaves mirrors a last bit apart. No step can remove that error, and trying derails the steps.
    G = (G + adjoint(G)) / 2
    point = _Point(G, fixed, np.zeros_like(G[fixed]) if start is None else start)
    # Duality: θ ≥ ½‖G‖² − ½‖X − G‖² for any solution X, and ‖X‖ ≤ tr G. Below that there is none.
    trace = float(G.trace().real)
    least = -trace * (trace / 2 + float(np.linalg.norm(G)))
    first = best = point.error
    done, waited = 0.0, 0

    def poll() -> None:
        progress(done)

    for _ in range(_MAX_STEPS):
        if point.error <= tolerance:
            return (point.nearest + adjoint(point.nearest)) / 2, point.dual
        if point.objective + point.noise < least or waited > _PATIENCE:
            break
        point = _line_search(G, point, _newton_step(point, tolerance, poll), poll)
        best, waited = (point.error, 0) if point.error < best / 2 else (best, waited + 1)
        # The number of right digits doubles with each step, so its root grows about evenly.
        done = math.sqrt(math.log(first / max(best, tolerance)) / math.log(first / tolerance))
    raise NoSolution(np.abs(_spread_out(point.dual, fixed).diagonal()), point.objective + point.noise < least)
