"""The document: the current scene, a preview of the next one, and the undo stack."""

import time
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from ..model.errors import InputError
from ..model.language import tr
from ..model.scene import Change, Scene, WorkspaceName

_UNDO_STEPS = 1000
_UNDO_BYTES = 2e9  # each edit of a 4,096×4,096 matrix holds 134 MB
_MERGE_SECONDS = 1.0


class _Step(QUndoCommand):
    def __init__(
        self, present: Callable[[Scene], None], label: str, before: Scene, after: Scene, merge: bool
    ) -> None:
        super().__init__(label)
        self._present = present
        self._scenes = [before, after]
        self._merges = merge
        self._made = time.monotonic()
        self.size = sum(matrix.values.nbytes for matrix in set(before.matrices()) - set(after.matrices()))

    def undo(self) -> None:
        self._present(self._scenes[0])

    def redo(self) -> None:
        self._present(self._scenes[1])

    def absorb(self, label: str, after: Scene) -> bool:
        """Take in the next step if it continues this one. PySide never frees a step that Qt has merged."""
        now = time.monotonic()
        if not (
            self._merges and self._scenes and label == self.text() and now - self._made <= _MERGE_SECONDS
        ):
            return False
        self._scenes[1], self._made = after, now
        return True

    def expire(self) -> None:
        """Free the scenes. The stack discards an obsolete step without running it."""
        self._scenes, self.size = [], 0
        self.setObsolete(True)


class Document(QObject):
    """Implements `views.edits.Edits`.

    A lesson borrows the document. Meanwhile the user's `own` scene and its `undo_stack` wait, and edits
    go to another stack. `steps` is the stack in use. The workspaces that the lesson spares stay the user's
    own, and changes to them are passed on to `undo_stack`.
    """

    changed = Signal()
    replaced = Signal()  # by a scene unrelated to the one before, so views start afresh
    awaited = Signal()  # a view cannot wait for the next frame
    noticed = Signal(str, bool)
    came_back = Signal()  # to the user's own scene

    def __init__(self, scene: Scene, parent: QObject) -> None:
        """It needs a parent: before PySide 6.12, Python's collector would free its steps twice."""
        super().__init__(parent)
        self.committed = scene
        self._preview: Scene | None = None
        self._set_aside: Scene | None = None
        self._spared: Collection[WorkspaceName] = ()
        self.undo_stack = QUndoStack(self, undoLimit=_UNDO_STEPS)
        self._borrowed_stack = QUndoStack(self, undoLimit=_UNDO_STEPS)
        self.steps = QUndoGroup(self)
        for stack in (self.undo_stack, self._borrowed_stack):
            self.steps.addStack(stack)
        self.steps.setActiveStack(self.undo_stack)

    @property
    def is_borrowed(self) -> bool:
        return self._set_aside is not None

    @property
    def own(self) -> Scene:
        """The scene that is saved and recovered."""
        return self._set_aside or self.committed

    @property
    def scene(self) -> Scene:
        return self._preview or self.committed

    @property
    def previewing(self) -> bool:
        return self._preview is not None

    @property
    def gesture(self) -> object:
        return self.committed if self.previewing else None

    def commit(
        self, label: str, change: Change, *, merge: bool = False, refused: Callable[[str], None] | None = None
    ) -> bool:
        before, after = self.committed, self._applied(change, refused)
        if after is None or after == before:
            self.cancel()
            return after is not None
        if before.workspace not in self._spared:  # what a lesson sends elsewhere stays the lesson's
            self._spared = [name for name in self._spared if after.get(name) == before.get(name)]
        steps = self.steps.activeStack()
        last = None if steps.isClean() or steps.canRedo() else steps.command(steps.index() - 1)
        if merge and isinstance(last, _Step) and last.absorb(label, after):
            last.redo()
            steps.indexChanged.emit(steps.index())
        else:
            _push(steps, _Step(self._present_edit, label, before, after, merge))
        self.notify("")
        if after.workspace == before.workspace and after.part.field != before.part.field:
            self._explain_field(before, after)
        return True

    def preview(self, change: Change) -> None:
        if (scene := self._applied(change)) is not None:
            self._preview = scene
            self.changed.emit()

    def cancel(self) -> None:
        self.present(self.committed)

    def navigate(self, change: Change) -> None:
        if (scene := self._applied(change)) is not None:
            self._set_aside = self._set_aside and self._with_spared(self._set_aside, scene)
            self.present(scene)

    def catch_up(self) -> None:
        self.awaited.emit()

    def notify(self, message: str, *, problem: bool = False) -> None:
        self.noticed.emit(message, problem)

    def present(self, scene: Scene) -> None:
        self.committed, self._preview = scene, None
        self.changed.emit()

    def reset(self, scene: Scene) -> None:
        """Start again from `scene`, with no history and nothing unsaved."""
        self.come_back()
        self.undo_stack.clear()
        self.present(scene)
        self.replaced.emit()

    def borrow(self, scene: Scene, spared: Collection[WorkspaceName] = ()) -> None:
        """Show `scene`, with a history of its own, until `come_back`."""
        self._set_aside, self._spared = self.own, spared
        self._turn_to(self._with_spared(scene, self._set_aside), self._borrowed_stack)
        self.replaced.emit()

    def come_back(self) -> None:
        if scene := self._set_aside:
            self._set_aside = None
            self._turn_to(scene, self.undo_stack)
            self.came_back.emit()
            self.replaced.emit()

    def _with_spared(self, scene: Scene, source: Scene) -> Scene:
        return replace(scene, **{name: getattr(source, name) for name in self._spared})

    def _present_edit(self, scene: Scene) -> None:
        self.present(scene)
        if (own := self._set_aside) and (edited := self._with_spared(own, scene)) != own:
            _push(self.undo_stack, _Step(self._make_own, tr("Edit during a lesson"), own, edited, False))

    def _make_own(self, scene: Scene) -> None:
        if self.is_borrowed:
            self._set_aside = scene
        else:
            self.present(scene)

    def _turn_to(self, scene: Scene, stack: QUndoStack) -> None:
        self._borrowed_stack.clear()
        self.steps.setActiveStack(stack)
        self.present(scene)

    def _applied(self, change: Change, refused: Callable[[str], None] | None = None) -> Scene | None:
        try:
            return change(self.committed)
        except InputError as error:
            (refused or partial(self.notify, problem=True))(str(error))
            return None

    def _explain_field(self, before: Scene, after: Scene) -> None:
        if after.example != before.example:
            return
        if after.part.field == "complex":
            self.notify(tr("The field is now complex."))
        elif any(matrix.is_complex for matrix in before.part.matrices()):
            self.notify(tr("Imaginary parts were removed. Undo brings them back."))


def _push(steps: QUndoStack, newest: _Step) -> None:
    """And free the oldest steps, if they all hold too much."""
    steps.push(newest)
    if newest.size < _UNDO_BYTES / _UNDO_STEPS:
        return
    held = 0
    for index in reversed(range(steps.count())):
        step = steps.command(index)
        assert isinstance(step, _Step)
        held += step.size
        if held > _UNDO_BYTES:
            step.expire()
