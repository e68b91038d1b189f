"""A font for Chinese. Left to itself, Qt may fall back on one with Japanese forms of the characters."""

import sys
from functools import cache

from PySide6.QtGui import QFont, QFontInfo, QFontMetrics
from PySide6.QtWidgets import QApplication

from ..model.errors import InputError
from ..views import theme

_SIMPLIFIED = {
    "win32": ["Microsoft YaHei UI", "Microsoft YaHei", "DengXian", "SimSun"],
    "darwin": ["PingFang SC", "Hiragino Sans GB"],
}.get(sys.platform, ["Noto Sans CJK SC", "Source Han Sans SC", "Noto Sans SC", "WenQuanYi Micro Hei"])

# In English only: whoever needs this advice could not read it in Chinese.
_ADVICE = {
    "win32": "Add “Chinese (Simplified) Supplemental Fonts” under Optional features in Settings",
    "darwin": "Download PingFang SC in Font Book",
}.get(sys.platform, "Install Noto Sans CJK SC (on Debian or Ubuntu: sudo apt install fonts-noto-cjk)")


def suit_font(language: str) -> None:
    """Give the application's font the characters of `language`. Raises InputError if no font has them."""
    font = QFont(_usual_font())
    if language == "zh":
        # Named first and not by an alias such as "Sans Serif", the usual font keeps the digits and symbols.
        font.setFamilies([QFontInfo(font).family(), *_SIMPLIFIED])
        if not QFontMetrics(font).inFontUcs4(ord("阵")):
            raise InputError(
                f"No installed font has Chinese characters. {_ADVICE}, and start Gausslab again."
            )
    theme.use_font(font)


@cache
def _usual_font() -> QFont:
    return QApplication.font()
