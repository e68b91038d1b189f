"""What every unfolded panel is."""

from PySide6.QtWidgets import QWidget

from ...model.scene import Scene
from ...model.scene.matrix_normal_results import MatrixNormalResults
from ..parts import Column
from ..workspace import Workspace
from .centre import Centre


class Panel(Column):
    """Built when it is first unfolded. Its `companions`, in the middle, are shown and hidden with it."""

    companions: tuple[QWidget, ...] = ()

    def __init__(self, owner: Workspace, centre: Centre) -> None:
        super().__init__()
        self.owner, self.centre = owner, centre
        self.box.setContentsMargins(0, 0, 0, 8)
        self.build()

    def add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.box.addWidget(widget)

    def build(self) -> None:
        raise NotImplementedError

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        """`problem` says why there are no `results`."""
        raise NotImplementedError
