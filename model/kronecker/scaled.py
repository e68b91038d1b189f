"""Products beyond floating point, as a value and a power of ten."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..notation import format_number


def decimal_product(a: ArrayLike, b: ArrayLike) -> tuple[Array, Array]:
    """a·b as (values, exponents), meaning values × 10^exponents.

    The exponent is 0 unless the product is beyond the range of a float, as 1e300 × 1e300 is.
    """
    a, b = np.broadcast_arrays(a, b)
    with np.errstate(all="ignore"):
        values = a * b
        decades = np.log10(abs(a)) + np.log10(abs(b))
        beyond = np.isfinite(decades) & (abs(decades) > 307)
        exponents = np.where(beyond, np.floor(decades + 1e-9), 0).astype(int)
        if beyond.any():
            direction = np.exp(1j * (np.angle(a) + np.angle(b)))
            direction = direction if np.iscomplexobj(values) else direction.real
            values = np.where(beyond, direction * 10 ** (decades - exponents), values)
    return values, exponents


def format_scaled(value: complex, exponent: int = 0, digits: int = 4, *, compact: bool = False) -> str:
    """value × 10^exponent for display, as in 2.5e600. An undefined value is a dash."""
    if value != value:
        return "—"
    text = format_number(value, digits, compact=compact)
    if not exponent:
        return text
    return (f"({text})" if "j" in text else text) + f"e{exponent}".replace("-", "−")
