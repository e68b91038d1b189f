"""The inputs of the fusion workspace."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..arrays import MAX_DIMENSION, Field
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from ..notation import subscript
from .coordinates import choose_coordinate, viewed_pair
from .node import Node, Part, require_shape, require_size

MIN_FACTORS, MAX_FACTORS = 2, 8


@dataclass(frozen=True)
class Factor(Node):
    mean: Matrix
    cov: Matrix
    hidden: bool = False  # left out of the picture and of the product

    @property
    def dimension(self) -> int:
        return self.mean.shape[0]

    @property
    def included(self) -> bool:
        return not self.hidden

    @property
    def mean_real(self) -> float:
        return float(self.mean.values.item(0).real)

    @property
    def mean_imag(self) -> float:
        return float(self.mean.values.item(0).imag)

    def resized(self, dimension: int) -> Self:
        return replace(
            self, mean=self.mean.resized(dimension, 1), cov=self.cov.resized(dimension, dimension, diagonal=1)
        )

    def replaced(self, name: str, value: Any) -> Self:
        if name == "included":
            return replace(self, hidden=not value)
        if name in ("mean_real", "mean_imag"):
            real, imaginary = (value, self.mean_imag) if name == "mean_real" else (self.mean_real, value)
            return replace(
                self, mean=self.mean.with_block(0, 0, complex(real, imaginary) if imaginary else real)
            )
        return replace(self.resized(value.shape[0]) if name in ("mean", "cov") else self, **{name: value})


@dataclass(frozen=True)
class FusionScene(Part):
    field: Field = "complex"
    factors: tuple[Factor, ...] = (Factor(Matrix(-2 + 1j), Matrix(1)), Factor(Matrix(2 - 1j), Matrix(4)))
    coordinates: tuple[int, ...] = ()  # the two real coordinates in view; empty for the usual pair

    def __post_init__(self) -> None:
        super().__post_init__()
        if not MIN_FACTORS <= len(self.factors) <= MAX_FACTORS:
            message = tr(
                "The window fuses from {least} to {most} Gaussians, not {count}.",
                least=MIN_FACTORS,
                most=MAX_FACTORS,
                count=len(self.factors),
            )
            raise InputError(message, "factors")
        size = self.dimension
        require_size(size, MAX_DIMENSION)
        for index, factor in enumerate(self.factors):
            require_shape(factor.mean, (size, 1), "μ" + subscript(index))
            require_shape(factor.cov, (size, size), "Σ" + subscript(index))

    @property
    def dimension(self) -> int:
        return self.factors[0].dimension

    @property
    def viewed(self) -> tuple[int, int]:
        return viewed_pair(self.coordinates, self.dimension, self.field)

    @property
    def across(self) -> int:
        return self.viewed[0]

    @property
    def up(self) -> int:
        return self.viewed[1]

    def conformed(self, name: str, value: Any) -> dict[str, Any]:
        if name in ("across", "up"):
            return {"coordinates": choose_coordinate(self.viewed, name, value)}
        if name == "dimension":
            require_size(value, MAX_DIMENSION)
            return {"factors": tuple(factor.resized(value) for factor in self.factors)}
        if name == "factors":  # one that changed its size takes the others along
            size = next((factor.dimension for factor in value if factor.dimension != self.dimension), None)
            return {name: tuple(factor.resized(size) for factor in value) if size else value}
        return {name: value}

    def with_another_factor(self) -> Self:
        """One more factor, of the others' scale, placed where it does not hide behind them."""
        means = np.array([factor.mean.vector for factor in self.factors]) / len(self.factors)
        variances = [np.abs(factor.cov.values.diagonal()).astype(float) for factor in self.factors[:2]]
        spread = max(float((each / self.dimension).sum()) for each in variances) or 1.0
        offset = np.exp(2.4j * (len(self.factors) - 1.5 + np.arange(self.dimension))) * spread**0.5
        mean = means.sum(axis=0) + (offset if self.field == "complex" else offset.real)
        is_modest = 1e-12 < spread < 1e12 and np.abs(mean).max() < 1e15  # else rounding may overflow
        tidy = mean.round(1 - int(np.floor(np.log10(spread) / 2))) if is_modest else mean
        return self.replaced(
            "factors", (*self.factors, Factor(Matrix(tidy), Matrix(spread / 2 * np.eye(self.dimension))))
        )

    def without_factor(self, index: int) -> Self:
        return self.replaced("factors", self.factors[:index] + self.factors[index + 1 :])
