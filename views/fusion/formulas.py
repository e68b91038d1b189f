"""The product's formulas, in the plot's colours, each over its current numbers."""

from functools import lru_cache
from itertools import zip_longest

from ...model.fusion import Fusion
from ...model.language import tr
from ...model.notation import format_number
from ..formula import Formula
from ..parts import Column, Terms, detail, note, show_if
from ..theme import Role
from .inks import FACTORS, PRODUCT

Run = tuple[str, Role]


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


def _number(value: complex, role: Role) -> Run:
    text = format_number(value, 3, compact=True)
    return f"({text})" if "+" in text or "−" in text.replace("e−", "") else text, role


def _joined(terms: list[list[Run]], separator: str) -> list[Run]:
    return [run for term in terms for run in ((separator, "muted"), *term)][1:]


def _numbers(fusion: Fusion, indices: list[int]) -> list[list[Run]]:
    colours = [FACTORS[index].colour for index in indices]
    means = [
        _number(factor.mean.item(), colour) for factor, colour in zip(fusion.factors, colours, strict=True)
    ]
    variances = [
        _number(factor.cov.item().real, colour)
        for factor, colour in zip(fusion.factors, colours, strict=True)
    ]
    gains = [gain.item().real for gain in fusion.gains]
    precisions = _joined([[("1/", "muted"), variance] for variance in variances], " + ")
    if len(indices) > 2:
        weights = [[_number(gain, colour)] for gain, colour in zip(gains, colours, strict=True)]
        return [precisions, _joined(weights, ", ")]
    gain = _number(gains[1], "text")
    step = _number(fusion.factors[1].mean.item() - fusion.factors[0].mean.item(), "text")
    return [
        [variances[0], (" / (", "muted"), variances[0], (" + ", "muted"), variances[1], (")", "muted")],
        [means[0], (" + ", "muted"), gain, (" · ", "muted"), step],
        [gain, (" · ", "muted"), variances[1]],
        precisions,
    ]


class Formulas(Column):
    def __init__(self) -> None:
        self._formulas = [
            Formula(height=height, name=f"fusion.formula{k + 1}") for k, height in enumerate((46, 26, 26, 46))
        ]
        self._terms = [Terms(f"fusion.terms{k + 1}") for k in range(4)]
        pairs = [Column(*pair) for pair in zip(self._formulas, self._terms, strict=True)]
        why = note(tr("Precisions add, so the product is no wider than any factor."))
        super().__init__(*pairs, detail(why), name="fusion.formulas")
        for pair in pairs:
            pair.box.setSpacing(1)
        self.box.setSpacing(9)

    def draw(self, fusion: Fusion, indices: list[int]) -> None:
        is_scalar = fusion.product.dimension == 1
        numbers = _numbers(fusion, indices) if is_scalar else []
        for formula, terms, latex, runs in zip_longest(
            self._formulas, self._terms, _latex(tuple(indices), is_scalar), numbers
        ):
            show_if(formula, bool(latex))
            show_if(terms, bool(runs))
            formula.set_latex(latex or "")
            terms.set_runs(("   = ", "muted"), *runs or ())

    def clear_numbers(self) -> None:
        for terms in self._terms:
            terms.set_runs()
