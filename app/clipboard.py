"""Copy and Paste in the Edit menu, which act on whatever has the focus."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QTextEdit, QWidget

from ..model.language import tr, tr_later
from ..model.matrix_text import ParsedMatrix, parse_matrix
from ..views.background import Job
from ..views.clipboard import local_files, text_in, unpacked
from ..views.editor import MatrixEditor
from ..views.editor.grid import Grid
from .figure_commands import FigureCommands
from .keeper import Keeper

if TYPE_CHECKING:
    from .window import MainWindow


class Clipboard:
    def __init__(self, window: "MainWindow", keeper: Keeper, figures: FigureCommands) -> None:
        self._window, self._keeper, self._figures = window, keeper, figures
        menu = window.menus.edit
        add = partial(window.menus.add, menu)
        menu.addSeparator()
        add("copy", tr_later("&Copy"), self.copy, QKeySequence.StandardKey.Copy)
        add("paste", tr_later("&Paste"), self.paste, QKeySequence.StandardKey.Paste)
        menu.addSeparator()
        add("copy_figure", tr_later("Copy the whole &figure"), figures.copy, "Ctrl+Shift+C")
        add("copy_python", tr_later("Copy as P&ython"), self.copy_as_python)

    def copy(self) -> None:
        focused = self._focused()
        if isinstance(focused, QLineEdit | QTextEdit):
            focused.copy()
        elif isinstance(focused, Grid):
            focused.copy_asked.emit()
        else:
            self._figures.copy(self._figures.holding(focused))

    def paste(self) -> None:
        focused = self._focused()
        if isinstance(focused, QLineEdit):
            focused.paste()
        elif isinstance(focused, Grid) and isinstance(focused.parent(), MatrixEditor):
            focused.paste_asked.emit()
        else:
            self.take(QGuiApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Open a file, or examine a matrix, that was given to the window and to no editor in it."""
        if data and (files := local_files(data)):
            self._keeper.open(files[0])
        else:
            text = text_in(data)
            Job[ParsedMatrix](self._window.background, tr("Reading the matrix")).once(
                lambda progress: parse_matrix(unpacked(text), progress=progress),
                lambda parsed: self._keeper.examine(parsed, "C"),
            )

    def copy_as_python(self) -> None:
        from ..model.scene.script import python_script

        window = self._window
        window.finish_typing()
        scene = window.document.committed

        def deliver(script: str) -> None:
            QGuiApplication.clipboard().setText(script)
            window.document.notify(tr("Copied a Python script that reproduces this workspace."))

        window.background.copying.once(lambda _: python_script(scene), deliver)

    def _focused(self) -> QWidget | None:
        focused = self._window.focusWidget()
        return focused.findChild(QLineEdit) if isinstance(focused, QAbstractSpinBox) else focused
