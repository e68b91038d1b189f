"""The panels on the right, of which one at a time is unfolded."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QScrollArea

from ...model.language import tr, tr_later
from ...model.scene import Scene
from ...model.scene.matrix_normal import PanelName
from ...model.scene.matrix_normal_results import MatrixNormalResults
from ..buttons import Fold
from ..parts import Column, show_if
from ..workspace import Workspace
from .centre import Centre
from .common import PART, view
from .panel import Panel

# Each panel is in the module of its name, which is loaded when it is first unfolded.
_TITLES: dict[PanelName, str] = {
    "samples": tr_later("Samples of the pair"),
    "lines": tr_later("One row or column"),
    "construction": tr_later("How X is made"),
    "density": tr_later("Density"),
    "separability": tr_later("Is it separable?"),
    "fit": tr_later("Fit to samples"),
    "joint": tr_later("Jointly normal?"),
}


class Folds(Column):
    def __init__(self, owner: Workspace, centre: Centre) -> None:
        super().__init__()
        self._owner, self._centre = owner, centre
        self._folds: dict[PanelName, Fold] = {}
        self._panels: dict[PanelName, Panel] = {}
        self._open: PanelName = "none"
        self.box.setSpacing(0)
        for name, title in _TITLES.items():
            fold = self._folds[name] = Fold(tr(title), name=f"{PART}.panel.{name}")
            fold.button.clicked.disconnect()  # the scene says what is open
            fold.button.clicked.connect(partial(self._toggled, name))
            self.box.addWidget(fold)
        owner.results.addWidget(self)

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        name = scene.matrix_normal.panel
        if name != self._open:
            self._unfold(name)
        if name != "none":
            self._panels[name].draw(scene, results, problem)

    def _toggled(self, name: PanelName, _checked: bool = False) -> None:
        view(self._owner, panel="none" if name == self._open else name)

    def _unfold(self, name: PanelName) -> None:
        if name != "none" and name not in self._panels:
            module = import_module(f".{name}", __package__)
            self._panels[name] = getattr(module, f"{name.title()}Panel")(self._owner, self._centre)
            self._folds[name].body.box.addWidget(self._panels[name])
            self._panels[name].show()
        for each, panel in self._panels.items():
            self._folds[each].set_open(each == name)
            for companion in panel.companions:
                show_if(companion, each == name)
        self._open = name
        QTimer.singleShot(30, self, self._scroll_to_open)  # once it is laid out

    def _scroll_to_open(self) -> None:
        """Back to the top, so that the draw is whole; unless most of the open panel would then be unseen."""
        side = self._owner.findChild(QScrollArea, "results")
        if side and (body := side.widget()) and (fold := self._folds.get(self._open)):
            top = fold.mapTo(body, QPoint()).y()
            is_seen = self._open == "samples" or top + fold.height() / 2 < side.viewport().height()
            side.verticalScrollBar().setValue(0 if is_seen else top)
