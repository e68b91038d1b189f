"""The density at one X, term by term."""

from ...model.kronecker import DensityTerms
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.notation import format_number
from ...model.scene import Scene, setting
from ...model.scene.matrix_normal_results import MatrixNormalResults, density_at, without_noise
from ..editor import MatrixEditor
from ..formula import Formula
from ..parts import Column, Row, note, scaled, show_if
from ..readouts import Readout, Terms
from ..theme import Role
from ..worked import bracketed
from .common import PART, U_INK, V_INK, link, outcome
from .panel import Panel

_U, _V = r"\ink{blue}{U}", r"\ink{vermilion}{V}"
_FORMULAS = {
    "real": rf"p = \frac{{\exp(-\frac12 \mathrm{{tr}}[{_U}^{{-1}}E\,{_V}^{{-1}}E^{{\mathsf{{T}}}}])}}"
    rf"{{(2\pi)^{{mn/2}}\,|{_U}|^{{n/2}}\,|{_V}|^{{m/2}}}}",
    "complex": rf"p = \frac{{\exp(-\mathrm{{tr}}[{_U}^{{-1}}E\,{_V}^{{-\mathsf{{T}}}}E^{{\mathsf{{H}}}}])}}"
    rf"{{\pi^{{mn}}\,|{_U}|^{{n}}\,|{_V}|^{{m}}}}",
}
_SYMBOLS = {
    "real": ("−½ tr[…]", "−½mn ln 2π", "−½n ln|U|", "−½m ln|V|", "ln p"),
    "complex": ("−tr[…]", "−mn ln π", "−n ln|U|", "−m ln|V|", "ln p"),
}


class DensityPanel(Panel):
    def build(self) -> None:
        owner = self.owner
        self._results: MatrixNormalResults | None = None
        self._edit = link("edit_X", tr("Edit X"), tr("Edit a copy of the draw"), self._edited)
        self._at_draw = Row(note(tr("At the draw above.")), self._edit)
        self._at_draw.box.setStretch(0, 1)
        back = link("use_draw", tr("Use the draw"), tr("Take the density at the draw"), self._reverted)
        self._editor = MatrixEditor(owner, f"{PART}.X", "X", tr("your own"), rows=4, trailing=(back,))
        self._formula = Formula(height=52, name=f"{PART}.density_formula")
        terms: tuple[tuple[str, str, Role], ...] = (
            ("exponent", tr("The exponent"), "text"),
            ("constant", tr("The constant"), "text"),
            ("u_term", tr("The term from the determinant of U"), U_INK),
            ("v_term", tr("The term from the determinant of V"), V_INK),
            ("log_density", tr("The log-density, which is the sum of the four terms"), "green"),
        )
        self._terms = {
            name: Readout("", description, name=f"{PART}.{name}", ink=ink, indent=100)
            for name, description, ink in terms
        }
        self._density = Readout("p", tr("The density"), name=f"{PART}.density", ink="green", indent=100)
        self._density.setMinimumWidth(scaled(210))
        self._determinant = Terms(f"{PART}.determinant")
        self._numbers = Column(*self._terms.values(), self._density)
        self._numbers.box.setSpacing(0)
        self._problem = note(ink="warning", name=f"{PART}.density_problem")
        self.add(
            self._at_draw,
            self._editor,
            self._formula,
            note(tr("E is X − M. The first four terms add up to ln p.")),
            self._problem,
            self._numbers,
            Formula(rf"\ln|{_V}\otimes {_U}| = m\ln|{_V}| + n\ln|{_U}|", height=22),
            self._determinant,
        )
        self._evaluating = self.owner.job(tr("Working out the density"))

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        part, terms = scene.matrix_normal, None
        self._results = results
        show_if(self._editor, part.X is not None)
        show_if(self._at_draw, part.X is None)
        self._edit.setEnabled(results is not None)
        self._formula.set_latex(_FORMULAS[part.field])
        if results and not results.distribution.has_density:
            problem = tr("A factor is singular, so X is confined to a subspace and has no density.")
        elif results:
            X = results.drawn() if part.X is None else part.X.values
            terms, problem = outcome(
                self._evaluating, (results, part.X), lambda _: density_at(results.distribution, X)
            )
        self._problem.say(problem)
        self._numbers.setEnabled(terms is not None)
        for (name, readout), symbol in zip(self._terms.items(), _SYMBOLS[part.field], strict=True):
            readout.set_symbol(symbol)
            readout.set_value(getattr(terms, name) if terms else None)
        if terms:
            self._show_totals(terms)
        else:
            self._density.set_value(None)
            self._determinant.set_runs()

    def _show_totals(self, terms: DensityTerms) -> None:
        self._density.set_logarithm(terms.log_density)
        m, n = terms.shape
        V, U = (bracketed(format_number(value)) for value in (terms.log_det_V, terms.log_det_U))
        total = without_noise(terms.log_det, m * n + m * abs(terms.log_det_V))
        self._determinant.set_runs(
            (f"= {m} × ", "text"),
            (V, V_INK),
            (f" + {n} × ", "text"),
            (U, U_INK),
            (f" = {format_number(total)}", "text"),
        )

    def _edited(self) -> None:
        if self._results:
            change = setting(f"{PART}.X", Matrix(self._results.drawn()))
            self.owner.edits.commit(tr("Edit {name}", name="X"), change)

    def _reverted(self) -> None:
        self.owner.edits.commit(tr("Use the draw"), setting(f"{PART}.X", None))
