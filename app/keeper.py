"""Which file a window's scene belongs to: new, open, save, and never discarding work unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from ..model.arrays import MAX_VARIABLES
from ..model.language import tr
from ..model.matrix_text import ParsedMatrix
from ..model.scene import Scene
from ..model.scene.from_objects import examining
from ..views.background import Job
from . import lessons
from .dialogs import Role, ask, complain, file_to_open, file_to_save
from .preferences import recent_files, set_recent_files
from .recovery import Recovery
from .saving import save_in_background

if TYPE_CHECKING:
    from .window import MainWindow

_AUTOSAVE_MS = 1000


class Keeper(QObject):
    """The scene is modified exactly when the undo stack is not clean."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.path: Path | None = None
        self.recovery = Recovery(self)
        self._edits = self._scenes = 0  # counters, by which a slow save sees what happened meanwhile
        self._opening = Job[Scene](window.background, "")
        self._saving = Job[None](window.background, "", writes=True)
        self._after_saving: Callable[[], object] | None = None
        self._autosave = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._autosave.timeout.connect(self.keep_recovery_copy)
        self.recovery.failed.connect(self._warn)
        window.document.undo_stack.indexChanged.connect(self._edited)
        window.document.undo_stack.cleanChanged.connect(self._mark)
        window.reworded.connect(self._entitle)
        self._entitle()

    @property
    def modified(self) -> bool:
        return not self._window.document.undo_stack.isClean()

    @property
    def name(self) -> str:
        return self.path.name if self.path else tr("Untitled")

    def belong_to(self, path: Path | None) -> None:
        self.path = path.absolute() if path else None
        if self.path:
            set_recent_files([self.path, *recent_files()])
        self._entitle()

    def new(self) -> None:
        if self.may_discard(self.new):
            self.start_from(Scene(), None)
            self._window.document.notify("")

    def open(self, path: Path | None = None) -> None:
        """Open a scene or a matrix file, which the user picks if `path` is None."""
        from .matrix_files import OPEN_PATTERNS
        from .scene_files import is_scene, read_scene

        window = self._window
        window.finish_typing()
        kinds = {tr("Scenes and matrices"): f"*.gauss {OPEN_PATTERNS}", tr("Scenes"): "*.gauss"}
        if not (file := path or file_to_open(window, tr("Open"), kinds)):
            return
        if file.suffix.lower() == lessons.SUFFIX:
            window.teaching.open(file)
            return

        def take_scene(scene: Scene) -> None:
            # After a save, read again: the save may have gone to this very file.
            if self.may_discard(partial(self.open, file)):
                self.start_from(scene, file)
                window.document.notify(tr("Opened {file}.", file=file.name))

        def take_matrix(parsed: ParsedMatrix) -> None:
            if self.examine(parsed, file.name, refused):
                set_recent_files([file.absolute(), *recent_files()])

        refused = partial(complain, window)
        if is_scene(file):
            self._opening.label = tr("Reading {file}", file=file.name)
            self._opening.once(partial(read_scene, file), take_scene, failed=refused)
        else:
            window.matrix_dialogs.read(str(file), take_matrix, refused, limit=MAX_VARIABLES, square=False)

    def examine(
        self, parsed: ParsedMatrix, source: str, refused: Callable[[str], None] | None = None
    ) -> bool:
        """Put a matrix in the Definiteness workspace, as an edit that can be undone."""
        self._window.leave_lesson()  # or the next step would take the matrix away
        if len(set(parsed.matrix.shape)) > 1:
            return self._window.matrix_dialogs.place_oblong(parsed, source, refused)
        document = self._window.document
        label = tr("Load {name}", name=source)
        if accepted := document.commit(label, partial(examining, matrix=parsed.matrix), refused=refused):
            self._window.stage.fit()
            document.notify(tr("Read {name}: {understood}.", name=source, understood=parsed.understood))
        return accepted

    def save(self, then: Callable[[], object] | None = None, *, rename: bool = False) -> None:
        from .scene_files import SUFFIX, write_scene

        window, path = self._window, self.path
        window.finish_typing()
        if window.document.is_borrowed and (rename or not (path or self.modified)):
            self._save_lesson_scene()
            return
        if rename or path is None:
            path = file_to_save(
                window, tr("Save the scene"), path or self.name + SUFFIX, {SUFFIX: tr("Scene")}
            )
        if path is None:
            return
        steps, edits, scenes = window.document.undo_stack, self._edits, self._scenes
        if self.modified:
            steps.resetClean()  # undoing to the state saved before will no longer match the file

        def saved(_: None) -> None:
            if scenes == self._scenes:
                self.belong_to(path)
                (steps.setClean if edits == self._edits else steps.resetClean)()
                self.keep_recovery_copy()
            window.document.notify(
                tr("Saved your own scene in {file}. “Save as” keeps the lesson's.", file=path.name)
                if window.document.is_borrowed
                else tr("Saved {file}.", file=path.name)
            )
            if self._after_saving:  # later, as a window cannot close from inside its own close event
                QTimer.singleShot(0, self, self._after_saving)

        self._after_saving = then
        # One job, and so one thread: an earlier save can never land after a later one.
        self._saving.label = tr("Saving {file}", file=path.name)
        work = partial(write_scene, path, window.document.own)
        self._saving.once(work, saved, failed=partial(complain, window))

    def _save_lesson_scene(self) -> None:
        """A copy of what is on screen. The window still belongs to the user's own file."""
        from .scene_files import SUFFIX, write_scene

        window, scene = self._window, self._window.document.committed
        title = tr("Save a copy of the lesson's scene")
        if not (path := file_to_save(window, title, tr("Lesson") + SUFFIX, {SUFFIX: tr("Scene")})):
            return
        if self.path and path.resolve() == self.path.resolve():
            complain(window, tr("{file} holds your own scene. Choose another name.", file=path.name))
            return
        save_in_background(
            window, window.document, window.background, path, partial(write_scene, path, scene)
        )

    def may_discard(self, retry: Callable[[], object]) -> bool:
        """Whether the scene may go now. If the user saves it first, no; `retry` follows the save."""
        self._window.finish_typing()
        if self._saving in self._window.background.running:
            self._after_saving = retry
            return False
        if not self.modified:
            return True
        answer = ask(
            self._window,
            tr("Save the changes to {file}?", file=self.name),
            tr("If you do not, they will be lost."),
            {
                "save": (tr("&Save"), Role.AcceptRole),
                "discard": (tr("&Don’t save"), Role.DestructiveRole),
                "cancel": (tr("Cancel"), Role.RejectRole),
            },
        )
        if answer == "save":
            self.save(retry)
        return answer == "discard"

    def keep_recovery_copy(self) -> None:
        self._autosave.stop()
        if self.modified:
            self.recovery.keep(self._window.document.own, self.path)
        else:
            self.recovery.discard()

    def close(self) -> None:
        self._autosave.stop()
        self.recovery.discard()
        self.recovery.wait()

    def start_from(self, scene: Scene, path: Path | None) -> None:
        self._scenes += 1
        self._window.leave_lesson()
        self._window.document.reset(scene)
        self.belong_to(path)
        self.keep_recovery_copy()

    def _edited(self) -> None:
        self._edits += 1
        if isValid(self._window) and not self._autosave.isActive():
            self._autosave.start()

    def _mark(self, clean: bool) -> None:
        if isValid(self._window):  # the stack also signals while it is destroyed with its window
            self._window.setWindowModified(not clean)

    def _entitle(self) -> None:
        self._window.setWindowTitle(self.name.replace("[*]", "[*][*]") + "[*] — Gausslab")

    def _warn(self, message: str) -> None:
        self._window.document.notify(message, problem=True)
