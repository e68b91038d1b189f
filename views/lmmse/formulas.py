"""The estimate's formulas, in the plots' colours, each over its current numbers."""

from ...model.notation import format_number
from ...model.scene.lmmse_results import Estimate, Receiver
from ..formula import Formula
from ..parts import Column, Terms
from ..theme import Role
from .inks import POSTERIOR, PREDICTED, PRIOR, READING

Run = tuple[str, Role]


def _latex(adjoint: str) -> tuple[str, str, str]:
    r, prior, y, noise, estimate, posterior, predicted = (
        rf"\ink{{{ink.colour}}}{{{symbol}}}"
        for ink, symbols in (
            (PRIOR, ("r", r"\Sigma_1")),
            (READING, ("y", r"\Sigma_2")),
            (POSTERIOR, (r"\hat{x}", r"\Sigma_x")),
            (PREDICTED, ("Ar",)),
        )
        for symbol in symbols
    )
    return (
        rf"K = {prior}A^{adjoint}(A{prior}A^{adjoint} + {noise})^{{-1}}",
        rf"{estimate} = {r} + K({y} - {predicted})",
        rf"{posterior} = {prior} - KA{prior}",
    )


_LATEX = {"real": _latex(r"{\mathrm{T}}"), "complex": _latex(r"{\mathrm{H}}")}


def _filled(pattern: str, *values: tuple[complex, Role]) -> list[Run]:
    """`pattern`, with a coloured number in place of each #."""
    first, *rest = pattern.split("#")
    runs: list[Run] = [("   " + first, "muted")]
    for (value, role), after in zip(values, rest, strict=True):
        text = format_number(value, 3, compact=True)
        has_sign = "+" in text or "−" in text.replace("e−", "")
        runs += [(f"({text})" if has_sign else text, role), (after, "muted")]
    return runs


def _numbers(receiver: Receiver, estimate: Estimate) -> list[list[Run]]:
    """The sums themselves where they are scalar, and otherwise their traces and lengths."""
    model, (m, n) = estimate.model, estimate.model.A.shape
    signal: tuple[complex, Role] = receiver.signal_power, "text"
    removed: tuple[complex, Role] = receiver.variance_removed, "text"
    prior, noise = (model.prior.covariance.trace, PRIOR.colour), (model.noise.trace, READING.colour)
    y, predicted = (
        (estimate.reading.mean.item(0), READING.colour),
        (estimate.predicted.mean.item(0), PREDICTED.colour),
    )
    shrinking = _filled("= # − #" if n == 1 else "tr Σₓ = # − #", prior, removed)
    if m == n == 1:
        r = model.prior.mean.item(), PRIOR.colour
        return [
            _filled("= # · # / (# + #)", prior, (model.A.item().conjugate(), "text"), signal, noise),
            _filled("= # + # · (# − #)", r, (model.gain.item(), "text"), y, predicted),
            shrinking,
        ]
    spread = "AΣ₁Aᴴ + Σ₂" if model.field == "complex" else "AΣ₁Aᵀ + Σ₂"
    if m == 1:
        return [
            _filled(f"{spread} = # + #", signal, noise),
            _filled("y − Ar = # − #", y, predicted),
            shrinking,
        ]
    return [
        _filled(f"tr({spread}) = # + #", signal, noise),
        _filled("‖y − Ar‖ = #", (estimate.surprise, "text")),
        shrinking,
    ]


class Formulas(Column):
    def __init__(self) -> None:
        self._formulas = [Formula(name=f"lmmse.formula{k + 1}") for k in range(3)]
        self._terms = [Terms(f"lmmse.terms{k + 1}") for k in range(3)]
        pairs = zip(self._formulas, self._terms, strict=True)
        super().__init__(*(widget for pair in pairs for widget in pair), name="lmmse.formulas")
        self.box.setSpacing(3)

    def draw(self, receiver: Receiver, estimate: Estimate) -> None:
        for formula, latex in zip(self._formulas, _LATEX[estimate.model.field], strict=True):
            formula.set_latex(latex)
        for terms, runs in zip(self._terms, _numbers(receiver, estimate), strict=True):
            terms.set_runs(*runs)

    def clear_numbers(self) -> None:
        for terms in self._terms:
            terms.set_runs()
