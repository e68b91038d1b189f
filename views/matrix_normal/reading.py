"""Linked reading: a cell spelled out, with everything that makes it lit."""

from functools import partial

import numpy as np

from ...model.kronecker import Cell, KroneckerProduct
from ...model.scene.matrix_normal import MatrixNormalScene, Position
from ...model.scene.matrix_normal_results import step_factors, step_symbols
from ..editor.grid import Grid
from ..table import Crossings, HeatTable, Light, Pattern
from ..workspace import Workspace
from .centre import Centre
from .common import FIRST, SECOND, U_INK, V_INK, view
from .explanation import Explanation


class LinkedReading:
    """It follows the pointer while that is on the table, and otherwise the current cell."""

    def __init__(self, owner: Workspace, centre: Centre, grids: dict[str, Grid], picture: HeatTable) -> None:
        self._owner, self._centre, self._grids, self._picture = owner, centre, grids, picture
        self.explanation = Explanation()
        owner.pictures.addWidget(self.explanation)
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

    def draw(self, part: MatrixNormalScene) -> None:
        self._part = part
        table, product = self._centre.table, self._centre.product
        U, V = step_factors(part)
        if part.unscaled:  # the table stands still, but its explanation follows c
            product = KroneckerProduct(U.values, V.values, part.stacking)
        first, second = part.pair
        cell = product.cell(*(table.hovered or (product.index(*first), product.index(*second))))
        of_factor = self._governs(part) and not table.hovered
        self.explanation.spell_out(part, cell, is_stale=table.state.stale is not None, of_factor=of_factor)
        self._light(part, cell, product)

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
        self._centre.table.set_lights(cells, selection=self._centre.sampled not in cells)
        self._picture.set_lights(entries, selection=True)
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
