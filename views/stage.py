"""The header and the visible workspace: everything that shows a scene."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ..model.language import tr
from ..model.scene import WORKSPACES, Scene, WorkspaceName
from ..model.scene.examples import EXAMPLES
from . import heap, style
from .formula import Formula, is_typesetting, wait_for_typesetter
from .header import Header
from .holding import abandon_within
from .tab_order import follow_layout
from .wings import Wings
from .workspace import Services, Workspace

_LULL_MS, _BETWEEN_CHORES_MS = 600, 15
_NO_MOUSE = Qt.WidgetAttribute.WA_TransparentForMouseEvents


def _lay_out() -> None:
    for _ in range(3):  # a layout's change reaches its parent's in the next round
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class Stage(QWidget):
    """Draws the visible workspace at most once a frame. In a lull, it gets the others ready."""

    drawn = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._wings = Wings(services, self._adopt)
        self._shown: Workspace | None = None
        self._is_drawing = False
        # To be fitted when next drawn, but for the figures whose views are kept here by name.
        self._unfitted: dict[WorkspaceName, dict[str, object]] = {name: {} for name in WORKSPACES}
        self._frame = QTimer(self, singleShot=True)
        self._frame.timeout.connect(self._next_frame)
        self._lull = QTimer(self, singleShot=True)
        self._lull.timeout.connect(self._use_lull)
        self.header = Header(services.edits)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.header)
        style.dress(self.header)
        services.background.finished.connect(self.schedule)

    @property
    def workspace(self) -> Workspace:
        return self._wings.workspace(self._services.edits.scene.workspace)

    @property
    def is_behind(self) -> bool:
        """Whether there is a change that has yet to be drawn."""
        return self._frame.isActive()

    @property
    def is_set(self) -> bool:
        """Whether the workspace in sight is the one that takes input, and not one on its way out."""
        return self._shown is not None and not self._shown.testAttribute(_NO_MOUSE)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self.is_behind:  # or Tab would enter a workspace that is on its way out
            self.draw()
        follow_layout(self)
        return super().focusNextPrevChild(forward)

    def schedule(self) -> None:
        if not self.is_behind:
            self._frame.start()

    def catch_up(self) -> None:
        """Have no control left that shows an earlier scene."""
        if self.is_behind:
            self._next_frame()

    def end_drags(self) -> None:
        """A drag means nothing once the scene that it began on has been changed by something else."""
        abandon_within(self)

    def fit(self) -> None:
        """Fit every picture of the scene's workspace to what it shows."""
        self._unfitted[self._services.edits.scene.workspace] = {}
        self._next_frame()

    def start_afresh(self) -> None:
        """The scene is unrelated to the one before."""
        self.end_drags()
        self._unfitted = {name: {} for name in WORKSPACES}
        self._next_frame()

    def recolour(self) -> None:
        """Only what is on show, since Qt restyles every widget under a style sheet, hidden or not."""
        for widget in filter(None, (self.header, self._shown)):
            style.dress(widget)
        self.schedule()

    def rebuild(self) -> None:
        """Have every widget made anew, for another language or size of type."""
        self._retire()
        old, self.header = self.header, Header(self._services.edits)
        self._column.replaceWidget(old, self.header)
        old.hide()
        style.dress(self.header)
        for name, workspace in self._wings.built.items():
            views = {figure.objectName(): figure.chosen_view() for figure in workspace.figures()}
            self._unfitted.setdefault(name, views)
        self._wings.discard(old)
        self.header.draw(self._services.edits.scene)
        self.schedule()

    def draw(self) -> None:
        """At once, however long that takes."""
        # Hiding a widget moves the focus, which asks for a drawing. This one would then undo that one.
        if not self._is_drawing:
            self._is_drawing = True
            try:
                self._draw()
            finally:
                self._is_drawing = False

    def _draw(self) -> None:
        self._frame.stop()
        scene = self._services.edits.scene
        if not self._is_showing(scene.workspace):
            self._show(self._wings.bring_on(scene.workspace))
        workspace, example = self.workspace, EXAMPLES.get(scene.example)
        self.header.draw(scene)
        with self._services.background.frame():
            hint = tr(example.hint) if example and example.workspace == scene.workspace else ""
            workspace.present(scene, hint)
        if (views := self._unfitted.pop(scene.workspace, None)) is not None:
            _lay_out()  # so that the pictures have their new size
            for figure in workspace.figures():
                figure.fit()
                if view := views.get(figure.objectName()):
                    figure.resume(view)
        self._lull.start(_LULL_MS)
        self.drawn.emit()

    def settle(self) -> None:
        """Block until the scene is drawn and laid out in full, as an export needs."""
        background = self._services.background
        while True:
            self.draw()
            _lay_out()
            if not (background.running or self.is_behind):
                break
            background.wait()
        wait_for_typesetter()  # a lesson's formulas stand outside the stage
        for formula in self.workspace.findChildren(Formula):
            if formula.isVisibleTo(self):
                formula.finish()

    def do_chore(self) -> bool:
        """One short piece of the work that can wait for a lull. Says whether there may be more."""
        scene = self._services.edits.scene
        if self._wings.tidy() or any(
            # The user's own inputs could take minutes to work out.
            self._wings.prepare(name, Scene(name) if scene.get(name) == Scene().get(name) else None)
            for name in WORKSPACES
        ):
            return True
        heap.trim()
        return False

    def _use_lull(self) -> None:
        if not self.isVisible() or self.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
            return
        if self.is_behind or self._services.edits.previewing or self._services.background.running:
            return  # each of these ends in a frame, and so in another lull
        if QGuiApplication.mouseButtons():
            self._lull.start(_LULL_MS)
        elif is_typesetting() or self.do_chore():  # a chore beside the typesetter would take twice as long
            self._lull.start(_BETWEEN_CHORES_MS)

    def _next_frame(self) -> None:
        scene = self._services.edits.scene
        if not self._is_showing(scene.workspace) and self._wings.prepare(scene.workspace, scene):
            self._retire()
            self.header.draw(scene)
            self._frame.start()
        else:
            self.draw()

    def _is_showing(self, name: WorkspaceName) -> bool:
        return self.is_set and self._shown is self._wings.built.get(name)

    def _adopt(self, workspace: Workspace) -> None:
        workspace.hide()
        workspace.outdated.connect(self.schedule)
        self._column.addWidget(workspace, 1)
        if self._shown:
            workspace.resize(self._shown.size())

    def _retire(self) -> None:
        """The workspace stays in sight until the next is ready, but takes no more input."""
        if (shown := self._shown) and self.is_set:
            shown.setAttribute(_NO_MOUSE)
            if shown.isAncestorOf(self.window().focusWidget() or shown):
                self.setFocus()
            self.end_drags()

    def _show(self, workspace: Workspace) -> None:
        self._retire()
        self._wings.stop_work(spared=workspace)
        if self._shown:
            self._shown.hide()
        self._shown = workspace
        workspace.setAttribute(_NO_MOUSE, False)
        workspace.show()
        if self.hasFocus() and (before := workspace.focusWidget()) and before.isVisible():
            before.setFocus()
