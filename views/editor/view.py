"""A matrix to read, copy and save."""

import unicodedata
from functools import partial

from PySide6.QtCore import QByteArray, QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from ...model.language import tr
from ...model.matrix import Matrix
from ...model.matrix_text import STYLES, matrix_pieces
from ...model.progress import Progress
from .. import clipboard
from ..buttons import small_button
from ..parts import Column, Row, Text
from ..theme import Role
from ..workspace import Workspace
from .grid import Grid

_PLAIN_NAMES = str.maketrans({"Σ": "Sigma", "μ": "mu", "σ": "sigma", "ₓ": "x", "̂": "hat", "⊗": "kron"})
_INSTANT_ENTRIES = 20_000  # larger matrices are turned into text in the background


class MatrixView(Column):
    """`symbol` and `caption` head a grid of at most `rows` rows.

    With `vector`, a column is shown on one line. `trailing` widgets join the heading.
    The grid's object name is `name`.
    """

    editable = False

    def __init__(
        self,
        owner: Workspace,
        name: str,
        symbol: str,
        caption: str,
        *,
        ink: Role = "text",
        vector: bool = False,
        rows: int = 5,
        trailing: tuple[QWidget, ...] = (),
    ) -> None:
        self._owner, self.symbol, self._vector = owner, symbol, vector
        self.grid = Grid(name, f"{caption} {symbol}", editable=self.editable, as_row=vector, rows=rows)
        self.caption = Text(caption, kind="note", ink="muted")
        self.caption.setMinimumWidth(1)
        self.menu_button = small_button(
            "⋯", tr("Copy, save and more, for {name}", name=symbol), self._menu_at_button
        )
        head = Row(Text(symbol, kind="value", ink=ink), self.caption, None, *trailing, self.menu_button)
        super().__init__(head, self.grid)
        self.box.setSpacing(3)
        self.grid.copy_asked.connect(self._copy_selection)
        self.grid.menu_asked.connect(self._open_menu)

    @property
    def matrix(self) -> Matrix:
        return self.grid.matrix

    def set_matrix(self, matrix: Matrix | None) -> None:
        """None greys the numbers out: they are no longer current."""
        self.setEnabled(matrix is not None)
        if matrix is not None:
            self.grid.show_matrix(matrix, steady=self._owner.edits.previewing)

    def fill_menu(self, menu: QMenu) -> None:
        for style, title in STYLES.items():
            menu.addAction(tr("Copy for {program}", program=tr(title)), partial(self.copy, style))
        menu.addSeparator()
        menu.addAction(
            tr("Save as…"), lambda: self._owner.services.files.write(self.matrix, self._plain_name)
        )

    def copy(self, style: str, part: tuple[slice, slice] | None = None) -> None:
        """Put the matrix, or these rows and columns of it, on the clipboard."""
        matrix, name = self.matrix, self._plain_name
        block = matrix.values[part or ...]

        def text(progress: Progress) -> QByteArray:
            chosen = matrix if block.shape == matrix.shape else Matrix(block)
            return clipboard.packed(matrix_pieces(chosen, style, name=name, progress=progress))

        def deliver(text: QByteArray) -> None:
            clipboard.put(text)
            rows, columns = block.shape
            self._owner.edits.notify(
                tr("Copied {rows}×{columns} at full precision.", rows=rows, columns=columns)
            )

        self._owner.services.background.copying.once(text, deliver, inline=block.size <= _INSTANT_ENTRIES)

    @property
    def _plain_name(self) -> str:
        """The symbol as a program's variable: Σ₁ is Sigma1."""
        letters = unicodedata.normalize("NFKC", self.symbol.translate(_PLAIN_NAMES))
        return "".join(letter for letter in letters if letter.isascii() and letter.isalnum()) or "C"

    def _copy_selection(self) -> None:
        self.copy("excel", self.grid.selected())

    def _menu_at_button(self) -> None:
        self._open_menu(self.menu_button.mapToGlobal(self.menu_button.rect().bottomLeft()))

    def _open_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_menu(menu)
        menu.popup(at)
