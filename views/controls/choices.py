"""Controls that pick among a few values. With `view`, they make no undo step."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QFrame, QHBoxLayout, QSpinBox, QWidget

from ...model.language import tr
from ...model.scene import Scene
from ..buttons import small_button
from ..parts import named, scaled
from ..workspace import Workspace
from .binding import Binding, claims_undo


class SegmentedButtons(QWidget):
    """Options side by side, with one pressed."""

    chosen = Signal(object)

    def __init__(self, options: Mapping[Any, str]) -> None:
        super().__init__()
        self._values = list(options)
        self._group = QButtonGroup(self)
        frame = named(QFrame(), "segments")
        for parent, margin in ((self, 0), (frame, 2)):
            layout = QHBoxLayout(parent)
            layout.setContentsMargins(margin, margin, margin, margin)
            layout.setSpacing(0)
        self.buttons = {value: small_button(text, text) for value, text in options.items()}
        for index, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            button.setToolTip("")
            self._group.addButton(button, index)
            layout.addWidget(button)
        self.layout().addWidget(frame)  # type: ignore[union-attr]
        self.setSizePolicy(self.sizePolicy().Policy.Fixed, self.sizePolicy().Policy.Fixed)
        self._group.idClicked.connect(self._clicked)

    def _clicked(self, index: int) -> None:
        self.chosen.emit(self._values[index])

    def select(self, value: Any) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)


class Segments(SegmentedButtons):
    def __init__(
        self, owner: Workspace, path: str, description: str, options: Mapping[Any, str], *, view: bool = False
    ) -> None:
        super().__init__(options)
        self._binding = Binding(self, owner, path, description, view)
        self.chosen.connect(self._binding.commit)

    def draw(self, scene: Scene) -> None:
        self.select(self._binding.read(scene))


class Menu(QComboBox):
    def __init__(
        self, owner: Workspace, path: str, description: str, options: Mapping[Any, str], *, view: bool = False
    ) -> None:
        super().__init__()
        self._binding = Binding(self, owner, path, description, view)
        self._options: Mapping[Any, str] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.set_options(options)
        self.activated.connect(self._picked)

    def set_options(self, options: Mapping[Any, str]) -> None:
        if options is not self._options and options != self._options:
            self._options, self._values = options, list(options)
            self.clear()
            self.addItems(list(options.values()))

    def _picked(self, index: int) -> None:
        self._binding.commit(self._values[index])

    def draw(self, scene: Scene) -> None:
        value = self._binding.read(scene)
        self.setCurrentIndex(self._values.index(value) if value in self._options else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a value on the way


class Check(QCheckBox):
    def __init__(
        self, owner: Workspace, path: str, description: str, text: str | None = None, *, view: bool = False
    ) -> None:
        super().__init__(description if text is None else text)
        self._binding = Binding(self, owner, path, description, view)
        self.clicked.connect(self._binding.commit)

    def draw(self, scene: Scene) -> None:
        self.setChecked(self._binding.read(scene))


class Stepper(QSpinBox):
    """A whole number. With `by_ratio`, the arrows go 1, 2, 5, 10 and so on.

    `commit`, if given, makes the edit for each new number.
    """

    def __init__(
        self,
        owner: Workspace,
        path: str,
        description: str,
        low: int,
        high: int,
        *,
        view: bool = False,
        by_ratio: bool = False,
        commit: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(minimum=low, maximum=high)
        self.setKeyboardTracking(False)
        self._binding = Binding(self, owner, path, description, view)
        self._by_ratio = by_ratio
        self._commit = commit or partial(self._binding.commit, merge=True)
        self._drawing = False
        self.setGroupSeparatorShown(by_ratio)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(scaled(8.3 * min(len(f"{high:,}"), 10)) + 32)
        self.valueChanged.connect(self._changed)

    def _changed(self, value: int) -> None:
        if not self._drawing:
            self._commit(value)

    def draw(self, scene: Scene) -> None:
        if (value := self._binding.read(scene)) != self.value():
            self._drawing = True
            self.setValue(value)
            self._drawing = False

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        """Qt would swallow the digit that passes the limit, and take 300 for 30."""
        state, text, position = super().validate(text, position)
        if state == QValidator.State.Invalid and text.replace(self.locale().groupSeparator(), "").isdigit():
            state = QValidator.State.Intermediate
        return state, text, position

    def fixup(self, text: str) -> str:
        digits = text.replace(self.locale().groupSeparator(), "")
        if not (digits.isdecimal() and self.minimum() <= int(digits[:20]) <= self.maximum()):
            limits = {"low": f"{self.minimum():,}", "high": f"{self.maximum():,}"}
            message = tr(
                "{name}: {text} is not from {low} to {high}.",
                name=self.accessibleName(),
                text=text or "“”",
                **limits,
            )
            self._binding.edits.notify(message, problem=True)
        return digits

    def stepBy(self, steps: int) -> None:
        if self._by_ratio:
            stops = [0] + [lead * 10**power for power in range(10) for lead in (1, 2, 5)]
            now = self.value()
            wanted = (
                min(s for s in stops if s > now)
                if steps > 0
                else max((s for s in stops if s < now), default=0)
            )
            steps = min(wanted, self.maximum()) - now
        super().stepBy(steps)

    @property
    def _is_typing(self) -> bool:
        return self.text() != self.textFromValue(self.value())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._is_typing:
            self.setValue(self.value())  # which writes it again
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        return False if claims_undo(event) and not self._is_typing else super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
