"""Multiplying a stack of matrices from both sides."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array

_BATCH_ENTRIES = 2**15
_TINY = 32


def batches(stack: Array) -> Iterator[Array]:
    """Views of a (count, m, n) stack, each small enough to stay in the processor's cache."""
    count, m, n = stack.shape
    step = max(_BATCH_ENTRIES // (m * n), 1)
    return (stack[start : start + step] for start in range(0, count, step))


class Sandwich:
    """Z ↦ left·Z·rightᵀ for each Z of a (count, m, n) stack. The transpose is plain, also when complex."""

    def __init__(self, left: Array, right: Array) -> None:
        self._left, self._right = left, right
        size = len(left) * len(right)
        self._is_tall = size > _TINY and len(left) > 2 * len(right)
        # For tiny matrices, one long product is far quicker than a call for each.
        self._both = np.einsum("ik,jl->klij", left, right).reshape(size, size) if size <= _TINY else None

    def __call__(self, stack: Array) -> Array:
        product = self._product(stack)
        return product.transpose(0, 2, 1) if self._is_tall else product

    def squared_norms(self, stack: Array) -> Array:
        """The sum of the squared magnitudes in each product, with shape (count,)."""
        parts = self._product(stack).reshape(len(stack), -1).view(float)
        return np.asarray(np.einsum("ij,ij->i", parts, parts))

    def _product(self, stack: Array) -> Array:
        """The products, transposed if they are tall: the larger factor then takes the whole stack at once."""
        count, m, n = stack.shape
        if self._both is not None:
            return np.reshape(stack.reshape(count, m * n) @ self._both, stack.shape)
        if self._is_tall:
            wide = self._right @ stack.transpose(0, 2, 1)
            return np.reshape(wide.reshape(-1, m) @ self._left.T, wide.shape)
        return np.asarray(self._left @ (stack.reshape(-1, n) @ self._right.T).reshape(stack.shape))
