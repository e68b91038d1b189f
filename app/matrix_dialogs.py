"""Reading and saving one matrix from the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ..model.arrays import Array
from ..model.matrix import Matrix
from ..model.matrix_text import ParsedMatrix
from ..views.background import Background
from ..views.edits import Edits


class MatrixDialogs:
    """Implements `views.edits.MatrixFiles`."""

    def __init__(self, parent: QWidget, edits: Edits, background: Background) -> None:
        self._parent, self._edits, self._background = parent, edits, background

    def read(
        self,
        path: str | None,
        take: Callable[[ParsedMatrix], None],
        refused: Callable[[str], None],
        *,
        limit: int,
        square: bool,
    ) -> None:
        raise NotImplementedError

    def read_stack(self, take: Callable[[Array, str], None], refused: Callable[[str], None]) -> None:
        raise NotImplementedError

    def write(self, matrix: Matrix, name: str) -> None:
        raise NotImplementedError
