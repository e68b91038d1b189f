"""Formulas worked out: each one typeset, over a line of its current numbers in their quantities' colours."""

from collections.abc import Sequence
from itertools import zip_longest

from ..model.notation import format_number
from .formula import Formula
from .parts import Column, show_if
from .readouts import Terms
from .theme import Role

Run = tuple[str, Role]


def bracketed(number: str) -> str:
    """A written number, in brackets if it has a sign or two parts, so that it can follow an operator."""
    return f"({number})" if any(sign in number.replace("e−", "") for sign in "+−∠") else number


def filled(pattern: str, *values: tuple[complex, Role], digits: int = 3) -> list[Run]:
    """`pattern`, with a coloured number in place of each #."""
    first, *rest = pattern.split("#")
    runs: list[Run] = [(first, "muted")]
    for (value, role), after in zip(values, rest, strict=True):
        runs += [(bracketed(format_number(value, digits, compact=True)), role), (after, "muted")]
    return runs


class WorkedFormulas(Column):
    """One formula for each of `heights`. They are named `part`.formula1, `part`.terms1 and so on."""

    def __init__(self, part: str, heights: Sequence[int], spacing: int = 3) -> None:
        self._lines = [
            (Formula(height=height, name=f"{part}.formula{k}"), Terms(f"{part}.terms{k}"))
            for k, height in enumerate(heights, 1)
        ]
        super().__init__(name=f"{part}.formulas")
        self.box.setSpacing(1)
        for formula, terms in self._lines:
            if self.box.count():
                self.box.addSpacing(spacing)
            self.box.addWidget(formula)
            self.box.addWidget(terms)

    def show_lines(self, latex: Sequence[str], numbers: Sequence[Sequence[Run]]) -> None:
        """A formula with no numbers stands alone, and lines that are not needed take no room."""
        for (formula, terms), source, runs in zip_longest(self._lines, latex, numbers):
            formula.set_latex(source or "")
            show_if(formula, bool(source))
            show_if(terms, bool(runs))
            terms.set_runs(("   ", "muted"), *runs or ())

    def clear_numbers(self) -> None:
        for _, terms in self._lines:
            terms.set_runs()
