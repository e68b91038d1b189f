"""A draw and a density, taken apart into their steps."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ..arrays import Array, Field


class Construction(NamedTuple):
    """X = M + L_U·Z·L_Vᵀ built up on the same draws. Each step is (count, m, n).

    Stacked by columns, the steps have the covariances I⊗I, I⊗U, V⊗U and V⊗U.
    """

    Z: Array
    left: Array  # L_U·Z
    both: Array  # L_U·Z·L_Vᵀ
    X: Array


@dataclass(frozen=True)
class DensityTerms:
    """ln p(X) = exponent + constant + u_term + v_term, for an m×n matrix X.

    `quadratic` is tr[U⁻¹E V⁻ᵀEᴴ] with E = X − M. Each term carries a factor ½ in the real field.
    """

    shape: tuple[int, int]
    field: Field
    quadratic: float
    log_det_U: float
    log_det_V: float

    @property
    def weight(self) -> float:
        return 1.0 if self.field == "complex" else 0.5

    @property
    def exponent(self) -> float:
        return -self.weight * self.quadratic

    @property
    def constant(self) -> float:
        """−(mn/2)·ln 2π when real, −mn·ln π when complex."""
        return -self.weight * math.prod(self.shape) * math.log(math.pi / self.weight)

    @property
    def u_term(self) -> float:
        """−(n/2)·ln|U| when real, −n·ln|U| when complex."""
        return -self.weight * self.shape[1] * self.log_det_U

    @property
    def v_term(self) -> float:
        """−(m/2)·ln|V| when real, −m·ln|V| when complex."""
        return -self.weight * self.shape[0] * self.log_det_V

    @property
    def log_det(self) -> float:
        """ln|V⊗U| = m·ln|V| + n·ln|U|."""
        return self.shape[0] * self.log_det_V + self.shape[1] * self.log_det_U

    @property
    def log_density(self) -> float:
        return self.exponent + self.constant + self.u_term + self.v_term
