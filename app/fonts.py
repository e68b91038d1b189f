"""A font for Chinese. Left to itself, Qt may fall back on one with Japanese forms of the characters."""

import sys
from functools import cache

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from ..model.errors import InputError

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
    font, chinese = QApplication.font(), language == "zh"
    families = [*_usual_families(), *(_SIMPLIFIED if chinese else [])]
    if families != font.families():
        font.setFamilies(families)
        if chinese and not QFontMetrics(font).inFontUcs4(ord("阵")):
            raise InputError(
                f"No installed font has Chinese characters. {_ADVICE}, and start Gausslab again."
            )
        QApplication.setFont(font)


@cache
def _usual_families() -> list[str]:
    return QApplication.font().families()
