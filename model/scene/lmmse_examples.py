"""The examples of the LMMSE workspace."""

from typing import Any

import numpy as np

from ..arrays import Field
from ..language import tr_later
from ..matrix import Matrix
from .example import Example
from .lmmse import LmmseScene, Panel

_CHANNEL = [
    [0.9 + 0.3j, -0.4 + 0.5j, 0.2 - 0.6j, 0.5 + 0.1j],
    [0.3 - 0.7j, 1.1 + 0.2j, -0.5 - 0.2j, 0.1 + 0.6j],
    [-0.6 + 0.2j, 0.4 + 0.4j, 0.8 - 0.5j, -0.3 + 0.7j],
    [0.2 + 0.5j, -0.1 - 0.8j, 0.6 + 0.3j, 1.0 - 0.4j],
]


def _model(field: Field, *matrices: Any, panel: Panel = "estimate") -> LmmseScene:
    r, prior_cov, A, noise_cov, y = map(Matrix, matrices)
    return LmmseScene(field, r, prior_cov, A, noise_cov, y, panel=panel)


def _link() -> LmmseScene:
    y = np.round(np.array(_CHANNEL) @ [1 + 1j, -1 + 1j, 1 - 1j, 1 + 1j] / 2**0.5, 2)
    part = _model("complex", np.zeros(4), np.eye(4), _CHANNEL, np.eye(4), y, panel="symbols")
    return part.replaced("snr_db", 20)


EXAMPLES = (
    Example(
        "lmmse-scalar",
        "lmmse",
        tr_later("One noisy reading"),
        tr_later(
            "Drag y, then lower the SNR: the estimate leaves least squares and falls back on the prior."
        ),
        lambda: _model("complex", 0, 4, 1, 1, 2 + 1.5j),
    ),
    Example(
        "lmmse-underdetermined",
        "lmmse",
        tr_later("Two unknowns, one reading"),
        tr_later("Raise the SNR: the posterior narrows across the band, but never along it."),
        lambda: _model("real", [0, 0], [[2, 0], [0, 2]], [[1, 2]], 1, 4),
    ),
    Example(
        "lmmse-ill-conditioned",
        "lmmse",
        tr_later("Two nearly equal readings"),
        tr_later(
            "Drag y across the predicted cloud: least squares leaps away, while the estimate hardly moves."
        ),
        lambda: _model("real", [0, 0], np.eye(2), [[1, 0.8], [0.8, 1]], 0.2 * np.eye(2), [1.7, 1.3]),
    ),
    Example(
        "lmmse-error",
        "lmmse",
        tr_later("Error against SNR"),
        tr_later("Drag the upright line: LMMSE follows the prior at low SNR, and least squares at high SNR."),
        lambda: _link().replaced("snr_db", 5).replaced("panel", "error"),
    ),
    Example(
        "lmmse-qam",
        "lmmse",
        tr_later("16-QAM over a 4×4 channel"),
        tr_later("Lower the SNR: zero forcing swells with noise, while LMMSE shrinks towards zero."),
        _link,
    ),
)
