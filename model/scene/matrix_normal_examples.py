"""The examples of the matrix normal workspace."""

from ..language import tr_later
from ..matrix import Matrix
from .example import Example
from .matrix_normal import MatrixNormalScene
from .matrix_normal_presets import Preset


def _complex() -> MatrixNormalScene:
    part = MatrixNormalScene(
        "complex",
        M=Matrix([[-1.5 + 1j, 0, 0], [1.5 - 1j, 0, 0]]),
        U=Matrix([[2, 1j], [-1j, 1]]),
        V=Matrix([[1, 0, 0], [0, 1, 0], [0, 0, 1]]),
        polar=True,
    )
    return part.set("V_preset", Preset("exponential", Matrix(0.5 + 0.5j)))


def _channel(level: str) -> MatrixNormalScene:
    return MatrixNormalScene(pair_view="real").set("m", 4).set("n", 4).set("channel", level)


EXAMPLES = (
    Example(
        "matrix-normal",
        "matrix_normal",
        tr_later("Two independent columns"),
        tr_later("Point at the cells that hold 2 and 0.5: the covariances differ, but both have ρ = 0.5."),
        MatrixNormalScene,
    ),
    Example(
        "matrix-normal-variant",
        "matrix_normal",
        tr_later("Correlated columns"),
        tr_later("V₁₂ ties the two columns together. Raise it: V stays definite while |V₁₂| < 2."),
        lambda: MatrixNormalScene(
            V=Matrix([[4, 1], [1, 1]]), cell=(0, 0, 1, 1), lit_factor="V", lit_entry=(0, 1)
        ),
    ),
    Example(
        "matrix-normal-complex",
        "matrix_normal",
        tr_later("A complex 2×3 matrix"),
        tr_later("Hue shows phase. Turn the phase of V, and watch whole blocks turn with it."),
        _complex,
    ),
    Example(
        "matrix-normal-3gpp",
        "matrix_normal",
        tr_later("3GPP antenna correlation"),
        tr_later(
            "Each block is the terminal's U, scaled by an entry of the base station's V. Try other levels."
        ),
        lambda: _channel("medium"),
    ),
    Example(
        "matrix-normal-channel",
        "matrix_normal",
        tr_later("A 4×4 3GPP channel"),
        tr_later("Rows receive and columns transmit. Send a draw to LMMSE, then try a higher 3GPP level."),
        lambda: _channel("low"),
    ),
)
