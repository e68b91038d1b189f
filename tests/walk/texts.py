"""What the walk types and pastes."""

import numpy as np

from gausslab.model import format_matrix
from gausslab.model.matrix import Matrix
from gausslab.model.matrix_text import STYLES

_EXTREME = "0", "0", "1e300", "1e-300", "-1e300", "1e150", "1e-150", "1.7e308", "5e-324", "1e300+1e300j"
_INVALID = "", "abc", "1e999", "nan", "inf", "-", "1e", "1/0", "<b>x</b>", "1 2"
_BROKEN = "", "1 2\n3", "1,2\n3,oops", "[[1, 2], [3", "nan 1\n1 inf", "<b>x</b>", "a\tb\nc\td"
_LABELS = "<b>x</b>", "a&b", "利率", r"\frac{", "{name}", "%1", "a rather long name for a variable"


def number(random):
    kind = random.random()
    if kind < 0.55:
        return f"{random.choice((1, 1, 1, -1)) * random.lognormvariate(0, 1):.2g}"
    if kind < 0.65:
        return f"{random.gauss(0, 1):.1f}{random.gauss(0, 1):+.1f}j"
    return random.choice(_EXTREME if kind < 0.88 else _INVALID)


def size(random):
    """Mostly small, and now and then large enough to be worked on in the background."""
    return random.choice((13, 16, 50)) if random.random() < 0.025 else random.choice((1, 1, 2, 2, 3, 3, 4, 6))


def matrix(random, shape):
    """Text for a grid of this shape. It need not fit, and need not be a matrix at all."""
    if random.random() < 0.1:
        return random.choice(_BROKEN)
    rows, columns = shape
    if random.random() < 0.45 or rows > 8:
        rows = size(random)
        columns = rows if shape[0] == shape[1] else 1 if shape[1] == 1 else size(random)
    values = _values(random, rows, columns)
    if random.random() < 0.15:
        labels = tuple(random.choice(_LABELS) + "'" * row for row in range(rows))
        return format_matrix(Matrix(values, labels), "excel")
    return format_matrix(Matrix(values), random.choice(list(STYLES)))


def _values(random, rows, columns):
    rng = np.random.default_rng(random.getrandbits(32))
    values = rng.normal(size=(rows, columns)).round(1)
    if random.random() < 0.25:
        values = values + 1j * rng.normal(size=values.shape).round(1)
    if rows == columns and random.random() < 0.85:
        root = values[:, : max(rows // 2, 1)] if random.random() < 0.2 else values
        values = root @ root.conj().T
        if random.random() < 0.15:  # one wrong sign
            values[0, -1], values[-1, 0] = -values[0, -1], -values[-1, 0]
        values = (values + values.conj().T) / 2
        if random.random() < 0.1:  # variables in wildly different units
            units = 10.0 ** rng.choice([-150, 0, 0, 150], rows)
            return values * np.outer(units, units)
    return values * (random.choice((0, 1e-300, 1e300, 1e-150, 1e150)) if random.random() < 0.15 else 1)
