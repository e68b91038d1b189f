"""Array types, and the checks that every argument passes."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError
from .language import tr

Array: TypeAlias = NDArray[Any]
Field: TypeAlias = Literal["real", "complex"]
Seed: TypeAlias = "int | np.random.Generator | None"

MAX_VARIABLES = 4096
MAX_DIMENSION = 256  # of a fusion or LMMSE vector, and of each side of a matrix normal
_EXACT_POWERS = 22  # of ten, in a double


def frozen(values: ArrayLike) -> Array:
    """A read-only copy that shares no memory with `values`."""
    copy = np.array(values, order="C")
    copy.flags.writeable = False
    return copy


def adjoint(matrix: Array) -> Array:
    """The conjugate transpose, Mᴴ."""
    return matrix.conj().T


def numbers(values: ArrayLike, name: str, *, keep_precision: bool = False) -> Array:
    """`values` as a finite float64 or complex128 array, which may share the caller's memory.

    With `keep_precision`, half and single precision keep their type.
    """
    if np.ma.is_masked(values):
        raise InputError(tr("{name} has masked entries.", name=name), name)
    try:
        array = np.asarray(values)
        if array.dtype == object:  # fractions, decimals, or a table of mixed columns
            array = array.astype(complex)  # None becomes NaN
            array = np.where(np.isnan(array), np.nan, array)
            array = array if array.imag.any() else array.real
    except (TypeError, ValueError, OverflowError):
        array = None
    if array is None or array.dtype.kind not in "biufc":
        raise InputError(tr("{name} must be a number or a rectangular array of numbers.", name=name), name)
    if not (keep_precision and array.dtype.char in "efF"):
        with np.errstate(over="ignore"):  # from extended precision; it is refused below
            array = array.astype(complex if array.dtype.kind == "c" else float, copy=False)
    finite = np.isfinite(array)
    if not finite.all():
        index = np.argwhere(~finite)[0].tolist()
        place = f"{name}{index}" if index else name
        raise InputError(
            tr("{place} is {value}, not a finite number.", place=place, value=array[*index]), name
        )
    return array


def check_variables(count: int, name: str) -> None:
    if count > MAX_VARIABLES:
        message = tr(
            "{name} has {count} variables; the limit is {limit}.", name=name, count=count, limit=MAX_VARIABLES
        )
        raise InputError(message, name)


def in_field(values: Array, field: Field, name: str) -> Array:
    """`values` as float64 or complex128. An imaginary part is refused, never dropped."""
    if field == "complex":
        return values.astype(complex, copy=False)
    if np.iscomplexobj(values) and values.imag.any():
        message = tr(
            '{name} is complex, but the field is real. Make the distribution with field="complex".', name=name
        )
        raise InputError(message, name)
    return values.real.astype(float, copy=False)


def choose_field(field: Field | None, *arrays: Array) -> Field:
    """`field` if it is given, else complex when any of `arrays` has a complex type."""
    if field is None:
        return "complex" if any(map(np.iscomplexobj, arrays)) else "real"
    if field not in ("real", "complex"):
        raise InputError(
            tr('field must be "real", "complex" or None, not {value}.', value=repr(field)), "field"
        )
    return field


def rounded(values: Array, decimals: int | None) -> Array:
    """`values` with both parts rounded, in their own type.

    As in a spreadsheet, what reads as a tie goes away from zero: 0.165 is 0.17, where NumPy gives 0.16.
    """
    if decimals is None or decimals > _EXACT_POWERS:
        return values
    precise, power = np.array(values, np.result_type(values, float), order="C"), 10.0**decimals
    parts = precise.view(float)
    fine = np.abs(parts) < 2.0**52 / power  # larger numbers have no such digits, and would overflow
    sizes = np.abs(parts[fine])
    steps = np.floor(sizes * power)
    steps += (sizes >= (steps + 0.5) / power) & (sizes != steps / power)
    parts[fine] = np.copysign(steps / power, parts[fine]) + 0.0
    return precise.astype(values.dtype)
