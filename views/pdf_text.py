"""Keeps the Chinese text of a PDF searchable."""

import re

from PySide6.QtGui import QTextLayout

from . import theme

_CHARACTER_MAP = re.compile(rb"begincmap.*?endcmap", re.DOTALL)
_RADICAL = re.compile(rb"<(2E[89A-F][0-9A-F]|2F[0-9A-D][0-9A-F])>")
_IDEOGRAPHS = range(0x4E00, 0xA000)


def searchable(pdf: bytes) -> bytes:
    """Qt reads a glyph back as the lowest code point that has it, so that 方 becomes the radical ⽅.

    This puts the characters back. No length changes, so the file's offsets hold.
    """
    if not any(_RADICAL.search(table) for table in _CHARACTER_MAP.findall(pdf)):
        return pdf
    layout = QTextLayout(chr(_IDEOGRAPHS[0]), theme.current().font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    font = layout.glyphRuns()[0].rawFont()
    glyphs = font.glyphIndexesForString("".join(map(chr, _IDEOGRAPHS)))
    characters = {glyph: code for glyph, code in zip(glyphs, _IDEOGRAPHS, strict=True) if glyph}

    def character(radical: re.Match[bytes]) -> bytes:
        code = int(radical[1], 16)
        return b"<%04X>" % characters.get(font.glyphIndexesForString(chr(code))[0], code)

    return _CHARACTER_MAP.sub(lambda table: _RADICAL.sub(character, table[0]), pdf)
