"""Colours and sizes. Widgets read `current()` whenever they paint or draw, and never keep a colour."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication
from PySide6.QtWidgets import QApplication

Role = Literal[
    "canvas", "panel", "line", "grid", "text", "muted", "accent", "good", "warning", "error", "highlight",
    "blue", "vermilion", "green", "purple", "orange", "sky", "olive", "brown", "slate",
]  # fmt: skip

# Each role's colour on light and on dark. The data colours start from the Okabe–Ito palette.
_COLOURS: dict[Role, tuple[str, str]] = {
    "canvas": ("#ffffff", "#16191d"),
    "panel": ("#f5f6f8", "#1f2329"),
    "line": ("#d5d9df", "#3a414b"),
    "grid": ("#eceef1", "#242930"),
    "text": ("#1c2128", "#e6e9ed"),
    "muted": ("#636c78", "#9aa4b0"),
    "accent": ("#0072b2", "#56b4e9"),
    "good": ("#00795a", "#3fcf9f"),
    "warning": ("#946200", "#f0b840"),
    "error": ("#c1272d", "#ff7b72"),
    "highlight": ("#e69f00", "#f0e442"),
    "blue": ("#0072b2", "#4aa8e8"),
    "vermilion": ("#d55e00", "#f5843a"),
    "green": ("#009e73", "#2fcf9c"),
    "purple": ("#b5588c", "#dd94bd"),
    "orange": ("#b98000", "#f0b840"),
    "sky": ("#2b9bd6", "#9bd7f7"),
    "olive": ("#7f7a00", "#d9d04a"),
    "brown": ("#8c564b", "#c49484"),
    "slate": ("#6655bb", "#a89cf0"),
}


@lru_cache(256)
def _parsed(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@lru_cache(64)
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(QGuiApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


_ZEROS = str.maketrans("123456789", "0" * 9)


@lru_cache(1024)
def _advance(text: str, pixels: int) -> float:
    return QFontMetricsF(_font(pixels, False)).horizontalAdvance(text)


class Theme(NamedTuple):  # a key of many caches, and a tuple hashes quickest
    dark: bool = False
    presenting: bool = False

    @property
    def scale(self) -> float:
        """What type, lines and markers are multiplied by."""
        return 1.45 if self.presenting else 1.0

    def hex(self, role: Role) -> str:
        return _COLOURS[role][self.dark]

    def colour(self, role: Role, opacity: float = 1.0) -> QColor:
        """It is shared: copy it before changing it."""
        return _parsed(_COLOURS[role][self.dark], opacity)

    def font(self, pixels: float = 13, *, bold: bool = False) -> QFont:
        """Sized in pixels, so that text keeps its proportions in an export at any resolution."""
        return QFont(_font(round(pixels * self.scale), bold))

    def width(self, text: str, pixels: float) -> float:
        """Of `text` in `font(pixels)`. Its digits are equally wide, so most new numbers need no measuring."""
        return _advance(text.translate(_ZEROS), round(pixels * self.scale))


_current = Theme()
_borrowed: ContextVar[Theme | None] = ContextVar("theme", default=None)


def current() -> Theme:
    return _borrowed.get() or _current


def use(theme: Theme) -> None:
    global _current
    _current = theme


def use_font(font: QFont) -> None:
    """Make `font` the application's, and the one that `Theme.font` starts from."""
    if font != QGuiApplication.font():
        QApplication.setFont(font)
        _font.cache_clear()
        _advance.cache_clear()


@contextmanager
def using(theme: Theme) -> Iterator[None]:
    """Paint in another theme for a while, as an export for paper does. Other threads keep theirs."""
    token = _borrowed.set(theme)
    try:
        yield
    finally:
        _borrowed.reset(token)
