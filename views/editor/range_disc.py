"""The valid disc of a complex entry."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...model.arrays import Array
from ...model.definiteness import EntryRange
from ...model.language import tr
from ...model.scene import Change
from .. import theme
from ..edits import Edits
from ..ink import Ink
from ..plot import Axis, Contour, Drag, Mark, Marker, Plot
from ..plot.canvas import Canvas


@dataclass(frozen=True, eq=False)
class _Disc(Contour):
    def paint(self, canvas: Canvas) -> None:
        centre, radius = canvas.mapping.pixel(*self.centre), self.root.item(0) * canvas.mapping.scale[0]
        if radius + centre.manhattanLength() < 1e5:  # beyond that, Qt is slow to fill it
            canvas.painter.setPen(Ink("good", dashes="none").pen(0))
            canvas.painter.setBrush(theme.current().colour("good", 0.22))
            canvas.painter.drawEllipse(centre, radius, radius)
        super().paint(canvas)


def _point(value: complex) -> Array:
    return np.array([value.real, value.imag])


class RangeDisc(Plot):
    def __init__(self, edits: Edits, name: str) -> None:
        super().__init__(edits, name, tr("The valid disc of the selected entry"))

    def show_value(
        self,
        value: complex,
        valid: EntryRange | None,
        view: EntryRange,
        limit: float,
        setting: Callable[[complex], Change] | None,
    ) -> None:
        """The disc `view` is framed. `limit` is the magnitude that the two variances allow."""
        marks: list[Mark] = [
            Contour(Ink("muted", dashes="none"), _point(view.centre), view.radius * np.eye(2)),
            Contour(Ink("muted", dashes="dotted"), np.zeros(2), limit * np.eye(2), width=1, framed=False),
        ]
        if valid:
            marks.append(_Disc(Ink("good"), _point(valid.centre), valid.radius * np.eye(2), framed=False))
        drag = None
        if setting:
            drag = Drag(tr("Move an entry"), lambda _, now: setting(complex(*now)))
        ink = Ink("muted" if valid is None else "good" if value in valid else "error")
        marks.append(Marker(ink, _point(value), radius=5, drag=drag, framed=False))
        self.draw(marks, Axis("Re"), Axis("Im"), subject=view)
