"""The lines under the table, which spell out one cell."""

from ...model.kronecker import Cell, entry_name
from ...model.kronecker.scaled import decimal_product
from ...model.language import tr
from ...model.scene.matrix_normal import MatrixNormalScene
from ...model.scene.matrix_normal_results import step_symbols
from ..parts import Column, show_if
from ..readouts import Terms
from ..table.numbers import number_lines
from ..worked import Run, bracketed
from .common import FIRST, PART, SECOND, STEP_SYMBOLS, U_INK, V_INK, large_terms


def _multiplied(u: complex, v: complex, polar: bool) -> list[Run]:
    """As in 0.5 × 4 = 2."""

    def written(a: complex, b: complex = 1) -> str:
        value, exponent = decimal_product(a, b)
        return number_lines((value.item(), exponent.item()), 4, polar)[0]

    left, right = bracketed(written(u)), bracketed(written(v))
    return [(left, U_INK), (" × ", "text"), (right, V_INK), (f" = {written(u, v)}", "text")]


class Explanation(Column):
    def __init__(self) -> None:
        self._covariance, self._correlation = large_terms("covariance", 18), large_terms("correlation", 15)
        self._remark = Terms(f"{PART}.remark")
        super().__init__(self._covariance, self._correlation, self._remark, name=f"{PART}.explanation")
        self.box.setSpacing(1)
        self.box.setContentsMargins(16, 4, 12, 8)

    def make_room(self, part: MatrixNormalScene, *, is_short: bool) -> None:
        """It goes when the table does. In a short window, the pictures come first."""
        show_if(
            self, not (part.panel == "separability" or (is_short and part.panel in ("construction", "fit")))
        )
        show_if(self._remark, not is_short)

    def spell_out(self, part: MatrixNormalScene, cell: Cell, *, is_stale: bool, of_factor: bool) -> None:
        """With `of_factor`, the remark is about the lit entry of U or V."""
        symbol, (u, v) = STEP_SYMBOLS[part.shown_step], step_symbols(part.shown_step)
        pair: list[Run] = [
            (entry_name(*cell.first, symbol), FIRST.colour),
            (", ", "text"),
            (entry_name(*cell.second, symbol), SECOND.colour),
            (") = ", "text"),
        ]
        covariance: list[Run] = [
            ("Cov(", "text"),
            *pair,
            (entry_name(*cell.u_index, u), U_INK),
            ("·", "text"),
            (entry_name(*cell.v_index, v), V_INK),
            (" = ", "text"),
            *_multiplied(cell.u, cell.v, part.polar),
        ]
        correlation: list[Run] = [
            ("ρ(", "text"),
            *pair,
            *_multiplied(cell.u_correlation, cell.v_correlation, part.polar),
        ]
        for terms, runs in ((self._covariance, covariance), (self._correlation, correlation)):
            terms.set_runs(*((text, "muted" if is_stale else role) for text, role in runs))
        remark = (
            tr("Not a covariance until U and V are valid.")
            if is_stale
            else self._meaning(part, cell, of_factor)
        )
        self._remark.set_runs((remark, "muted"))

    def _meaning(self, part: MatrixNormalScene, cell: Cell, of_factor: bool) -> str:
        if of_factor:
            a, b = part.lit
            entry, mirror = entry_name(a, b, part.lit_factor), entry_name(b, a, part.lit_factor)
            if a == b:
                return tr("{entry} multiplies every outlined cell.", entry=entry)
            return tr(
                "{entry} and its mirror {mirror} multiply the outlined cells.", entry=entry, mirror=mirror
            )
        if cell.correlation != cell.correlation:
            return tr("An entry with no variance has no correlation.")
        if cell.first == cell.second:
            return tr("An entry with itself: this is its variance.")
        if not (cell.u and cell.v):
            return tr("Uncorrelated and jointly normal, so these two entries are independent.")
        if cell.first[1] == cell.second[1]:
            return tr("The same column, so the correlation is that of the two rows.")
        if cell.first[0] == cell.second[0]:
            return tr("The same row, so the correlation is that of the two columns.")
        return tr("The correlation of the two rows, times that of the two columns.")
