"""Joins the matrix normal workspace's parts to its results."""

from PySide6.QtGui import QResizeEvent

from ...model.language import tr
from ...model.scene import Scene
from ...model.scene.checks import INSTANT_SIZE
from ...model.scene.matrix_normal_results import solve
from .. import theme
from ..parts import scaled, show_if
from ..workspace import Services, Workspace
from .centre import Centre
from .common import outcome
from .drawn import Drawn
from .folds import Folds
from .inputs import Inputs
from .reading import LinkedReading

_SHORT = 560  # a lower workspace leaves out some of what surrounds the table


class MatrixNormalWorkspace(Workspace):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._is_short = False
        self._solving = self.job(tr("Factorising U and V"))
        self._inputs, self._centre, self._drawn = Inputs(self), Centre(self), Drawn(self)
        self._folds = Folds(self, self._centre)
        self._reading = LinkedReading(self, self._centre, self._inputs.grids, self._drawn.picture)

    def default_hint(self, scene: Scene) -> str:
        part = scene.matrix_normal
        if part.panel == "separability":
            return tr(
                "Paste any mn×mn covariance into C, on the right, to see its nearest Kronecker product."
            )
        if part.m * part.n > 16:
            return tr("Scroll to zoom, and drag to pan. Point at a cell to see what makes it.")
        return tr("Point at a cell to see which entries of U and V make it, and click to plot its samples.")

    def present(self, scene: Scene, hint: str = "") -> None:
        """An example's hint speaks of the table, which one panel puts away."""
        super().present(scene, "" if scene.matrix_normal.panel == "separability" else hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (is_short := self.height() < scaled(_SHORT)) != self._is_short:
            self._is_short = is_short
            self.outdated.emit()

    def draw(self, scene: Scene) -> None:
        part = scene.matrix_normal
        key = part.M, part.U, part.V, part.field, part.shown_step, part.draw, scene.seed
        results, problem = outcome(
            self._solving, key, lambda _: solve(part, scene.seed), inline=max(part.M.shape) <= INSTANT_SIZE
        )
        waiting = results is None and problem == self._solving.status
        self._inputs.draw(part)
        if theme.current().presenting and (side := self.widget(0)):  # three tables need the room
            show_if(side, part.panel != "separability")
        self._reading.explanation.make_room(part, is_short=self._is_short)
        self._centre.draw(part)  # painted from the factors alone, so it never waits
        if not waiting:
            self._centre.table.set_stale(problem or None)
        if not (waiting and self.edits.previewing):  # greying out between the frames of a drag would flicker
            self._drawn.draw(part, results)
            self._folds.draw(scene, results, problem)
        self._reading.draw(part)
