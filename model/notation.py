"""Numbers and names as people read them."""

import math
import sys

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(*indices: int) -> str:
    """Zero-based indices as one-based subscripts: (0, 1) is ₁₂, and (0, 11) is ₁,₁₂."""
    separator = "," if max(indices) >= 9 else ""
    return separator.join(str(index + 1) for index in indices).translate(_SUBSCRIPTS)


def _rounded(value: float, digits: int) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value + 0.0:.{digits}g}"
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{value:.0f}" if 0 < int(exponent) < 5 else f"{mantissa}e{int(exponent)}"
    return text.replace("-", "−")


def format_number(value: complex, digits: int = 4, *, compact: bool = False) -> str:
    """`value` rounded for display, as in −1.2 + 0.6j. `compact` leaves out the spaces.

    A part that is mere rounding noise beside the other one is not shown.
    """
    real, imaginary = float(value.real), float(value.imag)
    noise = 1e-15 * min(max(abs(real), abs(imaginary)), sys.float_info.max)
    if not abs(imaginary) > noise:
        return _rounded(real, digits)
    if abs(real) <= noise:
        return _rounded(imaginary, digits) + "j"
    sign = "+" if imaginary > 0 else "−"
    parts = _rounded(real, digits), sign, _rounded(abs(imaginary), digits) + "j"
    return ("" if compact else " ").join(parts)


def exact_number(value: complex, unit: str = "j") -> str:
    """The shortest ASCII text that reads back as exactly `value`, as in -1.2+0.6j."""
    real, imaginary = (repr(float(part)).removesuffix(".0") for part in (value.real, value.imag))
    if value.imag == 0:
        return real
    return f"{real}{'+' if value.imag > 0 else ''}{imaginary}{unit}"
