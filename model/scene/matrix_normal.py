"""The inputs of the matrix normal workspace."""

from dataclasses import dataclass
from typing import Any

from ..arrays import MAX_DIMENSION
from ..matrix import Matrix
from .node import Part, require_shape, require_size


@dataclass(frozen=True)
class MatrixNormalScene(Part):
    M: Matrix = Matrix([[0, 0], [0, 0]])
    U: Matrix = Matrix([[1, 0.5], [0.5, 1]])
    V: Matrix = Matrix([[4, 0], [0, 1]])

    def __post_init__(self) -> None:
        super().__post_init__()
        m, n = self.M.shape
        require_size(max(m, n), MAX_DIMENSION)
        require_shape(self.U, (m, m), "U")
        require_shape(self.V, (n, n), "V")

    def conformed(self, name: str, value: Any) -> dict[str, Any]:
        m, n = value.shape if name == "M" else self.M.shape
        if name == "U":
            m = value.shape[0]
        elif name == "V":
            n = value.shape[0]
        return {
            "M": self.M.resized(m, n),
            "U": self.U.resized(m, m, diagonal=1),
            "V": self.V.resized(n, n, diagonal=1),
            name: value,
        }
