"""A matrix as Qt's item views see it."""

import html
from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from ...model.matrix import Matrix
from ...model.notation import exact_number, format_number
from .. import theme

Index = QModelIndex | QPersistentModelIndex
Cell = tuple[int, int]
_Role = Qt.ItemDataRole
# Looked up once: Qt asks for several roles of every cell at every paint.
_DISPLAY, _EDIT, _TOOLTIP, _SPOKEN = (
    _Role.DisplayRole,
    _Role.EditRole,
    _Role.ToolTipRole,
    _Role.AccessibleTextRole,
)
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Cells(QAbstractTableModel):
    """With `as_row`, a column vector lies on its side, where it takes one line."""

    def __init__(self, parent: QObject, *, editable: bool, as_row: bool) -> None:
        super().__init__(parent)
        self.matrix = Matrix(0)
        self.as_row = as_row
        self.shown = self.matrix.values
        self.lit: Collection[Cell] = ()
        self.marked: Cell | None = None
        self.tint: Callable[[int, int], theme.Role | None] | None = None
        self._flags = _SHOWN | Qt.ItemFlag.ItemIsEditable if editable else _SHOWN

    def show(self, matrix: Matrix) -> bool:
        """Say whether the shape or the labels changed."""
        reshaped = (matrix.shape, matrix.labels) != (self.matrix.shape, self.matrix.labels)
        if reshaped:
            self.beginResetModel()
        self.matrix, self.shown = matrix, matrix.values.T if self.as_row else matrix.values
        if reshaped:
            self.endResetModel()
        return reshaped

    def entry(self, index: Index) -> Cell:
        """The matrix's (row, column) at a place in the grid."""
        return (index.column(), index.row()) if self.as_row else (index.row(), index.column())

    def place(self, row: int, column: int) -> QModelIndex:
        return self.index(column, row) if self.as_row else self.index(row, column)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return int(self.shown.shape[0])

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return int(self.shown.shape[1])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return self._flags

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _SPOKEN):
            return format_number(self.shown.item(index.row(), index.column()), compact=True)
        if role in (_EDIT, _TOOLTIP):
            return exact_number(self.shown.item(index.row(), index.column()))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP):
            return None
        across = orientation == Qt.Orientation.Horizontal
        rows, columns = self.matrix.shape
        labelled = self.matrix.labels and (across if self.as_row else not across or rows == columns)
        text = self.matrix.labels[section] if labelled and section < rows else str(section + 1)
        return text if role == _DISPLAY else f"<qt>{html.escape(text)}</qt>"
