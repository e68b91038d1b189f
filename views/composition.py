"""Plots and tables gathered into one picture, as they stand on screen."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from . import theme
from .figure import Figure

_GAP = 6


class Composition:
    """A `problem` with the inputs is written under the figures, so that they never pass for sound.

    It holds snapshots and no widgets, so any thread may paint it. `selection` is as in `Figure.snapshot`.
    """

    def __init__(
        self, title: str, figures: Sequence[Figure], problem: str = "", *, selection: bool = False
    ) -> None:
        self.title, self.problem = title, problem
        self.presenting = theme.current().presenting
        self._snapshots = [figure.snapshot(selection=selection) for figure in figures]
        self._places = _closed_up(
            [QRect(each.mapTo(each.window(), QPoint()), each.size()) for each in figures]
        )
        self.size = (
            max(place.x() + place.width() for place in self._places),
            max(place.y() + place.height() for place in self._places),
        )

    def paint(self, painter: QPainter, size: QSizeF, resolution: float, look: theme.Theme) -> None:
        """From (0, 0) to `size`. The figures share the room as on screen; type and lines keep their size."""
        page = QRectF(QPointF(), size)
        painter.fillRect(page, look.colour("canvas"))
        across = size.width() / self.size[0]
        down = (size.height() - self._paint_problem(painter, page, look)) / self.size[1]
        for snapshot, place in zip(self._snapshots, self._places, strict=True):
            painter.save()
            # On whole pixels of the image, which keeps ruled lines and clouds sharp.
            painter.translate(
                *(round(at * resolution) / resolution for at in (place.x() * across, place.y() * down))
            )
            with theme.using(look):
                room = QSizeF(place.width() * across, place.height() * down)
                snapshot(painter, room, resolution)
            painter.restore()

    def _paint_problem(self, painter: QPainter, page: QRectF, look: theme.Theme) -> float:
        """Returns the height that it took."""
        if not self.problem:
            return 0
        room, font = page.adjusted(12, 0, -12, -_GAP), look.font(13)
        flags = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        painter.setFont(font)
        painter.setPen(look.colour("error"))
        painter.drawText(room, flags, self.problem)
        needed = QFontMetricsF(font).boundingRect(room, flags, self.problem).height() + 2 * _GAP
        return min(needed, page.height() / 2)


def _closed_up(places: list[QRect]) -> list[QRect]:
    """`places` moved to the origin, without the bands that controls took between them."""
    left, reached, removed = min(place.x() for place in places), 0, 0
    moved = list(places)
    for count, (index, place) in enumerate(sorted(enumerate(places), key=lambda item: item[1].y())):
        removed += max(place.y() - reached - _GAP, 0) if count else place.y()
        reached = max(reached, place.y() + place.height())
        moved[index] = place.translated(-left, -removed)
    return moved
