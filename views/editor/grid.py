"""The grid of cells: its size, its selection and its keys."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QFontMetrics, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QSizePolicy,
    QTableView,
    QWidget,
)

from ...model.matrix import Matrix
from .. import theme
from ..parts import named, scaled
from .cells import Cell, Cells, Index
from .delegate import CellDelegate
from .lettering import cell_width, lettering_for

_Key, _Move = Qt.Key, QAbstractItemView.CursorAction
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_NARROWEST, _ROOMY = 36, 54  # of a column: when all are in view, and when they scroll
_SCROLL_BAR = 10
_HEADERS_FROM = 5  # smaller matrices are read without row and column numbers


class Grid(QTableView):
    copy_asked = Signal()
    paste_asked = Signal()
    clear_asked = Signal()
    menu_asked = Signal(object)  # at this global position
    entry_chosen = Signal(int, int)  # by the user, not by `select`
    entry_typed = Signal(int, int)  # after the cursor has moved on from it

    def __init__(self, name: str, description: str, *, editable: bool, as_row: bool, rows: int) -> None:
        super().__init__()
        named(self, name, description)
        self.cells = Cells(self, editable=editable, as_row=as_row)
        self.delegate = CellDelegate(self.cells, self)
        self._most_rows = rows
        self._height_limit: int | None = None
        self._fitted_to: object = None
        self._selecting = False
        self.setModel(self.cells)
        self.setItemDelegate(self.delegate)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(90)
        self.setTabKeyNavigation(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(10)
            header.setHighlightSections(False)
            # Else it asks about every cell of each selected row and column whenever it paints.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # names often differ only at their ends
        self.horizontalHeader().setFixedHeight(scaled(19))
        self.delegate.left.connect(self._move_on)
        self.pressed.connect(lambda: self.entry_chosen.emit(*self.entry))
        self._fit_headers()
        self._fit_cells()

    @property
    def matrix(self) -> Matrix:
        return self.cells.matrix

    @property
    def entry(self) -> Cell:
        """The matrix's (row, column) under the cursor."""
        return self.cells.entry(self.currentIndex()) if self.currentIndex().isValid() else (0, 0)

    def show_matrix(self, matrix: Matrix, *, steady: bool = False) -> None:
        """With `steady`, as during a drag, the cells keep their size."""
        reshaped = False
        if matrix is not self.matrix:
            had_cursor, (row, column) = self.currentIndex().isValid(), self.entry
            if reshaped := self.cells.show(matrix):
                self._fit_headers()
            if reshaped and had_cursor:
                self.select(min(row, matrix.shape[0] - 1), min(column, matrix.shape[1] - 1))
            self.viewport().update()
        if reshaped or not steady:
            self._fit_cells()

    def limit_height(self, pixels: int) -> None:
        """Show as many rows as fit in `pixels`, but no fewer than at first."""
        self._height_limit = pixels
        self._fit_cells()

    def select(self, row: int, column: int) -> None:
        """Put the cursor on an entry, without `entry_chosen`. One out of sight comes to the middle."""
        place = self.cells.place(row, column)
        if not self.viewport().rect().contains(self.visualRect(place)):
            self.scrollTo(place, QAbstractItemView.ScrollHint.PositionAtCenter)
        self._selecting = True
        alone = QItemSelectionModel.SelectionFlag.ClearAndSelect  # whatever modifier keys are down
        self.selectionModel().setCurrentIndex(place, alone)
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

    def _fit_headers(self) -> None:
        (rows, columns), side = self.cells.shown.shape, self.verticalHeader()
        headed = bool(self.matrix.labels) or max(rows, columns) >= _HEADERS_FROM
        self.horizontalHeader().setVisible(headed and columns > 1)
        side.setVisible(headed and rows > 1)
        longest = max(self.matrix.labels, key=len, default=str(rows))
        width = QFontMetrics(theme.current().font(12)).horizontalAdvance(longest[:40])
        side.setFixedWidth(min(width + 14, scaled(84)))
        self.updateGeometries()
        self._fitted_to = None

    def _fit_cells(self) -> None:
        if (key := (self.matrix, self.width(), self._height_limit)) == self._fitted_to:
            return
        self._fitted_to, values = key, self.cells.shown
        (rows, columns), side, top = values.shape, self.verticalHeader(), self.horizontalHeader()
        room = self.width() - 2 - (0 if side.isHidden() else side.width())
        share = (room - _SCROLL_BAR * (rows > self._most_rows)) // columns
        lettering, fits = lettering_for(values, share if share >= scaled(_NARROWEST) else 0)
        wanted = max(cell_width(values, lettering), scaled(_ROOMY), side.width() - 4)  # and a label
        border = 2 + (0 if top.isHidden() else top.height()) + (0 if fits else _SCROLL_BAR)
        most_rows = max(self._most_rows, ((self._height_limit or 0) - border) // lettering.row_height)
        room -= _SCROLL_BAR * (rows > most_rows)
        in_view = columns if fits else max(int(room // wanted), 1)  # whole columns: a cut number misleads
        self.delegate.lettering = lettering
        for header, size in (top, room // in_view), (side, lettering.row_height):
            if size != header.defaultSectionSize():
                header.setDefaultSectionSize(size)
                # Qt would keep the old offset in pixels, and so cut a number.
                self.updateGeometries()
                bar = self.horizontalScrollBar() if header is top else self.verticalScrollBar()
                header.setOffsetToSectionPosition(bar.value())
        policies = Qt.ScrollBarPolicy.ScrollBarAlwaysOff, Qt.ScrollBarPolicy.ScrollBarAlwaysOn
        self.setHorizontalScrollBarPolicy(policies[not fits])
        self.setVerticalScrollBarPolicy(policies[rows > most_rows])
        self.setFixedHeight(min(rows, most_rows) * lettering.row_height + border)

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cells()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._selecting:
            self.entry_chosen.emit(*self.cells.entry(current))

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Not for a click: the cells would scroll away from under it.
        if not self.currentIndex().isValid() and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.select(*self.entry)
        super().focusInEvent(event)
        self.viewport().update()

    def _move_on(self, event: QKeyEvent) -> None:
        """After typing, Tab goes to the next cell. At any other time, and from the last cell, it leaves."""
        typed, now, (rows, columns) = self.entry, self.currentIndex(), self.cells.shown.shape
        if event.key() in (_Key.Key_Tab, _Key.Key_Backtab):
            forward = event.key() == _Key.Key_Tab and not event.modifiers() & _SHIFT
            row, column = divmod(now.row() * columns + now.column() + (1 if forward else -1), columns)
            if 0 <= row < rows:
                self.setCurrentIndex(self.cells.index(row, column))
            else:
                self.focusNextPrevChild(forward)
        else:
            self.keyPressEvent(event)
        self.entry_typed.emit(*typed)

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
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            back = bool(event.modifiers() & _SHIFT)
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
