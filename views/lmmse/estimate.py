"""The first panel: one y, and the posterior that it gives."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton

from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene import Scene
from ...model.scene.lmmse_results import Estimate, Receiver, estimate_of, with_new_truth
from .. import theme
from ..editor import MatrixView
from ..parts import Column, Readout, Row, detail, heading, named, note, show_if
from ..plot import Plot
from ..workspace import Workspace
from . import learnt
from .chooser import PictureChooser, side_by_side
from .formulas import Formulas
from .inks import POSTERIOR, READING, X_HAT
from .panel import Panel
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
        self._draw_truth = named(QPushButton(tr("Draw a truth")), "lmmse.draw_truth", tr("Draw a truth"))
        self._draw_truth.setToolTip(tr("Draw x from the prior and w from the noise, and set y = Ax + w"))
        self._draw_truth.clicked.connect(self._drawn)
        self.tools.box.addWidget(self._draw_truth)
        self._add_pictures()
        self._add_numbers()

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

    def _add_numbers(self) -> None:
        owner, green = self.owner, POSTERIOR.colour
        self._mean = MatrixView(owner, "lmmse.estimate", X_HAT, tr("estimate"), ink=green, vector=True)
        self._cov = MatrixView(owner, "lmmse.posterior_cov", "Σₓ", tr("covariance"), ink=green, rows=4)
        self._mse = Readout("tr Σₓ", tr("Mean squared error"), name="lmmse.mse", ink=green, indent=42)
        self._error = Readout(
            f"‖{X_HAT} − x‖²", tr("Squared error for this truth"), name="lmmse.squared_error", indent=72
        )
        self._words = note(ink="text", name="lmmse.unobserved")
        self._formulas = Formulas()
        self._gain = MatrixView(owner, "lmmse.gain", "K", tr("gain"), rows=4)
        self._truth = MatrixView(owner, "lmmse.truth", "x", tr("the drawn truth"), vector=True)
        self._fitted = MatrixView(
            owner, "lmmse.least_squares", "x̃", tr("least squares"), ink=READING.colour, vector=True
        )
        self._weights = MatrixView(owner, "lmmse.directions", "W", tr("directions, one in each row"), rows=4)
        for widget in (
            Column(
                heading(tr("Posterior"), POSTERIOR),
                self._mean,
                self._cov,
                self._mse,
                self._error,
                self._words,
            ),
            self._formulas,
            detail(Column(self._gain, self._truth, self._fitted, self._weights)),
        ):
            self.numbers.box.addWidget(widget)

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
        self._draw_numbers(receiver, estimate)
        self._shown = receiver

    def _draw_numbers(self, receiver: Receiver, estimate: Estimate) -> None:
        if estimate.posterior is None:
            self.grey_numbers(estimate.problem)
            return
        if receiver is not self._shown or not self.numbers.isEnabled():
            self._cov.set_matrix(receiver.posterior_cov)
            self._gain.set_matrix(receiver.gain)
            self._weights.set_matrix(receiver.weights)
            show_if(self._weights, len(receiver.directions) > 2)
            self._mse.set_value(receiver.model.mse)
            self._words.say(learnt.in_words(receiver.directions))
        self.set_current()
        self._mean.set_matrix(Matrix(estimate.posterior.mean))
        self._formulas.draw(receiver, estimate)
        show_if(self._error, estimate.truth is not None)
        self._error.set_value(estimate.squared_error)
        fitted = estimate.least_squares.mean if estimate.least_squares else None
        for view, vector in ((self._truth, estimate.truth), (self._fitted, fitted)):
            show_if(view, vector is not None)
            if vector is not None:
                view.set_matrix(Matrix(vector))

    def clear_numbers(self) -> None:
        self._formulas.clear_numbers()
        self._words.say("")
        for readout in (self._mse, self._error):
            readout.set_value(None)

    def set_stale(self, message: str, problem: str = "") -> None:
        super().set_stale(message, problem)
        self._draw_truth.setEnabled(False)

    def _drawn(self) -> None:
        self.owner.edits.commit(
            tr("Draw a truth"), lambda scene: scene.set("lmmse", with_new_truth(scene.lmmse, scene.seed))
        )
