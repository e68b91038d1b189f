"""The numbers of the first panel: the posterior, its formulas, and the matrices behind it."""

from collections.abc import Callable

from ...model.arrays import Array
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene.lmmse_results import Estimate, Receiver
from ..editor import MatrixView
from ..parts import Column, detail, heading, note, show_if
from ..readouts import Readout
from ..worked import WorkedFormulas
from ..workspace import Workspace
from . import formulas, learnt
from .inks import LEAST_SQUARES, POSTERIOR, X_HAT


class PosteriorNumbers(Column):
    def __init__(self, owner: Workspace) -> None:
        green = POSTERIOR.colour
        self._shown: Receiver | None = None
        self._mean = MatrixView(owner, "lmmse.estimate", X_HAT, tr("estimate"), ink=green, vector=True)
        self._cov = MatrixView(owner, "lmmse.posterior_cov", "Σₓ", tr("covariance"), ink=green, rows=4)
        self._mse = Readout("tr Σₓ", tr("Mean squared error"), name="lmmse.mse", ink=green, indent=42)
        self._error = Readout(
            f"‖{X_HAT} − x‖²", tr("Squared error for this truth"), name="lmmse.squared_error", indent=72
        )
        self._words = note(ink="text", name="lmmse.unobserved")
        self._formulas = WorkedFormulas("lmmse", (26, 26, 26))
        self._details = _Details(owner)
        title = heading(tr("Posterior"), POSTERIOR)
        posterior = Column(title, self._mean, self._cov, self._mse, self._error, self._words)
        super().__init__(posterior, self._formulas, detail(self._details))
        self.box.setSpacing(12)

    def draw(self, receiver: Receiver, estimate: Estimate, mean: Array) -> None:
        if receiver is not self._shown:
            self._shown = receiver
            self._cov.set_matrix(receiver.posterior_cov)
            self._mse.set_value(receiver.model.mse)
            self._words.say(learnt.in_words(receiver.directions))
        self._mean.set_matrix(Matrix(mean))
        self._formulas.show_lines(formulas.LATEX[estimate.model.field], formulas.numbers(receiver, estimate))
        show_if(self._error, estimate.truth is not None)
        self._error.set_value(estimate.squared_error)
        self._details.draw(receiver, estimate)

    def clear(self) -> None:
        self._shown = None
        self._formulas.clear_numbers()
        self._words.say("")
        for readout in (self._mse, self._error):
            readout.set_value(None)


class _Details(Column):
    """K, and up to three more matrices. Each is built when there is first something to show in it."""

    def __init__(self, owner: Workspace) -> None:
        super().__init__()
        self._makers: dict[str, Callable[[str], MatrixView]] = {
            "gain": lambda name: MatrixView(owner, name, "K", tr("gain"), rows=4),
            "truth": lambda name: MatrixView(owner, name, "x", tr("the drawn truth"), vector=True),
            "least_squares": lambda name: MatrixView(
                owner, name, "x̃", tr("least squares"), ink=LEAST_SQUARES.colour, vector=True
            ),
            "directions": lambda name: MatrixView(
                owner, name, "W", tr("directions, one in each row"), rows=4
            ),
        }
        self._views: dict[str, MatrixView] = {}

    def draw(self, receiver: Receiver, estimate: Estimate) -> None:
        matrices = {
            "gain": receiver.gain,
            "truth": None if estimate.truth is None else Matrix(estimate.truth),
            "least_squares": Matrix(estimate.least_squares.mean) if estimate.least_squares else None,
            "directions": receiver.weights if len(receiver.directions) > 2 else None,
        }
        place = 0
        for name, matrix in matrices.items():
            if matrix and name not in self._views:
                self._views[name] = self._makers[name](f"lmmse.{name}")
                self.box.insertWidget(place, self._views[name])
            if view := self._views.get(name):
                place += 1
                show_if(view, matrix is not None)
                if matrix and matrix is not view.matrix:
                    view.set_matrix(matrix)
