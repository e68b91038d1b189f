"""The examples of the fusion workspace."""

from typing import Any

from ..arrays import Field
from ..language import tr_later
from ..matrix import Matrix
from .example import Example
from .fusion import Factor, FusionScene


def _product(field: Field, *factors: tuple[Any, Any]) -> FusionScene:
    return FusionScene(field, tuple(Factor(Matrix(mean), Matrix(cov)) for mean, cov in factors))


EXAMPLES = (
    Example(
        "fusion-scalar",
        "fusion",
        tr_later("Two complex Gaussians"),
        tr_later(
            "Drag either rim outwards: the product stays narrower than both, and nearer the sharper one."
        ),
        FusionScene,
    ),
    Example(
        "fusion-line",
        "fusion",
        tr_later("Two measurements on a line"),
        tr_later("Drag a centre or the end of an interval: the fused variance is always below both."),
        lambda: _product("real", (10, 1), (14, 4)),
    ),
    Example(
        "fusion-ellipses",
        "fusion",
        tr_later("Crossing ellipses"),
        tr_later("Turn an ellipse by an axis handle, and watch the fused mean leave the segment."),
        lambda: _product("real", ([-2, -1], [[2.5, 2.2], [2.2, 2.5]]), ([2, -1], [[2.5, -2], [-2, 2]])),
    ),
    Example(
        "fusion-vector",
        "fusion",
        tr_later("Complex vectors"),
        tr_later(
            "Each component is a circle: view Re x₁ against Im x₂ to see what the imaginary entries do."
        ),
        lambda: _product(
            "complex",
            ([-1.5 + 1j, -1 - 0.5j], [[2, 1.4 + 1j], [1.4 - 1j, 2]]),
            ([1.5 - 0.5j, -0.5 + 1j], [[3, -1.6 + 0.5j], [-1.6 - 0.5j, 1.5]]),
        ),
    ),
    Example(
        "fusion-conflict",
        "fusion",
        tr_later("Two that conflict"),
        tr_later(
            "The product is confident where neither factor has samples; drag them together until they agree."
        ),
        lambda: _product("complex", (-2.5 + 0.5j, 0.6), (2.5 - 0.5j, 0.9)),
    ),
)
