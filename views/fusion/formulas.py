"""The product's formulas, in the plot's colours, each over its current numbers."""

from functools import lru_cache

from ...model.fusion import Fusion
from ...model.language import tr
from ..parts import detail, note
from ..theme import Role
from ..worked import Run, WorkedFormulas, filled
from .inks import FACTORS, PRODUCT


@lru_cache(16)
def _latex(indices: tuple[int, ...], is_scalar: bool) -> tuple[str, ...]:
    def each(pattern: str) -> list[str]:
        return [
            rf"\ink{{{FACTORS[index].colour}}}{{{pattern.replace('#', str(index + 1))}}}" for index in indices
        ]

    mean, variance, cov = (
        rf"\ink{{{PRODUCT.colour}}}{{{symbol}}}" for symbol in (r"\mu", r"\sigma^2", r"\Sigma")
    )
    if len(indices) > 2 and is_scalar:
        return (
            rf"\frac{{1}}{{{variance}}} = \sum_i \frac{{1}}{{\sigma_i^2}}",
            rf"g_i = {variance}/\sigma_i^2",
            rf"{mean} = \textstyle\sum_i g_i\,\mu_i",
        )
    if len(indices) > 2:
        return (
            rf"{cov}^{{-1}} = \sum_i \Sigma_i^{{-1}}",
            rf"K_i = {cov}\,\Sigma_i^{{-1}}",
            rf"{mean} = \textstyle\sum_i K_i\,\mu_i",
        )
    m1, m2 = each(r"\mu_#")
    if is_scalar:
        s1, s2 = each(r"\sigma_#^2")
        return (
            rf"g = \frac{{{s1}}}{{{s1}+{s2}}}",
            rf"{mean} = {m1} + g\,({m2}-{m1})",
            rf"{variance} = g\,{s2}",
            rf"\frac{{1}}{{{variance}}} = \frac{{1}}{{{s1}}} + \frac{{1}}{{{s2}}}",
        )
    s1, s2 = each(r"\Sigma_#")
    return rf"K = {s1}({s1}+{s2})^{{-1}}", rf"{mean} = {m1} + K({m2}-{m1})", rf"{cov} = K\,{s2}"


def _numbers(fusion: Fusion, indices: list[int]) -> list[list[Run]]:
    colours = [FACTORS[index].colour for index in indices]
    variances = [(factor.cov.item(), colour) for factor, colour in zip(fusion.factors, colours, strict=True)]
    precisions = filled("= " + " + ".join(["1/#"] * len(indices)), *variances)
    if len(indices) > 2:
        gains = [(gain.item(), colour) for gain, colour in zip(fusion.gains, colours, strict=True)]
        return [precisions, filled("= " + ", ".join("#" * len(indices)), *gains, digits=2)]
    first, second = (factor.mean.item() for factor in fusion.factors)
    gain: tuple[complex, Role] = fusion.gain.item(), "text"
    return [
        filled("= # / (# + #)", variances[0], *variances),
        filled("= # + # · #", (first, colours[0]), gain, (second - first, "text")),
        filled("= # · #", gain, variances[1]),
        precisions,
    ]


class Formulas(WorkedFormulas):
    def __init__(self) -> None:
        super().__init__("fusion", (46, 26, 26, 46), spacing=7)
        self.box.addSpacing(6)
        self.box.addWidget(detail(note(tr("Precisions add, so the product is no wider than any factor."))))

    def draw(self, fusion: Fusion, indices: list[int]) -> None:
        is_scalar = fusion.product.dimension == 1
        self.show_lines(_latex(tuple(indices), is_scalar), _numbers(fusion, indices) if is_scalar else [])
