"""The first panel: one y, and the posterior that it gives."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from ...model.language import tr
from ...model.scene import Scene
from ...model.scene.lmmse_results import Receiver, estimate_of, with_new_truth
from .. import theme
from ..buttons import push_button
from ..parts import Column, Row, detail
from ..plot import Plot
from ..workspace import Workspace
from . import learnt
from .chooser import PictureChooser, side_by_side
from .panel import Panel
from .posterior import PosteriorNumbers
from .spaces import XSpace, YSpace


class _Pair(Row):
    """Two plots that share the longer side. A small projector leaves a room that is taller than wide."""

    def __init__(self, *plots: Plot) -> None:
        super().__init__()
        for plot in plots:
            self.box.addWidget(plot, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        self.box.setDirection(way.TopToBottom if self.height() > self.width() else way.LeftToRight)


class EstimatePanel(Panel):
    def __init__(self, owner: Workspace) -> None:
        super().__init__(owner)
        self._shown: Receiver | None = None
        self._draw_truth = push_button(tr("Draw a truth"), "lmmse.draw_truth", self._drawn)
        self._draw_truth.setToolTip(tr("Draw x from the prior and w from the noise, and set y = Ax + w"))
        self.tools.box.addWidget(self._draw_truth)
        self._add_pictures()
        self._posterior = PosteriorNumbers(owner)
        self.numbers.box.addWidget(self._posterior)

    def _add_pictures(self) -> None:
        self._spaces = XSpace(self.owner), YSpace(self.owner)
        self._bars = Plot(self.owner.edits, "lmmse.learnt", tr("What was learnt"), equal=False, follows=True)
        self.plots = [*(space.plot for space in self._spaces), self._bars]
        x, y = (space.plot for space in self._spaces)
        x_picker, y_picker = (Column(space.picker) for space in self._spaces)
        spaces = Column(detail(side_by_side(x_picker, y_picker)))
        spaces.box.setSpacing(0)
        spaces.box.addWidget(_Pair(x, y) if theme.current().presenting else side_by_side(x, y), 1)
        self.pictures.box.addWidget(spaces, 8)
        self.pictures.box.addWidget(self._bars, 3)
        pictures = {
            "x": (tr("Space of x"), (spaces, x_picker, x)),
            "y": (tr("Space of y"), (spaces, y_picker, y)),
            "learnt": (tr("What was learnt"), (self._bars,)),
        }
        alone = [self._bars] if theme.current().presenting else []
        self._chooser = PictureChooser(self.owner, "lmmse.estimate_picture", pictures, alone)
        self.add_chooser(self._chooser)

    def arrange(self, scene: Scene) -> None:
        part = scene.lmmse
        self._chooser.arrange(scene)
        for space, dimension in zip(self._spaces, (part.unknowns, part.readings), strict=True):
            space.offer(dimension, part.field)

    def draw(self, scene: Scene, receiver: Receiver) -> None:
        estimate = estimate_of(scene.lmmse, receiver)
        self._draw_truth.setEnabled(True)
        for space in self._spaces:
            space.draw(scene, estimate)
        if receiver is not self._shown or self._bars.stale:
            learnt.draw_bars(self._bars, receiver.directions)
        self._shown = receiver
        if estimate.posterior is None:
            self.grey_numbers(estimate.problem)
        else:
            self.set_current()
            self._posterior.draw(receiver, estimate, estimate.posterior.mean)

    def clear_numbers(self) -> None:
        self._posterior.clear()

    def set_stale(self, message: str, problem: str = "") -> None:
        super().set_stale(message, problem)
        self._draw_truth.setEnabled(False)

    def _drawn(self) -> None:
        self.owner.edits.commit(
            tr("Draw a truth"), lambda scene: scene.set("lmmse", with_new_truth(scene.lmmse, scene.seed))
        )
