"""Words about a table as a whole: the notice over a stale one, and the title of an exported one."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from .. import theme
from .frame import MARGIN, Frame

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


def paint_notice(painter: QPainter, frame: Frame, message: str) -> None:
    look = theme.current()
    padding, font = 10 * look.scale, look.font(13)
    room = QRectF(0, 0, min(frame.size.width() - 4 * padding, 380 * look.scale), frame.size.height())
    room.moveCenter(QPointF(frame.size.width() / 2, frame.cells.center().y()))
    text = QFontMetricsF(font).boundingRect(room, _CENTRED, message)
    painter.setPen(look.colour("warning"))
    painter.setBrush(look.colour("canvas"))
    painter.drawRoundedRect(text.adjusted(-1.4 * padding, -padding, 1.4 * padding, padding), 6, 6)
    painter.setFont(font)
    painter.setPen(look.colour("text"))
    painter.drawText(room, _CENTRED, message)


def title_box(title: str, width: float) -> QRectF:
    """The room that `title` takes at the top of a figure of this width."""
    room = QRectF(MARGIN, 0, width - 2 * MARGIN, 0)
    if title:
        metrics = QFontMetricsF(theme.current().font(13, bold=True))
        room.setHeight(metrics.boundingRect(room, _CENTRED, title).height() + 2 * MARGIN)
    return room


def paint_title(painter: QPainter, box: QRectF, title: str) -> None:
    look = theme.current()
    painter.setFont(look.font(13, bold=True))
    painter.setPen(look.colour("text"))
    painter.drawText(box, _CENTRED, title)
