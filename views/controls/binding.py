"""How a control reads and writes its value."""

from typing import Any, Protocol

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene import Change, Scene
from ..workspace import Workspace


class Target(Protocol):
    """Where a control's value goes."""

    def preview(self, value: Any) -> None: ...

    def commit(self, value: Any, *, merge: bool = False) -> object: ...

    def cancel(self) -> None:
        """Drop the preview."""


class Binding:
    """The usual `Target`: a path into the scene. A 1×1 matrix there is read and written as a number.

    With `view`, the value only says how things are viewed, so changing it makes no undo step.
    """

    def __init__(
        self, widget: QWidget, owner: Workspace, path: str, description: str, view: bool = False
    ) -> None:
        self.path, self.description, self.edits, self._view = path, description, owner.edits, view
        widget.setObjectName(path)
        widget.setAccessibleName(description)
        widget.setToolTip(description)
        owner.bind(widget)  # type: ignore[arg-type]

    def read(self, scene: Scene) -> Any:
        value = scene.get(self.path)
        return value.values.item() if isinstance(value, Matrix) else value

    def _change(self, value: Any) -> Change:
        def change(scene: Scene) -> Scene:
            old = scene.get(self.path)
            if self.read(scene) == value:
                return scene
            return scene.set(self.path, old.with_values(value) if isinstance(old, Matrix) else value)

        return change

    def preview(self, value: Any) -> None:
        self.edits.preview(self._change(value))

    def cancel(self) -> None:
        self.edits.cancel()

    def commit(self, value: Any, *, merge: bool = False) -> bool:
        if self._view:
            self.edits.navigate(self._change(value))
            return True
        return self.edits.commit(tr("Change {name}", name=self.description), self._change(value), merge=merge)


def claims_undo(event: QEvent) -> bool:
    """Whether a text box is being asked to keep Undo or Redo for its own text."""
    keys = QKeySequence.StandardKey
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )
