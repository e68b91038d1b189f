"""The examples of the definiteness workspace."""

import numpy as np

from ..kronecker.presets import downlink_factors
from ..language import tr_later
from ..matrix import Matrix
from .definiteness import Block, DefinitenessScene
from .example import Example

# The codes of currencies and metals read the same in every language.
_CODES = (
    "AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF IDR ILS INR JPY "
    "KRW MXN MYR NOK NZD PHP PLN SEK SGD THB XAG XAU XPD XPT ZAR"
)


def _typo() -> DefinitenessScene:
    """Three common factors plus noise, at two decimals, with the sign of one strong correlation flipped."""
    loadings = np.random.default_rng(4).standard_normal((30, 3))
    covariance = loadings @ loadings.T + 1.5 * np.eye(30)
    deviations = np.sqrt(covariance.diagonal())
    values = (covariance / np.outer(deviations, deviations)).round(2) + 0.0
    row, column = 7, 12 + int(np.abs(values[7, 12:]).argmax())
    values[row, column] = values[column, row] = -values[row, column]
    return DefinitenessScene(matrix=Matrix(values, tuple(_CODES.split())), decimals=2)


def _rounding() -> DefinitenessScene:
    U, V = downlink_factors("high", transmit=4, receive=4)
    return DefinitenessScene(matrix=Matrix(np.kron(V, U).round(4)), decimals=4)


def _complex() -> DefinitenessScene:
    upper = np.array([[0, 0.6 + 0.5j, 0.4 - 0.3j], [0, 0, 0.5 + 0.6j], [0, 0, 0]])
    return DefinitenessScene("complex", Matrix(np.eye(3) + upper + upper.conj().T), entry=(0, 2))


def _locks() -> DefinitenessScene:
    values = [
        [1, 0.6, 0.4, 0.9, -0.5],
        [0.6, 1, 0.5, 0.1, 0.6],
        [0.4, 0.5, 1, -0.5, 0.7],
        [0.9, 0.1, -0.5, 1, 0.6],
        [-0.5, 0.6, 0.7, 0.6, 1],
    ]
    return DefinitenessScene(matrix=Matrix(values), locks=(Block(0, 3, 0, 3),), decimals=2)


EXAMPLES = (
    Example(
        "definiteness-triangle",
        "definiteness",
        tr_later("Three correlations that cannot coexist"),
        tr_later("Drag the slider into the green range, and watch the last eigenvalue cross zero."),
        lambda: DefinitenessScene(entry=(1, 2)),
    ),
    Example(
        "definiteness-typo",
        "definiteness",
        tr_later("One wrong sign in 30×30"),
        tr_later("One of these 435 made-up correlations has the wrong sign. Flip the first suspect."),
        _typo,
    ),
    Example(
        "definiteness-rounding",
        "definiteness",
        tr_later("3GPP 4×4, broken by rounding"),
        tr_later("The exact matrix is definite, but not at four decimals. Preview the nearest one that is."),
        _rounding,
    ),
    Example(
        "definiteness-complex",
        "definiteness",
        tr_later("A complex entry's disc"),
        tr_later("Drag the entry into its green disc: the phases of three correlations must nearly agree."),
        _complex,
    ),
    Example(
        "definiteness-locks",
        "definiteness",
        tr_later("A repair around a trusted block"),
        tr_later("The first three variables are locked. Preview the nearest matrix: only the rest moves."),
        _locks,
    ),
)
