"""Joins the definiteness workspace's three panels to its results."""

from ...model.language import tr
from ...model.scene import Scene
from ..editor import MatrixEditor
from ..table import DenseSource, HeatTable
from ..workspace import Services, Workspace


class DefinitenessWorkspace(Workspace):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.inputs.addWidget(MatrixEditor(self, "definiteness.matrix", "C", tr("covariance"), "covariance"))
        self._table = HeatTable(tr("The matrix as a heatmap"))
        self.pictures.addWidget(self._table, 1)

    def default_hint(self, scene: Scene) -> str:
        return tr("Edit an entry, and watch the verdict.")

    def draw(self, scene: Scene) -> None:
        matrix = scene.definiteness.matrix
        self._table.set_source(DenseSource(matrix.values, matrix.labels))
