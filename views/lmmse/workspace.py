"""Joins the LMMSE workspace's inputs to the panel that is open."""

from functools import cache
from importlib import import_module

from ...model.errors import InputError
from ...model.language import tr
from ...model.scene import Scene
from ...model.scene.examples import EXAMPLES
from ...model.scene.lmmse_results import Receiver, receiver_of
from .. import theme
from ..background import Job
from ..controls import Segments
from ..parts import Row
from ..workspace import Services, Workspace
from .inputs import Inputs
from .panel import Panel

_INSTANT_SIZE = 12


@cache
def _first_panel(example: str) -> str:
    return str(EXAMPLES[example].build().get("panel"))


class LmmseWorkspace(Workspace):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._solving: Job[Receiver] = self.job(tr("Solving"))
        self._inputs = Inputs(self)
        self._panels: dict[str, Panel] = {}
        self._open: Panel | None = None
        titles = {"estimate": tr("Estimate"), "error": tr("Error against SNR"), "symbols": tr("QAM symbols")}
        if theme.current().presenting:  # large type leaves less room
            titles |= {"error": tr("Error"), "symbols": tr("QAM")}
        self._bar = Row(Segments(self, "lmmse.panel", tr("What the pictures show"), titles, view=True), None)
        self._bar.box.setContentsMargins(12, 8, 12, 0)
        self.pictures.insertWidget(0, self._bar)

    def default_hint(self, scene: Scene) -> str:
        match scene.lmmse.panel:
            case "estimate":
                return tr("Drag y and watch the estimate follow. You can also drag r and the rims.")
            case "error":
                return tr(
                    "Lines are theory, and points are simulation. Drag the upright line to set the SNR."
                )
        return tr("Symbols are sent as x, and equalised in three ways. Set the SNR at the top left.")

    def present(self, scene: Scene, hint: str = "") -> None:
        """An example's hint speaks of the panel that it opens on, and of no other."""
        super().present(scene, hint if hint and _first_panel(scene.example) == scene.lmmse.panel else "")

    def draw(self, scene: Scene) -> None:
        part = scene.lmmse
        self._inputs.draw(part)
        panel = self._opened(part.panel)
        panel.arrange(scene)
        try:
            receiver = self._solving.result(
                (part.prior_cov, part.A, part.noise_cov, part.field),
                lambda _: receiver_of(part),
                inline=max(part.A.shape) <= _INSTANT_SIZE,
                gesture=self.edits.gesture,
            )
            if receiver:
                panel.draw(scene, receiver)
            else:
                panel.wait(self._solving.status)
        except InputError as error:
            panel.set_stale(tr("No result for these inputs."), str(error))
        panel.drop_ghosts(scene)

    def _opened(self, name: str) -> Panel:
        """The panel from the module of that name, which is loaded and built on first use."""
        if self._open and self._open is not self._panels.get(name):
            self._open.show(False)
        if name not in self._panels:
            module = import_module(f".{name}", __package__)
            panel = self._panels[name] = getattr(module, f"{name.title()}Panel")(self)
            self._bar.box.addWidget(panel.tools)
            self.pictures.addWidget(panel.pictures, 1)
            self.results.addWidget(panel.results)
        self._open = self._panels[name]
        self._open.show(True)
        return self._open
