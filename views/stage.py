"""The header and the visible workspace: everything that shows a scene."""

import importlib

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QStackedLayout, QVBoxLayout, QWidget

from ..model.language import tr
from ..model.scene import WorkspaceName
from ..model.scene.examples import EXAMPLES
from .controls import Slider
from .formula import Formula, wait_for_typesetter
from .header import Header
from .plot import Plot
from .tab_order import follow_layout
from .workspace import Services, Workspace


class Stage(QWidget):
    """Builds each workspace on first use, and draws the visible one at most once a frame."""

    drawn = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._built: dict[WorkspaceName, Workspace] = {}
        self._discarded: list[QWidget] = []
        self._frame = QTimer(self, singleShot=True)
        self._frame.timeout.connect(self.draw)
        self.header = Header(services.edits)
        self._stack = QStackedLayout()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.header)
        self._column.addLayout(self._stack, 1)
        services.background.finished.connect(self.schedule)

    @property
    def workspace(self) -> Workspace:
        name = self._services.edits.scene.workspace
        if name not in self._built:
            module = importlib.import_module(f".{name}", __package__)
            workspace = self._built[name] = module.build(self._services)
            workspace.outdated.connect(self.schedule)
            self._stack.addWidget(workspace)
        return self._built[name]

    def focusNextPrevChild(self, forward: bool) -> bool:
        follow_layout(self)
        return super().focusNextPrevChild(forward)

    def schedule(self) -> None:
        if not self._frame.isActive():
            self._frame.start()

    def catch_up(self) -> None:
        if self._frame.isActive():
            self.draw()

    def end_drags(self) -> None:
        """A drag means nothing once the scene that it began on has been changed by something else."""
        held: list[Slider | Plot] = [*self.findChildren(Slider), *self.findChildren(Plot)]
        for widget in held:
            widget.abandon()

    def draw(self) -> None:
        with self._services.background.frame():
            self._draw()

    def _draw(self) -> None:
        self._frame.stop()
        scene, workspace, shown = self._services.edits.scene, self.workspace, self._stack.currentWidget()
        if shown is not workspace:
            if isinstance(shown, Workspace):
                shown.stop_work()
            self._stack.setCurrentWidget(workspace)
        example = EXAMPLES.get(scene.example)
        self.header.draw(scene)
        workspace.present(scene, tr(example.hint) if example and example.workspace == scene.workspace else "")
        self._delete_discarded()
        self.drawn.emit()

    def fit(self) -> None:
        """Fit every picture of the visible workspace to what it now shows."""
        self.draw()
        for figure in self.workspace.figures():
            figure.fit()  # type: ignore[attr-defined]

    def discard(self) -> None:
        """Have every widget made anew, for another language or size of type."""
        self.stop_work()
        old: list[QWidget] = [self.header, *self._built.values()]
        self.header, self._built = Header(self._services.edits), {}
        self._column.replaceWidget(old[0], self.header)
        for widget in old:
            self._stack.removeWidget(widget)
            widget.hide()
            widget.setParent(None)  # so that nothing finds it, or restyles it, before it goes
        self._discarded += old

    def _delete_discarded(self) -> None:
        """Not while a slow command, such as a paste, may still report to the widget that began it."""
        while self._discarded and not any(job.deliver for job in self._services.background.running):
            widget = self._discarded.pop()
            # PySide ties a child's wrapper to whichever widget last found it, so now they go with this one.
            widget.findChildren(QObject)
            widget.deleteLater()

    def stop_work(self) -> None:
        for workspace in self._built.values():
            workspace.stop_work()

    def settle(self) -> None:
        """Block until the scene is drawn and laid out in full, as an export needs."""
        background = self._services.background
        while True:
            self.draw()
            for _ in range(3):  # a layout's change reaches its parent's in the next round
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            if not (background.running or self._frame.isActive()):
                break
            background.wait()
        wait_for_typesetter()  # a lesson's formulas stand outside the stage
        for formula in self.workspace.findChildren(Formula):
            if formula.isVisibleTo(self):
                formula.finish()
