"""The inputs of the matrix normal workspace, and how they are viewed."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, Self

import numpy as np

from ..arrays import MAX_DIMENSION, MAX_VARIABLES
from ..errors import InputError
from ..kronecker.nearest import factor_shapes
from ..kronecker.presets import ANTENNA_LEVELS
from ..kronecker.product import Stacking
from ..language import tr
from ..matrix import Matrix
from .matrix_normal_presets import Preset
from .node import Part, require_shape, require_size

PanelName = Literal["none", "samples", "lines", "construction", "density", "separability", "fit", "joint"]
Step = Literal["Z", "left", "both", "X"]  # the fields of `Construction`
Position = tuple[int, int]
MAX_FIT_SAMPLES = 1_000_000
_CUSTOM = Preset()
_INSEPARABLE = Matrix(np.array([[4, 2, 0, 0], [2, 4, 0, 0], [0, 0, 1, -0.5], [0, 0, -0.5, 1]]))


@dataclass(frozen=True)
class MatrixNormalScene(Part):
    """X ~ MN(M, U, V). Indices count from zero; one that is out of range stands for the nearest valid one.

    While `scale` is not 1, `unscaled` holds the factors from which U and V were made. The table and every
    new scale start from those, so rounding never builds up.
    """

    M: Matrix = Matrix([[0, 0], [0, 0]])
    U: Matrix = Matrix([[1, 0.5], [0.5, 1]])
    V: Matrix = Matrix([[4, 0], [0, 1]])
    U_preset: Preset = _CUSTOM
    V_preset: Preset = _CUSTOM
    scale: float = 1.0
    unscaled: tuple[Matrix, ...] = ()
    draw: int = 0  # which draw of X is shown
    X: Matrix | None = None  # where the density is taken; None takes it at the draw
    C: Matrix = _INSEPARABLE  # the covariance whose nearest Kronecker product is sought
    C_rows: int = 0  # of the matrix whose covariance C is; 0 leaves the choice open
    fit_count: int = 200

    display: Literal["covariance", "correlation", "both"] = "both"
    polar: bool = False
    stacking: Stacking = "columns"
    cell: tuple[int, ...] = (0, 0, 1, 0)  # (i, j, k, l) of Cov(Xᵢⱼ, Xₖₗ)
    cell_outlined: bool = True
    lit_factor: Literal["none", "U", "V"] = "none"
    lit_entry: tuple[int, ...] = (0, 0)
    panel: PanelName = "samples"
    pair_view: Literal["plane", "real", "cross"] = "plane"  # of two complex entries
    line: Literal["row", "column"] = "column"
    chosen_line: int = 0
    step: Step = "X"

    def __post_init__(self) -> None:
        super().__post_init__()
        m, n = self.M.shape
        require_size(max(m, n), MAX_DIMENSION)
        require_size(len(self.C.values), MAX_VARIABLES)
        require_shape(self.U, (m, m), "U")
        require_shape(self.V, (n, n), "V")
        require_shape(self.C, (len(self.C.values),) * 2, "C")
        if self.X is not None:
            require_shape(self.X, (m, n), "X")
        for name, is_valid in (
            ("cell", len(self.cell) == 4),
            ("lit_entry", len(self.lit_entry) == 2),
            ("draw", self.draw >= 0),
            ("fit_count", 1 <= self.fit_count <= MAX_FIT_SAMPLES),
        ):
            if not is_valid:
                raise InputError(tr("{name} cannot be {value}.", name=name, value=getattr(self, name)), name)
        if (self.unscaled or self.scale != 1) and not _agree((self.U, self.V), self.unscaled, self.scale):
            raise InputError(tr("U and V do not agree with their scale."), "scale")

    @property
    def m(self) -> int:
        return self.M.shape[0]

    @property
    def n(self) -> int:
        return self.M.shape[1]

    @property
    def factors(self) -> tuple[Matrix, ...]:
        """U and V as they are at c = 1."""
        return self.unscaled or (self.U, self.V)

    @property
    def channel(self) -> str:
        """The 3GPP level that both factors follow, or "custom"."""
        kind = self.U_preset.kind
        return kind if kind == self.V_preset.kind and kind in ANTENNA_LEVELS else "custom"

    @property
    def pair(self) -> tuple[Position, Position]:
        """The two entries of X in the current cell."""
        i, j, k, last = map(_within, self.cell, self.M.shape * 2)
        return (i, j), (k, last)

    @property
    def lit(self) -> Position:
        """The entry of `lit_factor` whose cells are lit."""
        a, b = (_within(index, self.n if self.lit_factor == "V" else self.m) for index in self.lit_entry)
        return a, b

    @property
    def line_count(self) -> int:
        return self.m if self.line == "row" else self.n

    @property
    def line_index(self) -> int:
        return _within(self.chosen_line, self.line_count)

    @property
    def shown_step(self) -> Step:
        """The step of the construction that the table and the draw show."""
        return self.step if self.panel == "construction" else "X"

    @property
    def split(self) -> int:
        """The number of rows of the matrix whose covariance C is taken to be."""
        size = len(self.C.values)
        if self.C_rows > 0 and size % self.C_rows == 0:
            return self.C_rows
        return self.m if self.m * self.n == size else factor_shapes(size)[0][0]

    def normalised(self) -> Self:
        """The same distribution, with tr U = m."""
        mean_variance = float((self.factors[0].values.diagonal().real / self.m).sum())
        if not mean_variance > 1e-308:
            raise InputError(tr("The trace of U is not positive, so no scale gives tr U = m."), "U")
        return self if 1 / mean_variance == self.scale else self.replaced("scale", 1 / mean_variance)

    def replaced(self, name: str, value: Any) -> Self:
        changed = super().replaced(name, value)
        if (name, value) != ("field", "real"):
            return changed
        # The real part of a complex preset no longer follows its formula.
        broken: dict[str, Any] = {
            f"{factor}_preset": _CUSTOM for factor in "UV" if getattr(self, factor).is_complex
        }
        return replace(changed, **broken)

    def conformed(self, name: str, value: Any) -> dict[str, Any]:
        m, n = self.M.shape
        match name:
            case "M":
                return self._resized(*value.shape) | {"M": value}
            case "m" | "n":
                return self._resized(*((value, n) if name == "m" else (m, value)))
            case "U" | "V":
                size = value.shape[0]
                changes = self._resized(size if name == "U" else m, size if name == "V" else n, typed=name)
                freed = "UV" if self.unscaled else name
                changes |= {f"{factor}_preset": _CUSTOM for factor in freed}
                return changes | {name: value, "scale": 1.0, "unscaled": ()}
            case "scale":
                return _scaled(self.factors, float(value))
            case "U_preset" | "V_preset":
                return self._following(**{name: value})
            case "channel":
                changes = self._following(U_preset=Preset(value), V_preset=Preset(value))
                return changes if value == "custom" else changes | {"field": "complex"}
        return {{"line_index": "chosen_line", "split": "C_rows"}.get(name, name): value}

    def _following(self, **presets: Preset) -> dict[str, Any]:
        factors = tuple(
            preset.factor(name, old.shape[0])
            if (preset := presets.get(f"{name}_preset", _CUSTOM)).kind != "custom"
            else old
            for name, old in zip("UV", self.factors, strict=True)
        )
        return _scaled(factors, self.scale) | presets

    def _resized(self, m: int, n: int, typed: str = "") -> dict[str, Any]:
        """Everything that has the shape of X. A preset is worked out anew, unless its factor was `typed`."""
        if (m, n) == self.M.shape:
            return {}
        for size in (m, n):
            require_size(size, MAX_DIMENSION)
        factors = tuple(
            old.resized(size, size, diagonal=1)
            if preset.kind == "custom" or name == typed or size == old.shape[0]
            else preset.factor(name, size)
            for name, old, preset, size in zip(
                "UV", self.factors, (self.U_preset, self.V_preset), (m, n), strict=True
            )
        )
        return _scaled(factors, self.scale) | {
            "M": self.M.resized(m, n),
            "X": self.X and self.X.resized(m, n),
        }


def _within(index: int, size: int) -> int:
    return min(max(index, 0), size - 1)


def _scaled(factors: tuple[Matrix, ...], c: float) -> dict[str, Any]:
    """The fields for cU and V/c."""
    U, V = factors
    if c == 1:
        return {"U": U, "V": V, "scale": 1.0, "unscaled": ()}
    if not 0 < c < math.inf:
        raise InputError(tr("c must be one positive number."), "c")
    with np.errstate(all="ignore"):
        scaled = U.values * c, V.values / c
        for old, new in zip(factors, scaled, strict=True):
            vanished = (abs(new.diagonal()) < np.finfo(new.dtype).tiny) & (old.values.diagonal() != 0)
            if vanished.any() or not np.isfinite(new).all():
                raise InputError(tr("c takes U or V beyond the range of floating-point numbers."), "c")
    return {"U": U.with_values(scaled[0]), "V": V.with_values(scaled[1]), "scale": c, "unscaled": factors}


@lru_cache(4)
def _agree(shown: tuple[Matrix, ...], unscaled: tuple[Matrix, ...], c: float) -> bool:
    if [matrix.shape for matrix in shown] != [matrix.shape for matrix in unscaled]:
        return False
    expected = _scaled(unscaled, c)
    with np.errstate(over="ignore"):
        return all(
            np.allclose(matrix.values, expected[name].values, rtol=1e-6, atol=1e-307)
            for name, matrix in zip("UV", shown, strict=True)
        )
