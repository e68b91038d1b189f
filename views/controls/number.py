"""A box for one number."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from ...model.errors import InputError
from ...model.language import tr
from ...model.matrix_text import parse_number
from ...model.notation import exact_number, format_number
from ...model.scene import Scene
from ..parts import Text, restyle, scaled
from ..workspace import Workspace
from .binding import Binding, claims_undo


class NumberField(QLineEdit):
    """Previews while it is typed in; Enter or leaving keeps the value, and Esc drops it.

    The text is rounded until the box has focus, and only typed text is ever written back.
    A problem appears in `problems`, a label that the caller places beneath, or else in the status bar.
    The `unit` may be typed after the number.
    """

    def __init__(
        self,
        owner: Workspace,
        path: str,
        description: str,
        *,
        real: bool = False,
        problems: Text | None = None,
        width: int | None = None,
        unit: str = "",
    ) -> None:
        super().__init__()
        self._binding = Binding(self, owner, path, description)
        self._real, self._problems, self._unit = real, problems, unit
        self._value: complex | None = None
        self._typing = self._clicked = False
        self.setMinimumWidth(scaled(56))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if width:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            self.setFixedWidth(scaled(width))
        self.textEdited.connect(self._typed)

    def draw(self, scene: Scene) -> None:
        value = self._binding.read(scene)
        if not self._typing and value != self._value:
            self._value = value
            self._show()

    def _show(self) -> None:
        self._complain("")
        if self._value is None:
            self.clear()
        elif self.hasFocus():
            self.setText(exact_number(self._value))
            self.selectAll()  # so that typing replaces it, however the focus came
        else:
            self.setText(format_number(self._value, 4 if self._value.imag else 6))
            self.setCursorPosition(0)

    def _parsed(self) -> complex:
        value = parse_number(self.text().strip().removesuffix(self._unit).removesuffix(self._unit.lower()))
        if self._real and value.imag:
            raise InputError(tr("{name} must be a real number.", name=self._binding.description))
        return value.real if self._real else value

    def _typed(self) -> None:
        self._typing = True
        try:
            value = self._parsed()
        except InputError:  # half-typed text is no mistake yet
            return
        self._complain("")
        self._binding.preview(value)

    def _finish(self) -> None:
        if not self._typing:
            return
        self._typing = False
        try:
            value = self._parsed()
        except InputError as error:
            self._binding.edits.cancel()
            self._value = self._binding.read(self._binding.edits.scene)
            self._complain(str(error))
            return
        self._binding.commit(value)
        self._revert()

    def _revert(self) -> None:
        self._value = self._binding.read(self._binding.edits.scene)
        self._show()

    def _complain(self, message: str) -> None:
        if message or self.property("invalid"):
            restyle(self, "invalid", bool(message))
            if self._problems:
                self._problems.say(message, "error")
            else:
                self._binding.edits.notify(message, problem=True)

    def event(self, event: QEvent) -> bool:
        return False if claims_undo(event) and not self._typing else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and (self._typing or self.property("invalid")):
            self._typing = False
            self._binding.edits.cancel()
            self._revert()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not (self._typing or self.property("invalid")):
            self._show()
        super().focusInEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The first click selects the number, so that typing replaces it. Later ones place the cursor."""
        super().mouseReleaseEvent(event)
        if not (self._clicked or self._typing or self.hasSelectedText()):
            self.selectAll()
        self._clicked = True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._clicked = False
        self._finish()
        if not self.property("invalid") and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._show()
