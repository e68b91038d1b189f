"""Exporting and copying figures from the window. The export code is imported when first used."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QMenu, QWidget

from ..model.language import tr
from ..model.progress import Progress
from ..views.figure import Figure
from ..views.parts import named
from .atomic import write_atomically
from .dialogs import complain, file_to_save
from .keeper import Keeper
from .preferences import preferences
from .saving import save_in_background

if TYPE_CHECKING:
    from ..views.composition import Composition
    from ..views.rendering import Options
    from .window import MainWindow


class FigureCommands:
    """A `figure` of None stands for the workspace's whole figure."""

    def __init__(self, window: "MainWindow", keeper: Keeper) -> None:
        self._window, self._keeper = window, keeper

    def holding(self, widget: QWidget | None) -> Figure | None:
        """The plot or table that `widget` is, or is a part of."""
        figures = self._window.stage.workspace.figures()
        return next(
            (each for each in figures if widget and (each is widget or each.isAncestorOf(widget))), None
        )

    def offer_menu(self, event: QContextMenuEvent) -> bool:
        window = self._window
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        figure = self.holding(window.childAt(event.pos()) if by_mouse else window.focusWidget())
        if figure is None:
            return False
        menu = named(QMenu(window), "figure_menu")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy this picture"), partial(self.copy, figure))
        menu.addAction(tr("Export this picture…"), partial(self.export, figure))
        menu.addSeparator()
        menu.addAction(tr("Copy the whole figure"), partial(self.copy, None))
        menu.addAction(tr("Export the whole figure…"), partial(self.export, None))
        menu.addSeparator()
        menu.addAction(tr("Fit to view"), figure.fit)
        menu.popup(event.globalPos())
        return True

    def copy(self, figure: Figure | None = None) -> None:
        from ..views.rendering import Options

        if choices := self._choices():
            picture = choices.get(figure) or next(iter(choices.values()))
            self._copy(picture, Options(*picture.size, dpi=192))

    def export(self, figure: Figure | None = None) -> None:
        from ..views.export_dialog import ExportDialog

        if not (choices := self._choices()):
            return
        settings = preferences()
        dialog = ExportDialog(
            self._window,
            list(choices.values()),
            choices.get(figure),
            str(settings.value("export_suffix", "")),
        )
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted:
            settings.setValue("export_suffix", dialog.suffix)
            if dialog.to_clipboard:
                self._copy(dialog.picture, dialog.options)
            else:
                self._save(dialog.picture, dialog.options, dialog.suffix)

    def _choices(self) -> "dict[Figure | None, Composition]":
        """What can be exported now. If nothing can, the user is told why."""
        from ..model.scene.problem import problem_of
        from ..views.composition import Composition

        window = self._window
        window.finish_typing()
        window.stage.draw()
        workspace = window.stage.workspace
        if window.background.is_drawing:
            window.document.notify(tr("The picture is not finished yet. Export it when it is."), problem=True)
            return {}
        problem = problem_of(window.document.scene)
        choices: dict[Figure | None, Composition] = {}
        if main := workspace.figures(workspace.picture_area):
            choices[None] = Composition(tr("The whole figure"), main, problem)
        choices |= {each: Composition(each.accessibleName(), [each], problem) for each in workspace.figures()}
        if not choices:
            window.document.notify(tr("There is no picture to export."), problem=True)
        return choices

    def _copy(self, picture: "Composition", options: "Options") -> None:
        from ..views.rendering import PAINTER, as_image

        def deliver(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            width, height = options.pixels
            self._window.document.notify(tr("Copied {width}×{height} pixels.", width=width, height=height))

        self._window.background.copying.once(
            lambda progress: PAINTER.submit(as_image, picture, options, progress).result(),
            deliver,
            failed=partial(complain, self._window),
        )

    def _save(self, picture: "Composition", options: "Options", suffix: str) -> None:
        from ..views.rendering import FORMATS, PAINTER, encoded

        window = self._window
        stem = self._keeper.path.stem if self._keeper.path else window.document.scene.workspace
        kinds = {each: tr(FORMATS[each]) for each in (suffix, *FORMATS)}
        if not (path := file_to_save(window, tr("Export figure"), stem, kinds)):
            return

        def write(progress: Progress) -> None:
            write_atomically(path, encoded(picture, options, path.suffix.lower(), progress), progress)

        save_in_background(window, window.document, window.background, path, write, PAINTER)
