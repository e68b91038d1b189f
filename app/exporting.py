"""A scene's whole figure, with no window."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtWidgets import QWidget

from ..model.errors import InputError
from ..model.language import tr
from ..model.scene import Scene
from ..model.scene.problem import problem_of
from ..views import style, theme
from ..views.background import Background
from ..views.composition import Composition
from ..views.header import TITLES
from ..views.stage import Stage
from ..views.workspace import Services
from .document import Document
from .matrix_dialogs import MatrixDialogs

_WINDOW = QSize(1440, 780)


@contextmanager
def whole_figure(scene: Scene, size: tuple[int, int] | None = None) -> Iterator[Composition]:
    """The figure that a window would show for `scene`, laid out and fitted for `size`. Needs a QApplication.

    with whole_figure(scene, (640, 420)) as figure:
        figure.paint(painter, QSizeF(640, 420), 3, Theme())
    """
    host = QWidget()
    host.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    background, document = Background(host), Document(scene, host)

    def composed() -> Composition:
        stage.settle()
        if not (figures := stage.workspace.figures(stage.workspace.picture_area)):
            raise InputError(problem or tr("There is no picture to export."))
        return Composition(tr(TITLES[scene.workspace]), figures, problem)

    try:
        with theme.using(theme.Theme()):
            problem = problem_of(scene)
            host.setStyleSheet(style.style_sheet(theme.current()))
            stage = Stage(Services(document, background, MatrixDialogs(host, document, background)))
            document.changed.connect(stage.schedule)
            stage.setParent(host)
            stage.resize(_WINDOW)
            stage.draw()
            host.show()
            natural = composed().size
            if size:
                wanted = stage.size() + QSize(*size) - QSize(*natural)
                stage.resize(wanted.expandedTo(stage.minimumSizeHint()))
                stage.settle()
            stage.fit()
            figure = composed()
        yield figure
    finally:
        background.cancel()
        host.hide()
        host.deleteLater()
        QCoreApplication.sendPostedEvents(host, QEvent.Type.DeferredDelete)
