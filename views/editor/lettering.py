"""How the numbers of one matrix are set: in one size of type, and on one line or two."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtGui import QFont

from ...model.arrays import Array
from ...model.notation import format_number
from .. import theme

_PADDING = 6  # of a cell, on both sides together
_SIZES = 13, 12, 11
_DIGITS = 3  # worth smaller type; a fourth is shown where there is room
_SAMPLE = 8  # rows and columns


@cache
def font_of(size: int, look: theme.Theme) -> QFont:
    return look.font(size)


@lru_cache(2048)
def _written(value: complex, digits: int, stacked: bool) -> str:
    text = format_number(value, digits)
    return text.replace(" ", "\n", stacked).replace(" ", "")


def _width(text: str, size: int, look: theme.Theme) -> float:
    return max(look.width(line, size) for line in text.split())


@dataclass(frozen=True)
class Lettering:
    """With `stacked`, an imaginary part stands under its real part."""

    size: int = _SIZES[0]
    stacked: bool = False

    @property
    def row_height(self) -> int:
        return round((2.5 * self.size + 5 if self.stacked else 24) * theme.current().scale)

    def fitted(self, value: complex, width: int) -> tuple[str, int]:
        """As many digits as fit a cell of this `width`, and their size: smaller only as a last resort."""
        return _fitted(value, width - _PADDING, self, theme.current())


@lru_cache(2048)
def _fitted(value: complex, room: int, lettering: Lettering, look: theme.Theme) -> tuple[str, int]:
    usual = [(digits, lettering.size) for digits in (4, 3, 2)]
    for digits, size in *usual, (2, 11), (2, 9), (1, 9), (1, 8):
        if _width(text := _written(value, digits, lettering.stacked), size, look) <= room:
            return text, size
    return "…", lettering.size


def cell_width(values: Array, lettering: Lettering, digits: int = _DIGITS) -> float:
    """What the widest of these numbers needs. The first few rows and columns stand for all."""
    return _PADDING + _widest(_sample(values), lettering, digits, theme.current())


def _sample(values: Array) -> frozenset[complex]:
    return frozenset(values[:_SAMPLE, :_SAMPLE].ravel().tolist())


@lru_cache(256)
def _widest(sample: frozenset[complex], lettering: Lettering, digits: int, look: theme.Theme) -> float:
    lines = {line for value in sample for line in _written(value, digits, lettering.stacked).split()}
    # Digits are all equally wide, so only the longest need measuring.
    return max(
        _width(line, lettering.size, look) for line in sorted(lines, key=lambda line: (len(line), line))[-4:]
    )


def lettering_for(values: Array, width: int) -> tuple[Lettering, bool]:
    """The best for cells of this `width`, and whether it fits them. If not, wider cells must scroll."""
    stacks = any("\n" in _written(value, _DIGITS, True) for value in _sample(values) if value.imag)
    choices = [Lettering(size) for size in _SIZES] + [Lettering(size, True) for size in _SIZES[1:] if stacks]
    for lettering in choices:
        if cell_width(values, lettering) <= width:
            return lettering, True
    if cell_width(values, choices[-1], _DIGITS - 1) <= width:
        return choices[-1], True
    return Lettering(_SIZES[stacks], stacks), False
