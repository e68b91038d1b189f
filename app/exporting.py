"""A scene's whole figure, with no window."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtWidgets import QWidget

from ..model.errors import InputError
from ..model.language import tr
from ..model.scene import Scene
from ..model.scene.problem import problem_of
from ..views import theme
from ..views.background import Background
from ..views.composition import Composition
from ..views.header import TITLES
from ..views.stage import Stage
from ..views.workspace import Services
from .document import Document
from .matrix_dialogs import MatrixDialogs

_WINDOW = QSize(1440, 780)


@contextmanager
def offscreen_stage(scene: Scene) -> Iterator[Stage]:
    """The workspace that a window would show for `scene`, in the light theme. Needs a QApplication."""
    host = QWidget()
    host.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    background, document = Background(host), Document(scene, host)
    try:
        with theme.using(theme.Theme()):
            stage = Stage(Services(document, background, MatrixDialogs(host, document, background)))
            document.changed.connect(stage.schedule)
            stage.setParent(host)
            stage.resize(_WINDOW)
            stage.draw()
            host.show()
            stage.settle()
            yield stage
    finally:
        background.cancel()
        host.hide()
        host.deleteLater()
        QCoreApplication.sendPostedEvents(host, QEvent.Type.DeferredDelete)


def whole_figure(
    scene: Scene, size: tuple[int, int] | None = None, names: Sequence[str] = (), *, selection: bool = False
) -> Composition:
    """The figure that a window would show for `scene`, laid out and fitted for `size`.

    With `names`, it holds only the plots and tables that have those object names.
    """
    problem = problem_of(scene)

    def composed(stage: Stage) -> Composition:
        workspace = stage.workspace
        figures = [each for each in workspace.figures() if each.objectName() in names]
        if not (figures := figures or workspace.figures(workspace.picture_area)):
            raise InputError(problem or tr("There is no picture to export."))
        return Composition(tr(TITLES[scene.workspace]), figures, problem, selection=selection)

    with offscreen_stage(scene) as stage:
        natural = composed(stage).size
        if size and not names:  # a smaller workspace might leave a named figure out
            wanted = stage.size() + QSize(*size) - QSize(*natural)
            stage.resize(wanted.expandedTo(stage.minimumSizeHint()))
            stage.settle()
        stage.fit()
        stage.settle()
        return composed(stage)
