"""The numbers in the cells: as many digits as fit, and never clipped."""

import cmath
import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from ...model.arrays import Array
from ...model.kronecker.scaled import format_scaled
from .. import theme
from .colours import is_light
from .frame import Frame
from .state import TableState

Number = tuple[complex, int]  # a value and its power of ten

SMALLEST_CELL = 14
LINE_HEIGHT = 1.25
NOTE_SIZE = 0.72
SMALLEST_NOTE = 9
_LEFT_OUT = ("…",)


class Style(NamedTuple):
    digits: int
    two_lines: bool  # a complex number has one part to a line
    note: str  # how the correlation is written, or "" to leave it out
    smallest: float  # type size, below which the next style is tried


_ANNOTATED = [
    Style(4, False, "ρ = {}", 14),
    Style(3, False, "ρ = {}", 13),
    Style(3, True, "ρ = {}", 12),
    Style(2, False, "ρ = {}", 11),
    Style(2, True, "ρ = {}", 11),
    Style(2, False, "ρ {}", 10),
    Style(2, True, "ρ {}", 10),
]
_PLAIN = [
    Style(4, False, "", 12),
    Style(3, False, "", 11),
    Style(3, True, "", 11),
    Style(2, False, "", 9),
    Style(2, True, "", 9),
]


@lru_cache(maxsize=8192)
def number_lines(number: Number, digits: int, polar: bool, two_lines: bool = False) -> tuple[str, ...]:
    value, exponent = number
    if not cmath.isfinite(value) or not abs(value.imag) > 1e-15 * abs(value.real):
        return (format_scaled(value.real, exponent, digits),)
    if polar:
        magnitude = format_scaled(math.hypot(value.real, value.imag), exponent, digits)
        parts = magnitude, f"∠{round(math.degrees(cmath.phase(value)))}°".replace("-", "−")
        return parts if two_lines else ("".join(parts),)
    if two_lines and not exponent and abs(value.real) > 1e-15 * abs(value.imag):
        sign = "+" if value.imag > 0 else ""
        return format_scaled(value.real, 0, digits), f"{sign}{format_scaled(value.imag, 0, digits)}j"
    return (format_scaled(value, exponent, digits, compact=True),)


def _font(pixels: int) -> QFont:
    font = theme.current().font()
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # widths follow the size
    return font


@cache
def _ruler(family: str) -> Callable[[str], float]:
    """The width of a text in the application's font, per pixel of type size."""
    metrics = QFontMetricsF(_font(100))
    # Wrapping the method itself would read its docstring, which PySide takes 50 ms to make.
    advance = cache(lambda character: metrics.horizontalAdvance(character))
    return lru_cache(maxsize=8192)(lambda text: sum(map(advance, text)) / 100)


class CellTexts:
    """The text of the cells in view, all in the richest style that fits them."""

    def __init__(self, state: TableState, frame: Frame) -> None:
        self._state, self._frame = state, frame
        self._scale = theme.current().scale
        self._width = _ruler(theme.current().font().family())
        self.size = 0  # of the type; 0 when nothing fits
        self.lines: list[tuple[tuple[str, ...], str]] = []  # each cell's number and note, row by row
        if frame.smallest_side < SMALLEST_CELL or frame.columns.cell < 1.5 * SMALLEST_CELL * self._scale:
            return
        view = frame.rows.visible, frame.columns.visible
        numbers = _listed(*state.source.numbers(*view, state.quantity))
        if state.display == "both" and frame.smallest_side > 2 * SMALLEST_CELL:
            notes = _listed(*state.source.numbers(*view, "correlation"))
            if any(self._try(style, numbers, notes) for style in _ANNOTATED):
                return
        if not any(self._try(style, numbers, numbers) for style in _PLAIN):
            self._try(_PLAIN[-1], numbers, numbers, misfits=len(numbers) // 2)
            if 10 * sum(main == _LEFT_OUT for main, _ in self.lines) > len(numbers):
                self.size, self.lines = 0, []  # so many gaps would read as a pattern

    def _try(self, style: Style, numbers: list[Number], notes: list[Number], misfits: int = 0) -> bool:
        """Take `style` if at most `misfits` cells are too small for it; those are cut short."""
        frame, polar = self._frame, self._state.polar
        width, height = frame.columns.cell * 0.9 - 2, frame.rows.cell * 0.92 - 1
        size = min(max(0.2 * frame.smallest_side, 12), 26) * self._scale
        smallest = min(style.smallest * self._scale, size)
        lines = []
        for number, correlation in zip(numbers, notes, strict=True):
            main = number_lines(number, style.digits, polar, style.two_lines)
            fits = min(width / max(map(self._width, main)), height / LINE_HEIGHT / len(main))
            note = style.note and style.note.format(*number_lines(correlation, style.digits, polar))
            if note:
                note_fits = width / self._width(note)
                fits = min(fits, note_fits / NOTE_SIZE, height / LINE_HEIGHT / (len(main) + 0.9))
                if note_fits < SMALLEST_NOTE * self._scale:
                    return False
            if fits >= smallest:
                size = min(size, fits)
            elif (misfits := misfits - 1) < 0:
                return False
            else:
                main = self._cut_short(number, width / smallest, height / smallest > 2 * LINE_HEIGHT)
                size = smallest
            lines.append((main, note))
        self.size, self.lines = math.floor(size), lines
        return True

    def _cut_short(self, number: Number, room: float, two_lines: bool) -> tuple[str, ...]:
        """One digit if that fits, else a sign that the value is negligible or has been left out."""
        lines = number_lines(number, 1, self._state.polar, two_lines)
        if max(map(self._width, lines)) <= room:
            return lines
        limit = self._state.source.limit(self._state.quantity)
        largest_part = max(abs(number[0].real), abs(number[0].imag))
        negligible = number[1] == limit.exponent and largest_part < 0.01 * limit.value
        return ("≈0",) if negligible else _LEFT_OUT

    def paint(self, painter: QPainter, colours: Array) -> None:
        """Write on cells of these colours, leaving out any text that the edge of the view would cut."""
        if not self.lines:
            return
        rows, columns, size, width = self._frame.rows, self._frame.columns, self.size, self._width
        note_size = max(math.floor(size * NOTE_SIZE), math.floor(SMALLEST_NOTE * self._scale))
        xs = [columns.pixel(column + 0.5) for column in columns.visible]
        middles = [(x, y) for y in (rows.pixel(row + 0.5) for row in rows.visible) for x in xs]
        # Gathered by font and ink, because changing either costs more than drawing a number.
        batches: dict[tuple[int, bool, bool], list[tuple[float, float, str]]] = {}
        lights = is_light(colours).ravel().tolist()
        for (x, y), (main, note), light in zip(middles, self.lines, lights, strict=True):
            half_height = LINE_HEIGHT * (len(main) * size + bool(note) * note_size) / 2
            half_width = max(max(map(width, main)) * size, width(note) * note_size) / 2
            if (
                min(x - columns.low, columns.high - x) < half_width
                or min(y - rows.low, rows.high - y) < half_height
            ):
                continue
            y -= half_height
            for text in (*main, note) if note else main:
                pixels = note_size if text is note else size
                quiet = text in ("0", "≈0")
                place = x - width(text) * pixels / 2, y + 0.98 * pixels, text
                batches.setdefault((pixels, light, quiet), []).append(place)
                y += LINE_HEIGHT * pixels
        opacity = 0.5 if self._state.stale is not None else 1.0
        for (pixels, light, quiet), batch in batches.items():
            ink = QColor("black" if light else "white")
            ink.setAlphaF(opacity * (0.78 if quiet else 1))
            painter.setFont(_font(pixels))
            painter.setPen(ink)
            for x, y, text in batch:
                painter.drawText(QPointF(x, y), text)


def _listed(values: Array, exponents: Array) -> list[Number]:
    return list(zip(values.ravel().tolist(), exponents.ravel().tolist(), strict=True))
