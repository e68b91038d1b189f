"""Joins the fusion workspace's three panels to its results."""

from ...model.language import tr
from ...model.scene import Scene
from ...model.scene.fusion import FusionScene
from ...model.scene.fusion_results import FusionResults, solve
from ..workspace import Services, Workspace
from .inputs import Inputs
from .pictures import Pictures
from .results import Results

_INSTANT_DIMENSION = 12


def _solved(part: FusionScene) -> FusionResults:
    results = solve(part)
    if results.fusion:  # worked out on demand, which must not be on the GUI thread
        _ = results.fusion.gains, results.fusion.conflict
    return results


class FusionWorkspace(Workspace):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._solving = self.job(tr("Fusing"))
        self._inputs, self._pictures, self._results = Inputs(self), Pictures(self), Results(self)

    def default_hint(self, scene: Scene) -> str:
        if scene.fusion.field == "real" and scene.fusion.dimension > 1:
            return tr(
                "Drag a centre to move a mean, a rim to scale an ellipse, or an axis handle to turn it."
            )
        return tr("Drag a centre to move its mean, or a rim to change its variance.")

    def draw(self, scene: Scene) -> None:
        part = scene.fusion
        self._inputs.draw(scene)
        inline = part.dimension <= _INSTANT_DIMENSION
        results = self._solving.result(
            (part.factors, part.field), lambda _: _solved(part), inline=inline, gesture=self.edits.gesture
        )
        if results:
            self._pictures.draw(scene, results)
            self._results.draw(part, results)
        elif not self.edits.previewing:  # greying out between the frames of a drag would flicker
            self._pictures.set_stale(self._solving.status)
            self._results.set_stale("")
