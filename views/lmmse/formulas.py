"""The estimate's formulas, in the plots' colours, each over its current numbers."""

from ...model.scene.lmmse_results import Estimate, Receiver
from ..theme import Role
from ..worked import Run, filled
from .inks import POSTERIOR, PREDICTED, PRIOR, READING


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


LATEX = {"real": _latex(r"{\mathrm{T}}"), "complex": _latex(r"{\mathrm{H}}")}


def numbers(receiver: Receiver, estimate: Estimate) -> list[list[Run]]:
    """The sums themselves where they are scalar, and otherwise their traces and lengths."""
    model, (m, n) = estimate.model, estimate.model.A.shape
    signal: tuple[complex, Role] = receiver.signal_power, "text"
    removed: tuple[complex, Role] = receiver.variance_removed, "text"
    prior, noise = (model.prior.covariance.trace, PRIOR.colour), (model.noise.trace, READING.colour)
    y, predicted = (
        (estimate.reading.mean.item(0), READING.colour),
        (estimate.predicted.mean.item(0), PREDICTED.colour),
    )
    shrinking = filled("= # − #" if n == 1 else "tr Σₓ = # − #", prior, removed)
    if m == n == 1:
        r = model.prior.mean.item(), PRIOR.colour
        return [
            filled("= # · # / (# + #)", prior, (model.A.item().conjugate(), "text"), signal, noise),
            filled("= # + # · (# − #)", r, (model.gain.item(), "text"), y, predicted),
            shrinking,
        ]
    spread = "AΣ₁Aᴴ + Σ₂" if model.field == "complex" else "AΣ₁Aᵀ + Σ₂"
    if m == 1:
        return [
            filled(f"{spread} = # + #", signal, noise),
            filled("y − Ar = # − #", y, predicted),
            shrinking,
        ]
    return [
        filled(f"tr({spread}) = # + #", signal, noise),
        filled("‖y − Ar‖ = #", (estimate.surprise, "text")),
        shrinking,
    ]
