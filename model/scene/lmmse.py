"""The inputs of the LMMSE workspace: y = Ax + w."""

from dataclasses import dataclass
from typing import Any

from ..arrays import MAX_DIMENSION, Field
from ..matrix import Matrix
from .node import Part, require_shape, require_size


@dataclass(frozen=True)
class LmmseScene(Part):
    field: Field = "complex"
    prior_mean: Matrix = Matrix([0, 0])
    prior_cov: Matrix = Matrix([[1, 0], [0, 1]])
    A: Matrix = Matrix([[1, 1j]])
    noise_cov: Matrix = Matrix(1)
    y: Matrix = Matrix(3)

    def __post_init__(self) -> None:
        super().__post_init__()
        m, n = self.A.shape
        require_size(max(m, n), MAX_DIMENSION)
        require_shape(self.prior_mean, (n, 1), "r")
        require_shape(self.prior_cov, (n, n), "Σ₁")
        require_shape(self.noise_cov, (m, m), "Σ₂")
        require_shape(self.y, (m, 1), "y")

    def conformed(self, name: str, value: Any) -> dict[str, Any]:
        m, n = self.A.shape
        if name == "A":
            m, n = value.shape
        elif name in ("prior_mean", "prior_cov"):
            n = value.shape[0]
        elif name in ("y", "noise_cov"):
            m = value.shape[0]
        return {
            "prior_mean": self.prior_mean.resized(n, 1),
            "prior_cov": self.prior_cov.resized(n, n, diagonal=1),
            "A": self.A.resized(m, n, diagonal=1),
            "noise_cov": self.noise_cov.resized(m, m, diagonal=1),
            "y": self.y.resized(m, 1),
            name: value,
        }
