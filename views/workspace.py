"""What the four workspaces share: inputs left, pictures in the middle, results right."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QVBoxLayout, QWidget

from ..model.language import tr
from ..model.plane import Plane
from ..model.scene import Scene
from . import theme
from .background import Background, Job
from .edits import Edits, MatrixFiles
from .figure import Figure
from .ink import Ink
from .parts import Text, named
from .plot import Cloud, Draws, Mark

_INSTANT_DRAWS = 150_000


@dataclass(frozen=True)
class Services:
    edits: Edits
    background: Background
    files: MatrixFiles
    loaded: dict[str, Any] = field(default_factory=dict)  # what is in no scene, but must outlive the widgets


class Bound(Protocol):
    """A widget that shows one value of the scene."""

    def draw(self, scene: Scene) -> None: ...

    def isVisibleTo(self, ancestor: QWidget, /) -> bool: ...


class Workspace(QSplitter):
    """A subclass fills the layouts `inputs`, `pictures` and `results`, and implements `draw`.

    Drawing never makes an edit. Controls made with this workspace as their owner draw themselves.
    """

    outdated = Signal()  # asks for another `draw` of the same scene

    def __init__(self, services: Services) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.services, self.edits = services, services.edits
        self._bound: list[Bound] = []
        self._draws: dict[int, Job[Draws]] = {}
        self._jobs: list[Job[Any]] = []
        self.hint = Text(ink="muted", wrap=True, name="hint")
        self.hint.setContentsMargins(12, 8, 12, 0)
        self.picture_area = named(QFrame(), "pictures")
        self.pictures = QVBoxLayout(self.picture_area)
        self.pictures.setContentsMargins(0, 0, 0, 0)
        self.pictures.setSpacing(0)
        self.pictures.addWidget(self.hint)
        self.inputs = self._add_side("inputs")
        self.addWidget(self.picture_area)
        self.results = self._add_side("results")
        self.setHandleWidth(1)
        self.setCollapsible(1, False)
        self.setStretchFactor(1, 1)
        self._divided_by_user = False
        self.splitterMoved.connect(self._keep_division)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._divided_by_user:
            side = max(270 if theme.current().presenting else 296, min(self.width() // 5, 440))
            self.setSizes([side, self.width() - 2 * side - 2, side])

    def _keep_division(self) -> None:
        self._divided_by_user = True

    def draw(self, scene: Scene) -> None:
        """Show `scene`. This runs on every frame of a drag, so it must be quick."""
        raise NotImplementedError

    def default_hint(self, scene: Scene) -> str:
        """One line on what to try, shown unless an example brought its own."""
        raise NotImplementedError

    def present(self, scene: Scene, hint: str = "") -> None:
        self.hint.setText(hint or self.default_hint(scene))
        self.draw(scene)
        for widget in self._bound:
            if widget.isVisibleTo(self):
                widget.draw(scene)
        self.stop_work()

    def bind(self, widget: Bound) -> None:
        self._bound.append(widget)

    def job(self, label: str) -> Job[Any]:
        """A place for work that may be slow. `label` is shown beside its progress."""
        self._jobs.append(Job(self.services.background, label))
        return self._jobs[-1]

    def stop_work(self) -> None:
        """Drop the unfinished work that no `draw` has just asked for. A later one starts it again."""
        for job in self._jobs:
            job.drop_if_unwanted()

    def draws(self, scene: Scene, stream: int) -> Draws | None:
        """The scene's standard normal pairs for one cloud, or None while a great many are being drawn."""
        if stream not in self._draws:
            self._draws[stream] = self.job(tr("Drawing samples"))
        return self._draws[stream].result(
            (scene.samples, scene.seed),
            lambda _: Draws.standard(scene.samples, scene.seed, stream),
            inline=scene.samples <= _INSTANT_DRAWS,
        )

    def clouds(self, scene: Scene, *planes: tuple[Plane, Ink, int]) -> list[Mark]:
        """A cloud for each (plane, ink, stream of draws), the widest lowest."""
        widest_first = sorted(planes, key=lambda item: -abs(item[0].root).max())
        return [
            Cloud(ink, draws, plane.mean, plane.root)
            for plane, ink, stream in widest_first
            if (draws := self.draws(scene, stream))
        ]

    def figures(self, within: QWidget | None = None) -> list[Figure]:
        """The plots and tables now on show."""
        widgets = (within or self).findChildren(QWidget)
        return [widget for widget in widgets if isinstance(widget, Figure) and widget.isVisibleTo(self)]

    def _add_side(self, name: str) -> QVBoxLayout:
        side = _Side(name)
        self.addWidget(side)
        return side.column


class _Side(QScrollArea):
    """A column that scrolls up and down only."""

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        named(self, name).setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.column = QVBoxLayout()
        self.column.setSpacing(14)
        body = QWidget()
        outer = QVBoxLayout(body)
        outer.setContentsMargins(14, 12, 14, 12)
        outer.addLayout(self.column)
        outer.addStretch()
        self.setWidget(body)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show)
            and isinstance(watched, QWidget)
            and watched is self.widget()
        ):
            # Wide enough for the contents, since nothing scrolls sideways.
            self.setMinimumWidth(watched.minimumSizeHint().width() + 10)
        return super().eventFilter(watched, event)
