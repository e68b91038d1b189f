"""Samples of the two entries of the current cell."""

from collections.abc import Hashable

from ...model.errors import InputError
from ...model.gaussian import Gaussian
from ...model.kronecker import entry_name
from ...model.language import tr
from ...model.scene import Scene
from ...model.scene.matrix_normal_results import MatrixNormalResults
from ..controls import Menu
from ..gaussian_marks import GaussianMarks
from ..parts import Column, Row, scaled, show_if
from ..plot import Axis, Plot
from ..workspace import Workspace
from .common import FIRST, PART, SECOND, STEP_SYMBOLS
from .panel import Panel


class PairPlot(Column):
    """The two entries of the current cell, at the step of the construction that is shown."""

    def __init__(self, owner: Workspace, name: str, height: int) -> None:
        self._owner = owner
        self._plot = Plot(owner.edits, f"{PART}.{name}", tr("Samples of the two entries in the current cell"))
        self._plot.setFixedHeight(scaled(height))
        views = {"plane": tr("Complex plane"), "real": tr("Re against Re"), "cross": tr("Im against Re")}
        description = tr("Both entries in the complex plane, or one against the other")
        self._views = Row(Menu(owner, f"{PART}.pair_view", description, views, view=True), None)
        super().__init__(self._views, self._plot)
        self._drawn: Hashable = None

    def show_pair(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        part = scene.matrix_normal
        show_if(self._views, part.field == "complex")
        draws = tuple(self._owner.draws(scene, stream) for stream in range(1 + (part.field == "complex")))
        if (key := (results, problem, part.pair, part.pair_view, draws)) == self._drawn:
            return
        self._drawn = key
        try:
            if results:
                self._draw(scene, results.shown.marginal(part.pair))
            else:
                self._plot.set_stale(problem)
        except InputError as error:
            self._plot.set_stale(str(error))

    def _draw(self, scene: Scene, pair: Gaussian) -> None:
        part = scene.matrix_normal
        first, second = (entry_name(*entry, STEP_SYMBOLS[part.shown_step]) for entry in part.pair)
        if part.field == "real":
            shown, axes = [GaussianMarks(pair, 0, 1, FIRST, "")], (first, second)
        elif part.pair_view == "plane":
            shown = [GaussianMarks(pair, 0, 1, FIRST, first), GaussianMarks(pair, 2, 3, SECOND, second)]
            shown, axes = shown[: 1 + (first != second)], ("Re", "Im")
        else:
            up, name = (2, "Re") if part.pair_view == "real" else (3, "Im")
            shown, axes = [GaussianMarks(pair, 0, up, FIRST, "")], (f"Re {first}", f"{name} {second}")
        marks = self._owner.clouds(scene, *((each.plane, each.ink, k) for k, each in enumerate(shown)))
        for each in shown:
            marks += each.outlines(labelled=each is shown[0])
        self._plot.draw(marks, *map(Axis, axes), subject=(part.pair, part.field, part.pair_view))


class SamplesPanel(Panel):
    def build(self) -> None:
        self._pair = PairPlot(self.owner, "pair", 240)
        self.add(self._pair)

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        self._pair.show_pair(scene, results, problem)
