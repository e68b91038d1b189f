"""How one cell is painted and typed in."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ...model.errors import InputError
from ...model.matrix_text import parse_number
from .. import theme
from ..parts import named, scaled
from .cells import Cells, Index
from .lettering import Lettering, font_of

_Key, _State = Qt.Key, QStyle.StateFlag
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_ACCEPTING = _Key.Key_Return, _Key.Key_Enter, _Key.Key_Tab, _Key.Key_Backtab, _Key.Key_Up, _Key.Key_Down
_SIDEWAYS = _Key.Key_Left, _Key.Key_Right


class CellDelegate(QStyledItemDelegate):
    entered = Signal(int, int, object)  # the matrix's row and column, and the number typed there
    refused = Signal(int, int, str)
    left = Signal(QKeyEvent)  # typing ended with this key, which should now move the cursor

    def __init__(self, cells: Cells, parent: QObject) -> None:
        super().__init__(parent)
        self._cells = cells
        self._entry = 0, 0
        self.lettering = Lettering()
        self.overtyping = False  # begun by typing, so that ← and → leave the cell, as in a spreadsheet

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, cells, box, state = theme.current(), self._cells, option.rect, option.state
        entry = cells.entry(index)
        role = "highlight" if entry in cells.lit else cells.tint and cells.tint(*entry)
        if role:
            painter.fillRect(box, look.colour(role, 0.3))
        if state & _State.State_Selected and (cells.marked or option.widget.hasFocus()):
            painter.fillRect(box, look.colour("accent", 0.16))
        if state & _State.State_HasFocus or entry == cells.marked:
            painter.setPen(look.colour("accent"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        value, enabled = cells.matrix.values.item(*entry), state & _State.State_Enabled
        painter.setPen(look.colour("text" if value and enabled else "muted", 1.0 if enabled else 0.55))
        text, size = self.lettering.fitted(value, box.width() + 1)
        painter.setFont(font_of(size, look))
        painter.drawText(box.adjusted(0, 0, -4, 0), _RIGHT, text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._entry = self._cells.entry(index)
        return named(QLineEdit(parent), "", option.widget.accessibleName())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        box, limit = option.rect, (editor.parentWidget() or editor).width()
        box.setWidth(min(max(box.width(), scaled(96)), limit))
        box.moveRight(min(box.right(), limit - 1))
        editor.setGeometry(box)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.isModified() and (value := self._parsed(editor)) is not None:
            editor.setModified(False)
            self.entered.emit(*self._entry, value)

    def _parsed(self, editor: QLineEdit) -> complex | None:
        try:
            return parse_number(editor.text())
        except InputError as error:
            self.refused.emit(*self._entry, str(error))
            return None

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and isinstance(editor, QLineEdit)
        ):
            key = event.key()
            if key in _ACCEPTING or (key in _SIDEWAYS and self.overtyping and not event.modifiers()):
                if self._parsed(editor) is not None:  # else the text stays, to be corrected
                    self.commitData.emit(editor)
                    self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
                    self.left.emit(event)
                return True
            if key == _Key.Key_Escape:
                self.refused.emit(*self._entry, "")
        return super().eventFilter(editor, event)
