"""Two entries that are each normal, but not jointly: a pair that no matrix normal has."""

from ...model.kronecker import sign_flipped_pairs
from ...model.language import tr
from ...model.scene import Scene
from ...model.scene.matrix_normal_results import MatrixNormalResults
from ..parts import note, scaled
from ..plot import Axis, Cloud, Draws, Plot
from .common import PART, SECOND
from .panel import Panel

_SIGN_FLIPPED_COUNT = 1500


class JointPanel(Panel):
    def build(self) -> None:
        self._plot = Plot(self.owner.edits, f"{PART}.joint", tr("A normal x against x times a random sign"))
        self._plot.setFixedHeight(scaled(220))
        self._seed: int | None = None
        explanation = tr(
            "Take a normal x and a random sign s. Then s·x is normal too, and uncorrelated with x, yet the "
            "pair lies on a cross and not in an ellipse. A matrix normal asks for more than normal entries: "
            "all of vec X is jointly normal."
        )
        self.add(self._plot, note(explanation))

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        if scene.seed != self._seed:
            self._seed = scene.seed
            draws = Draws(sign_flipped_pairs(_SIGN_FLIPPED_COUNT, scene.seed).T)
            self._plot.draw([Cloud(SECOND, draws)], Axis("x"), Axis("s·x"))
