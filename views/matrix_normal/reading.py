"""Linked reading: a cell spelled out, with everything that makes it lit."""

from functools import partial

import numpy as np

from ...model.kronecker import Cell, KroneckerProduct, entry_name
from ...model.kronecker.product import decimal_product
from ...model.language import tr
from ...model.scene.matrix_normal import MatrixNormalScene, Position
from ...model.scene.matrix_normal_results import step_factors, step_symbols
from ..editor.grid import Grid
from ..parts import Column, Terms, show_if
from ..table import Crossings, HeatTable, Light, Pattern
from ..table.numbers import number_lines
from ..theme import Role
from ..workspace import Workspace
from .centre import Centre
from .common import FIRST, PART, SECOND, STEP_SYMBOLS, U_INK, V_INK, large_terms, view

Runs = list[tuple[str, Role]]


def _multiplied(u: complex, v: complex, polar: bool) -> Runs:
    """As in 0.5 × 4 = 2."""

    def written(a: complex, b: complex = 1) -> str:
        value, exponent = decimal_product(a, b)
        return number_lines((value.item(), exponent.item()), 4, polar)[0]

    left, right = (
        f"({text})" if any(sign in text.replace("e−", "") for sign in "+−∠") else text
        for text in (written(u), written(v))
    )
    return [(left, U_INK), (" × ", "text"), (right, V_INK), (f" = {written(u, v)}", "text")]


class LinkedReading:
    """It follows the pointer while that is on the table, and otherwise the current cell."""

    def __init__(self, owner: Workspace, centre: Centre, grids: dict[str, Grid], picture: HeatTable) -> None:
        self._owner, self._centre, self._grids, self._picture = owner, centre, grids, picture
        self._covariance, self._correlation = large_terms("covariance", 18), large_terms("correlation", 15)
        self._remark = Terms(f"{PART}.remark")
        lines = self._lines = Column(
            self._covariance, self._correlation, self._remark, name=f"{PART}.explanation"
        )
        lines.box.setSpacing(1)
        lines.box.setContentsMargins(16, 4, 12, 8)
        owner.pictures.addWidget(lines)
        table = centre.table
        table.hover_changed.connect(lambda _: self.draw(self._part))
        table.current_changed.connect(self._cell_chosen)
        table.activated.connect(lambda row, column: table.reveal(row, column, readable=True))
        for header in (table.row_clicked, table.column_clicked):
            header.connect(lambda index: self._cell_chosen((index, index)))
        picture.current_changed.connect(self._entry_chosen)
        picture.activated.connect(lambda i, j: self._entry_chosen((i, j)))
        picture.row_clicked.connect(lambda i: view(owner, panel="lines", line="row", chosen_line=i))
        picture.column_clicked.connect(lambda j: view(owner, panel="lines", line="column", chosen_line=j))
        for name in "UV":
            grids[name].entry_chosen.connect(partial(self._factor_entry_chosen, name))

    def make_room(self, part: MatrixNormalScene, *, is_short: bool) -> None:
        """In a short window, the pictures come first."""
        show_if(self._lines, not (is_short and part.panel in ("construction", "separability")))
        show_if(self._remark, not is_short)

    def draw(self, part: MatrixNormalScene) -> None:
        self._part = part
        table, product = self._centre.table, self._centre.product
        U, V = step_factors(part)
        if part.unscaled:  # the table stands still, but its explanation follows c
            product = KroneckerProduct(U.values, V.values, part.stacking)
        first, second = part.pair
        cell = product.cell(*(table.hovered or (product.index(*first), product.index(*second))))
        self._spell_out(part, cell)
        self._light(part, cell, product)

    def _spell_out(self, part: MatrixNormalScene, cell: Cell) -> None:
        symbol, (u, v) = STEP_SYMBOLS[part.shown_step], step_symbols(part.shown_step)
        pair: Runs = [
            (entry_name(*cell.first, symbol), FIRST.colour),
            (", ", "text"),
            (entry_name(*cell.second, symbol), SECOND.colour),
            (") = ", "text"),
        ]
        covariance: Runs = [
            ("Cov(", "text"),
            *pair,
            (entry_name(*cell.u_index, u), U_INK),
            ("·", "text"),
            (entry_name(*cell.v_index, v), V_INK),
            (" = ", "text"),
            *_multiplied(cell.u, cell.v, part.polar),
        ]
        correlation: Runs = [
            ("ρ(", "text"),
            *pair,
            *_multiplied(cell.u_correlation, cell.v_correlation, part.polar),
        ]
        is_stale = self._centre.table.state.stale is not None
        for terms, runs in ((self._covariance, covariance), (self._correlation, correlation)):
            terms.set_runs(*((text, "muted" if is_stale else role) for text, role in runs))
        remark = tr("Not a covariance until U and V are valid.") if is_stale else self._meaning(part, cell)
        self._remark.set_runs((remark, "muted"))

    def _meaning(self, part: MatrixNormalScene, cell: Cell) -> str:
        if self._governs(part) and not self._centre.table.hovered:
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

    @staticmethod
    def _governs(part: MatrixNormalScene) -> bool:
        return part.lit_factor in step_symbols(part.shown_step) and part.panel != "lines"

    def _light(self, part: MatrixNormalScene, cell: Cell, product: KroneckerProduct) -> None:
        used = step_symbols(part.shown_step)
        self._grids["U"].light({cell.u_index} if "U" in used else set())
        self._grids["V"].light({cell.v_index} if "V" in used else set())
        entries: list[Light | Pattern] = [
            Light(*cell.first, FIRST.colour),
            Light(*cell.second, SECOND.colour),
        ]
        cells: list[Pattern] = []
        if part.lit_factor != "none" and self._governs(part):
            ink = U_INK if part.lit_factor == "U" else V_INK
            cells.append(Crossings(*product.governed(part.lit_factor, *part.lit), ink, mirrored=True))
        if part.panel == "construction" and self._centre.sampled:
            cells.append(self._centre.sampled)
        if part.panel == "lines":
            index, is_row = part.line_index, part.line == "row"
            cells.append(Crossings(*product.governed("U" if is_row else "V", index, index)))
            rows, columns = (np.arange(size) == index for size in part.M.shape)
            entries.append(Crossings(rows | (not is_row), columns | is_row))
        self._centre.table.set_lights(cells)
        self._picture.set_lights(entries)
        self._picture.set_current(part.pair[1] if self._picture.hasFocus() else None)

    def _cell_chosen(self, place: Position | None) -> None:
        if place is None:  # Esc clears the table, as for a slide, but the pair stays
            view(self._owner, cell_outlined=False, lit_factor="none")
            return
        product = self._centre.product
        cell = product.cell(*place)
        view(self._owner, cell=cell.first + cell.second, cell_outlined=True, lit_factor="none")
        for name, entry in (("U", cell.u_index), ("V", cell.v_index)):
            self._grids[name].scrollTo(self._grids[name].cells.place(*entry))

    def _entry_chosen(self, entry: Position | None) -> None:
        """Pair an entry of X with the one chosen before it."""
        if entry is not None:
            first, second = self._part.pair[1], entry
            place = self._centre.product.index(*first), self._centre.product.index(*second)
            self._centre.table.reveal(*place)
            self._cell_chosen(place)

    def _factor_entry_chosen(self, name: str, row: int, column: int) -> None:
        view(self._owner, lit_factor=name, lit_entry=(row, column))
