"""A factor that follows a formula, at whatever size it is given."""

import cmath
import math
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from ..kronecker.presets import (
    ANTENNA_LEVELS,
    downlink_factors,
    equal_correlation,
    exponential_correlation,
    identity,
)
from ..matrix import Matrix
from .node import Node, require_shape

PresetKind = Literal["custom", "identity", "equal", "exponential", "low", "medium", "medium_a", "high"]


@dataclass(frozen=True)
class Preset(Node):
    """The kind "custom" follows no formula. `coefficient` (1×1) serves "equal" and "exponential"."""

    kind: PresetKind = "custom"
    coefficient: Matrix = Matrix(0.5)

    def __post_init__(self) -> None:
        require_shape(self.coefficient, (1, 1), "r")

    @property
    def value(self) -> complex:
        value: complex = self.coefficient.values.item()
        return value

    @property
    def strength(self) -> float:
        """The coefficient if it is real, and otherwise its magnitude."""
        return abs(self.value) if self.value.imag else self.value.real

    @property
    def phase(self) -> float:
        """In degrees."""
        return math.degrees(cmath.phase(self.value))

    def replaced(self, name: str, value: Any) -> Self:
        if name == "strength":
            return self._polar(value, self.phase if self.value.imag else 0)
        if name == "phase":
            return self._polar(abs(self.value), value)
        if (name, value) == ("kind", "equal") and (self.value.imag or self.value.real < 0):
            return replace(self, kind="equal", coefficient=Matrix(abs(self.value)))  # valid at any size
        return super().replaced(name, value)

    def factor(self, name: str, size: int) -> Matrix:
        """The matrix for "U" or "V". In a 3GPP level, U is the terminal's and V the base station's."""
        if self.kind in ANTENNA_LEVELS:
            return Matrix(downlink_factors(self.kind, transmit=size, receive=size)[name == "V"])
        if self.kind == "equal":
            return Matrix(equal_correlation(size, self.coefficient.values.item()))
        if self.kind == "exponential":
            return Matrix(exponential_correlation(size, self.value))
        return Matrix(identity(size))

    def _polar(self, magnitude: float, degrees: float) -> Self:
        value = cmath.rect(magnitude, math.radians(degrees))
        return replace(self, coefficient=Matrix(value if degrees % 180 else value.real))
