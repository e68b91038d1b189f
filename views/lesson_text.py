"""A step's words, table and formula as things to paint, on screen or on paper."""

import html
import re
from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QRectF, QSizeF
from PySide6.QtGui import QFont, QPainter, QTextDocument
from PySide6.QtSvg import QSvgRenderer

from ..model.scene import Scene
from ..model.scene.lesson import Run, Words
from .formula import typeset
from .theme import Role, Theme

_LINE_GAP = 7
WORD_JOINER = "\u2060"
_WITHIN_A_TERM = re.compile(r"[/|](?=\S)")  # where Qt would otherwise break a line


def marked(runs: Sequence[Run], look: Theme, ink: Role = "text") -> str:
    """Rich text in which the lesson's own words are escaped, and live values stand out."""
    pieces = []
    for run in runs:
        # Without the joiner, DejaVu Sans sets a hat a whole line too high.
        text = html.escape(run.text).replace("\u0302", "\u200d\u0302").replace("\n\n", "<br>")
        text = _WITHIN_A_TERM.sub(rf"\g<0>{WORD_JOINER}", text.replace(" = ", "&nbsp;=&nbsp;"))
        if run.is_live:
            text = f'<span style="color: {look.hex("slate")}">{text.replace(" ", "&nbsp;")}</span>'
        pieces.append(text)
    return f'<span style="color: {look.hex(ink)}">{"".join(pieces)}</span>'


def marked_table(rows: Sequence[Sequence[Words]], scene: Scene, language: str, look: Theme) -> str:
    """The first row and the first column are headings. Columns keep their widths as the numbers change."""
    rule = f"border-bottom: 1px solid {look.hex('line')}; padding: 1px 4px; white-space: nowrap"
    lines = (
        "".join(
            f'<td width="{round(100 / (len(row) - 0.3) * (1 if column else 0.7))}%" valign="middle" '
            f'align="{"right" if column else "left"}" style="{rule}">'
            f"{marked(cell.runs(scene, language), look, 'text' if column else 'muted')}</td>"
            for column, cell in enumerate(row)
        )
        for row in rows
    )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table width="100%" style="border-collapse: collapse">{body}</table>' if rows else ""


def laid_out(markup: str, look: Theme, pixels: float, width: float) -> QTextDocument:
    document = QTextDocument()
    document.setDocumentMargin(0)
    font = look.font(pixels)
    font.setFeature(QFont.Tag("liga"), 0)  # a search of the PDF would miss a word with a ligature
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)  # the same line breaks at any scale
    document.setHtml(markup)
    document.setTextWidth(width)
    return document


class FormulaLines:
    """Lines of LaTeX at one size, flush left. Making it waits for the typesetter."""

    def __init__(self, lines: Sequence[str], look: Theme) -> None:
        # Left to its default width, the invisible outline of each glyph is drawn in a PDF.
        drawings = (
            typeset(line, look).result().replace(b"<svg ", b'<svg stroke-width="0" ') for line in lines
        )
        self._renderers = [QSvgRenderer(QByteArray(drawing)) for drawing in drawings]
        self._gap = _LINE_GAP * look.scale
        sizes = [renderer.viewBoxF().size() for renderer in self._renderers]
        self.size = QSizeF(
            max([1.0, *(size.width() for size in sizes)]),
            max(1.0, sum(size.height() + self._gap for size in sizes) - self._gap),
        )

    def paint(self, painter: QPainter, room: QRectF, largest: float = 1.0) -> None:
        """In the middle of `room`, shrunk if they would not fit."""
        scale = min(largest, room.width() / self.size.width(), room.height() / self.size.height())
        left = room.center().x() - scale * self.size.width() / 2
        top = room.center().y() - scale * self.size.height() / 2
        for renderer in self._renderers:
            size = renderer.viewBoxF().size() * scale
            renderer.render(painter, QRectF(left, top, size.width(), size.height()))
            top += size.height() + self._gap * scale
