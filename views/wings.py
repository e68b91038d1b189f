"""Where a stage's workspaces are made ready. That takes too long for one frame, so it goes in short steps."""

import importlib
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ..model.scene import Scene, WorkspaceName
from . import style
from .workspace import Services, Workspace

_Rehearsal = Callable[[Workspace, Scene], object]


def _module(name: WorkspaceName) -> str:
    return f"{__package__}.{name}"


def _draw(workspace: Workspace, scene: Scene) -> None:
    with workspace.services.background.frame():
        workspace.present(scene)


def _lay_out(workspace: Workspace, _: Scene) -> None:
    workspace.ensurePolished()
    workspace.minimumSizeHint()


def _paint(workspace: Workspace, _: Scene) -> None:
    workspace.grab()


class Wings:
    """`adopt` is given each new workspace, and must keep it hidden."""

    def __init__(self, services: Services, adopt: Callable[[Workspace], None]) -> None:
        self._services, self._adopt = services, adopt
        self.built: dict[WorkspaceName, Workspace] = {}
        self._rehearsals: dict[WorkspaceName, list[_Rehearsal]] = {}
        self._discarded: list[QWidget] = []

    def workspace(self, name: WorkspaceName) -> Workspace:
        if name not in self.built:
            self.built[name] = importlib.import_module(_module(name)).build(self._services)
            self._rehearsals[name] = [_draw, _lay_out, _paint]
            self._adopt(self.built[name])
        return self.built[name]

    def prepare(self, name: WorkspaceName, scene: Scene | None) -> bool:
        """Take one step towards having a workspace ready, and say whether there was one to take.

        The first drawing, layout and painting are each several times slower than later ones, so they are
        tried out on `scene`, if there is one.
        """
        if _module(name) not in sys.modules:
            importlib.import_module(_module(name))
        elif name not in self.built:
            self.workspace(name)
        elif not style.is_dressed(self.built[name]):
            style.dress(self.built[name])
        elif scene and self._rehearsals[name]:
            self._rehearsals[name].pop(0)(self.built[name], scene)
        else:
            return False
        return True

    def bring_on(self, name: WorkspaceName) -> Workspace:
        """The workspace, with whatever steps were left taken or skipped."""
        workspace = self.workspace(name)
        self._rehearsals[name].clear()
        style.dress(workspace)
        return workspace

    def stop_work(self, *, spared: Workspace | None = None) -> None:
        for workspace in self.built.values():
            if workspace is not spared:
                workspace.stop_work()

    def discard(self, *others: QWidget) -> None:
        """Forget every workspace. `tidy` deletes them, and the `others`."""
        self.stop_work()
        while self.tidy():  # there has been no lull since the last time
            pass
        self._discarded += [*others, *self.built.values()]
        self.built = {}

    def tidy(self) -> bool:
        """Delete one discarded widget, and say whether there was one.

        Not while a slow command, such as a paste, may still report to the widget that began it.
        """
        hidden = [widget for widget in self._discarded if widget.isHidden()]
        if not hidden or any(job.deliver for job in self._services.background.running):
            return False
        self._discarded.remove(widget := hidden[0])
        # PySide ties a child's wrapper to whichever widget last found it, so now they go with this one.
        widget.findChildren(QObject)
        widget.deleteLater()
        style.forget_rules(widget)
        return True
