"""How one quantity looks everywhere: a colour, and a symbol and dashes for those who cannot use colour."""

import math
from functools import cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QPolygonF

from . import theme
from .theme import Role

Symbol = Literal[
    "circle", "square", "diamond", "triangle", "nabla", "pentagon", "star", "cross", "plus", "none"
]
Dashes = Literal["solid", "dashed", "dotted", "none"]
_PATTERNS = {"dashed": [5.0, 3.0], "dotted": [1.5, 2.2]}


class Ink(NamedTuple):
    colour: Role
    symbol: Symbol = "circle"
    dashes: Dashes = "solid"

    def pen(self, width: float) -> QPen:
        look = theme.current()
        colour = look.colour(self.colour)  # made stronger, to stand out from a cloud of the same ink
        pen = QPen(colour.lighter(125) if look.dark else colour.darker(122), width * look.scale**1.5)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if self.dashes == "none":
            pen.setStyle(Qt.PenStyle.NoPen)
        elif self.dashes != "solid":
            pen.setDashPattern(_PATTERNS[self.dashes])
        return pen

    def paint_symbol(self, painter: QPainter, at: QPointF, radius: float, *, hollow: bool = False) -> None:
        brush, pen, outline = _symbol(self, radius, hollow, theme.current())
        painter.setBrush(brush)
        painter.setPen(pen)
        painter.drawPath(outline.translated(at))


BLUE = Ink("blue", "circle", "dashed")
VERMILION = Ink("vermilion", "square", "dotted")
GREEN = Ink("green", "diamond")
FAINT = Ink("muted", "none")


@cache
def _symbol(ink: Ink, radius: float, hollow: bool, look: theme.Theme) -> tuple[QBrush, QPen, QPainterPath]:
    inside, outside = look.colour(ink.colour), look.colour("canvas")
    pen = QPen(inside if hollow else outside, (1.6 if hollow else 1.0) * look.scale)
    return QBrush(outside if hollow else inside), pen, _outline(ink.symbol, radius * look.scale)


def _outline(symbol: Symbol, radius: float) -> QPainterPath:
    path = QPainterPath()
    if symbol == "circle":
        path.addEllipse(QPointF(), radius, radius)
    elif symbol != "none":
        arms = [(a + 90 * k, r) for k in range(4) for a, r in ((-17, 1.3), (17, 1.3), (45, 0.54))]
        corners = {
            "square": [(45 + 90 * k, 1.27) for k in range(4)],
            "diamond": [(90 * k, 1.3) for k in range(4)],
            "triangle": [(120 * k, 1.35) for k in range(3)],
            "nabla": [(60 + 120 * k, 1.35) for k in range(3)],
            "pentagon": [(72 * k, 1.15) for k in range(5)],
            "star": [(36 * k, 0.68 if k % 2 else 1.55) for k in range(10)],
            "plus": arms,
            "cross": [(angle + 45, reach) for angle, reach in arms],
        }[symbol]
        turns = [(math.radians(angle), radius * reach) for angle, reach in corners]
        path.addPolygon(QPolygonF([QPointF(r * math.sin(a), -r * math.cos(a)) for a, r in turns]))
        path.closeSubpath()
    return path
