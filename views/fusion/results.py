"""The right panel: the product, the formulas that give it, and how well the factors agree."""

from ...model.fusion import Fusion
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.notation import subscript
from ...model.scene.fusion import FusionScene
from ...model.scene.fusion_results import FusionResults
from ..buttons import Fold
from ..editor import MatrixView
from ..formula import Formula
from ..parts import Column, detail, heading, note, show_if
from ..readouts import Readout
from ..theme import Role
from ..workspace import Workspace
from .formulas import Formulas
from .inks import FACTORS, PRODUCT


class Results:
    def __init__(self, owner: Workspace) -> None:
        self._owner = owner
        green = PRODUCT.colour
        self._problem = note(ink="error", name="fusion.problem")
        self._mean = Readout("μ", tr("Mean of the product"), name="fusion.mean", ink=green)
        self._variance = Readout("σ²", tr("Variance of the product"), name="fusion.variance", ink=green)
        self._gain = Readout(
            "g",
            tr("Gain: how far the product lies from the first mean towards the second"),
            name="fusion.gain",
        )
        self._scalars = Column(self._mean, self._variance, self._gain)
        self._matrices = Column()
        self._views: dict[str, MatrixView] = {}
        self._factorisation: object = None
        self._conflict = note(ink="warning", name="fusion.conflict")
        self._formulas = Formulas()
        self._normaliser = Readout("Z", tr("Normalising constant"), name="fusion.normaliser", indent=42)
        self._log_normaliser = Readout(
            "ln Z", tr("Logarithm of the normalising constant"), name="fusion.log_normaliser", indent=42
        )
        self._distance = Readout(
            "d²", tr("Squared Mahalanobis distance between the means"), name="fusion.distance", indent=42
        )
        self._p_value = Readout("p", tr("Chance of this much disagreement"), name="fusion.p_value", indent=42)
        self._agreement = note(name="fusion.agreement")
        self._definition = Formula(height=40)
        self._more = Fold(
            tr("Normalising constant and conflict"),
            self._definition,
            self._normaliser,
            self._log_normaliser,
            self._distance,
            self._p_value,
            self._agreement,
            name="fusion.more",
        )
        self._more.toggled.connect(owner.outdated)
        self._current = Column(
            self._scalars, self._matrices, self._formulas, self._conflict, detail(self._more)
        )
        self._current.box.setSpacing(12)
        owner.results.addWidget(Column(heading(tr("Product"), PRODUCT), self._problem, self._current))

    def set_stale(self, problem: str) -> None:
        self._problem.say(problem)
        self._current.setEnabled(False)
        self._formulas.clear_numbers()
        for label in (self._conflict, self._agreement):
            label.say("")
        for readout in self._current.findChildren(Readout):
            readout.set_value(None)

    def draw(self, part: FusionScene, results: FusionResults) -> None:
        fusion, is_scalar = results.fusion, part.dimension == 1
        show_if(self._scalars, is_scalar)
        show_if(self._matrices, not is_scalar)
        if fusion is None:
            self.set_stale(results.problem)
            return
        self._problem.say("")
        self._current.setEnabled(True)
        indices = list(results.gaussians)
        if is_scalar:
            self._mean.set_value(fusion.product.mean.item())
            self._variance.set_value(fusion.product.cov.item().real)
            show_if(self._gain, len(indices) == 2)
            self._gain.set_value(fusion.gains[1].item().real)
        else:
            self._draw_matrices(fusion, indices)
        self._formulas.draw(fusion, indices)
        conflict = fusion.conflict
        self._conflict.say(conflict.explanation if conflict.is_significant else "")
        if self._more.is_open:
            self._draw_agreement(fusion)

    def _draw_matrices(self, fusion: Fusion, indices: list[int]) -> None:
        product, green = fusion.product, PRODUCT.colour
        self._view("mean_vector", "μ", tr("mean"), green, vector=True).set_matrix(Matrix(product.mean))
        if (product.covariance, indices) == self._factorisation:
            return
        self._factorisation = product.covariance, indices
        shown = {
            self._views["mean_vector"]: Matrix(product.mean),
            self._view("covariance", "Σ", tr("covariance"), green): Matrix(product.cov),
        }
        if len(indices) == 2:
            shown[self._view("gain_matrix", "K", tr("gain"), "text")] = Matrix(fusion.gain)
        else:
            for index, gain in zip(indices, fusion.gains, strict=True):
                shown[
                    self._view(f"gain{index}", "K" + subscript(index), tr("gain"), FACTORS[index].colour)
                ] = Matrix(gain)
        for view in self._views.values():
            show_if(view, view in shown)
            view.set_matrix(shown.get(view))

    def _view(self, name: str, symbol: str, caption: str, ink: Role, *, vector: bool = False) -> MatrixView:
        if name not in self._views:
            self._views[name] = MatrixView(
                self._owner, f"fusion.{name}", symbol, caption, ink=ink, vector=vector, rows=3
            )
            self._matrices.box.addWidget(self._views[name])
        return self._views[name]

    def _draw_agreement(self, fusion: Fusion) -> None:
        conflict, log_normaliser = fusion.conflict, fusion.log_normaliser
        normal = r"\mathcal{CN}" if fusion.product.field == "complex" else r"\mathcal{N}"
        self._definition.set_latex(
            rf"\prod_i {normal}(\mu_i,\Sigma_i) = Z\cdot\ink{{green}}{{{normal}(\mu,\Sigma)}}"
        )
        self._log_normaliser.set_value(log_normaliser)
        self._normaliser.set_logarithm(log_normaliser)
        self._distance.set_value(conflict.distance_squared)
        self._p_value.set_value(conflict.p_value)
        self._agreement.say("" if conflict.is_significant else conflict.explanation)
