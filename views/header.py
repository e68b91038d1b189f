"""The strip under the menus: the workspaces, and the field."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QTabBar

from ..model.language import tr, tr_later
from ..model.scene import WORKSPACES, Scene, WorkspaceName, setting
from .controls.choices import SegmentedButtons
from .edits import Edits
from .parts import named

TITLES: dict[WorkspaceName, str] = {
    "fusion": tr_later("Fusion"),
    "lmmse": tr_later("LMMSE"),
    "matrix_normal": tr_later("Matrix normal"),
    "definiteness": tr_later("Definiteness"),
}


class Header(QFrame):
    def __init__(self, edits: Edits) -> None:
        super().__init__()
        self.setObjectName("header")
        self._edits = edits
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "workspaces", tr("Workspace"))
        self.tabs.setUsesScrollButtons(False)
        for name in WORKSPACES:
            self.tabs.addTab(tr(TITLES[name]))
        self.field = SegmentedButtons({"real": tr("Real"), "complex": tr("Complex")})
        self.field.setObjectName("field")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 0, 12, 1)
        layout.addWidget(self.tabs)
        layout.addStretch()
        layout.addWidget(self.field)
        self.tabs.currentChanged.connect(self._tab_chosen)
        self.field.chosen.connect(self._field_chosen)

    def draw(self, scene: Scene) -> None:
        self.tabs.setCurrentIndex(WORKSPACES.index(scene.workspace))
        self.field.select(scene.part.field)

    def _tab_chosen(self, index: int) -> None:
        if WORKSPACES[index] != self._edits.scene.workspace:
            self._edits.navigate(setting("workspace", WORKSPACES[index]))

    def _field_chosen(self, field: str) -> None:
        if field != (scene := self._edits.scene).part.field:
            self._edits.commit(tr("Change the field"), setting(f"{scene.workspace}.field", field))
