"""Joins the matrix normal workspace's panels."""

from ...model.language import tr
from ...model.scene import Scene
from ..editor import MatrixEditor
from ..table import HeatTable, KroneckerSource
from ..workspace import Services, Workspace


class MatrixNormalWorkspace(Workspace):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.inputs.addWidget(MatrixEditor(self, "matrix_normal.M", "M", tr("mean")))
        self.inputs.addWidget(MatrixEditor(self, "matrix_normal.U", "U", tr("row factor"), "covariance"))
        self.inputs.addWidget(MatrixEditor(self, "matrix_normal.V", "V", tr("column factor"), "covariance"))
        self._table = HeatTable(tr("Covariance table"))
        self._table.set_display("both")
        self.pictures.addWidget(self._table, 1)

    def default_hint(self, scene: Scene) -> str:
        return tr("Point at a cell to see which entries of U and V make it.")

    def draw(self, scene: Scene) -> None:
        self._table.set_source(KroneckerSource(scene.matrix_normal.U.values, scene.matrix_normal.V.values))
