"""The inputs of the definiteness workspace."""

from dataclasses import dataclass

from ..arrays import MAX_VARIABLES
from ..matrix import Matrix
from .node import Part, require_shape, require_size


@dataclass(frozen=True)
class DefinitenessScene(Part):
    matrix: Matrix = Matrix([[1, 0.9, 0.7], [0.9, 1, -0.4], [0.7, -0.4, 1]])
    origin: str = ""  # the path of the covariance that this came from, to take the result back to

    def __post_init__(self) -> None:
        super().__post_init__()
        size = self.matrix.shape[0]
        require_size(size, MAX_VARIABLES)
        require_shape(self.matrix, (size, size), "C")
