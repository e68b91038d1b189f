"""Joins the LMMSE workspace's three panels to its results."""

from ...model.language import tr
from ...model.scene import Scene
from ..editor import MatrixEditor
from ..workspace import Services, Workspace


class LmmseWorkspace(Workspace):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.inputs.addWidget(MatrixEditor(self, "lmmse.A", "A", tr("channel")))

    def default_hint(self, scene: Scene) -> str:
        return ""

    def draw(self, scene: Scene) -> None:
        pass
