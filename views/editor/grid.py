"""The grid of cells: its size, its selection and its keys."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QSizePolicy,
    QTableView,
    QWidget,
)

from ...model.matrix import Matrix
from ..parts import named, scaled
from .cells import Cell, Cells, Index
from .delegate import CellDelegate

_Key, _Move = Qt.Key, QAbstractItemView.CursorAction
_REAL_WIDTH, _COMPLEX_WIDTH = 54, 80
_HEADERS_FROM = 5  # smaller matrices are read without row and column numbers


class Grid(QTableView):
    copy_asked = Signal()
    paste_asked = Signal()
    clear_asked = Signal()
    menu_asked = Signal(object)  # at this global position
    entry_chosen = Signal(int, int)  # by the user, not by `select`

    def __init__(self, name: str, description: str, *, editable: bool, as_row: bool, rows: int) -> None:
        super().__init__()
        named(self, name, description)
        self.cells = Cells(self, editable=editable, as_row=as_row)
        self.delegate = CellDelegate(self.cells, self)
        self._most_rows = rows
        self._column_width = 0
        self._selecting = False
        self.setModel(self.cells)
        self.setItemDelegate(self.delegate)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(90)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(10)
            header.setHighlightSections(False)
            # Else it asks about every cell of each selected row and column whenever it paints.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setDefaultSectionSize(scaled(24))
        self.verticalHeader().setMaximumWidth(scaled(84))
        self.horizontalHeader().setFixedHeight(scaled(19))
        self.delegate.left.connect(self.keyPressEvent)
        self._lay_out()

    @property
    def matrix(self) -> Matrix:
        return self.cells.matrix

    @property
    def entry(self) -> Cell:
        """The matrix's (row, column) under the cursor."""
        return self.cells.entry(self.currentIndex()) if self.currentIndex().isValid() else (0, 0)

    def show_matrix(self, matrix: Matrix) -> None:
        if matrix is self.matrix:
            return
        had_cursor, (row, column) = self.currentIndex().isValid(), self.entry
        reshaped = self.cells.show(matrix)
        if reshaped and had_cursor:
            self.select(min(row, matrix.shape[0] - 1), min(column, matrix.shape[1] - 1))
        if reshaped or self._wanted_width() != self._column_width:
            self._lay_out()
        self.viewport().update()

    def select(self, row: int, column: int) -> None:
        """Put the cursor on an entry, without `entry_chosen`."""
        self._selecting = True
        alone = QItemSelectionModel.SelectionFlag.ClearAndSelect  # whatever modifier keys are down
        self.selectionModel().setCurrentIndex(self.cells.place(row, column), alone)
        self._selecting = False

    def light(self, entries: Collection[Cell]) -> None:
        if entries != self.cells.lit:
            self.cells.lit = entries
            self.viewport().update()

    def mark(self, entry: Cell | None) -> None:
        """Outline the entry that something else is showing, even while the focus is elsewhere."""
        if entry != self.cells.marked:
            self.cells.marked = entry
            self.viewport().update()

    def selected(self) -> tuple[slice, slice]:
        """The matrix's selected rows and columns."""
        ranges = list(self.selectionModel().selection())  # type: ignore[call-overload]
        corners = [
            self.cells.entry(corner) for part in ranges for corner in (part.topLeft(), part.bottomRight())
        ]
        rows, columns = zip(*corners or [self.entry], strict=True)
        return slice(min(rows), max(rows) + 1), slice(min(columns), max(columns) + 1)

    def _wanted_width(self) -> int:
        corner = self.cells.shown[:16, :16]
        return scaled(_COMPLEX_WIDTH if corner.dtype.kind == "c" and corner.imag.any() else _REAL_WIDTH)

    def _lay_out(self) -> None:
        rows, columns = self.cells.shown.shape
        headed = bool(self.matrix.labels) or max(rows, columns) >= _HEADERS_FROM
        self.horizontalHeader().setVisible(headed and columns > 1)
        self.verticalHeader().setVisible(headed and rows > 1)
        self._column_width = self._wanted_width()
        self._fit_columns()

    def _fit_columns(self) -> None:
        rows, columns = self.cells.shown.shape
        side, top = self.verticalHeader(), self.horizontalHeader()
        taken = 0 if side.isHidden() else min(side.sizeHint().width(), side.maximumWidth())
        room = self.width() - 2 - taken - (10 if rows > self._most_rows else 0)
        in_view = max(round(room / self._column_width - 0.3), 1)  # whole columns: a cut number misleads
        share, is_complex = room // columns / self._column_width, self._column_width > scaled(_REAL_WIDTH)
        fits = share >= (0.72 if is_complex else 0.8)
        self.delegate.type_scale = min(share + 0.03, 1) if fits and is_complex else 1
        top.setDefaultSectionSize(room // (columns if fits else in_view))
        policy = Qt.ScrollBarPolicy
        self.setHorizontalScrollBarPolicy(policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if rows > self._most_rows else policy.ScrollBarAlwaysOff
        )
        height = min(rows, self._most_rows) * side.defaultSectionSize() + (
            0 if top.isHidden() else top.height()
        )
        self.setFixedHeight(height + 2 + (0 if fits else 10))

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._selecting:
            self.entry_chosen.emit(*self.cells.entry(current))

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_keyboard = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if by_keyboard or not self.currentIndex().isValid():
            self.select(*self.entry)
        super().focusInEvent(event)
        self.viewport().update()
        if by_keyboard or event.reason() == Qt.FocusReason.MouseFocusReason:
            self.entry_chosen.emit(*self.entry)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab walks through a small matrix, and along one row of a large one, and then leaves."""
        rows, columns = self.cells.shown.shape
        now = self.currentIndex()
        row, column = divmod(now.row() * columns + now.column() + (1 if forward else -1), columns)
        if self.hasFocus() and 0 <= row < rows and (row == now.row() or rows <= 8):
            self.setCurrentIndex(self.cells.index(row, column))
            return True
        return super(QAbstractItemView, self).focusNextPrevChild(forward)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if event.matches(keys.Copy) or event.matches(keys.Paste):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys = event.key(), QKeySequence.StandardKey
        if event.matches(keys.Copy):
            self.copy_asked.emit()
        elif event.matches(keys.Paste):
            self.paste_asked.emit()
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self.clear_asked.emit()
        elif key in (_Key.Key_Tab, _Key.Key_Backtab):
            self.focusNextPrevChild(key == _Key.Key_Tab)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            back = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            moves = (_Move.MoveRight, _Move.MoveLeft) if self.cells.as_row else (_Move.MoveDown, _Move.MoveUp)
            self.setCurrentIndex(self.moveCursor(moves[back], Qt.KeyboardModifier.NoModifier))
        else:
            self.delegate.overtyping = bool(event.text().strip())
            super().keyPressEvent(event)
            if self.state() != QAbstractItemView.State.EditingState:
                self.delegate.overtyping = False

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        self.delegate.overtyping = False
        super().closeEditor(editor, hint)

    def keyboardSearch(self, search: str) -> None:
        """Typing edits; it never searches."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_asked.emit(event.globalPos())
