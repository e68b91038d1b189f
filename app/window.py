"""The main window: it joins the document to the stage, and gives each feature its menu."""

import importlib
import sys
import threading
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QByteArray, QChildEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QIcon, QKeySequence
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QMainWindow, QVBoxLayout, QWidget

from ..model.language import tr, tr_later
from ..model.scene import WORKSPACES, Scene, setting
from ..model.scene.example import Example
from ..model.scene.examples import EXAMPLES
from ..views import style
from ..views.background import Background
from ..views.buttons import finish_typing
from ..views.header import TITLES
from ..views.stage import Stage
from ..views.status import StatusBar
from ..views.workspace import Services
from . import translation
from .appearance import appearance
from .document import Document
from .file_menu import FileMenu
from .help_menu import add_help_menu
from .matrix_dialogs import MatrixDialogs
from .menus import Menus
from .preferences import preferences
from .teaching import Teaching

_Key = QKeySequence.StandardKey
_SIZE = QSize(1280, 720)
_FRAME = QSize(16, 48)  # room for the title bar and borders, whose true size is unknown until they show
_open_windows: set["MainWindow"] = set()  # so that a window outlives the variable that held it


class MainWindow(QMainWindow):
    reworded = Signal()  # the language or the size of type changed

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)  # Python cannot collect what Qt's slots hold
        self._appearance = appearance()
        self.setWindowIcon(QIcon(style.ICON))
        self.document = Document(scene, self)
        self.background = Background(self)
        self.matrix_dialogs = MatrixDialogs(self, self.document, self.background)
        self.stage = Stage(Services(self.document, self.background, self.matrix_dialogs))
        self.status = StatusBar(self.background)
        self.setStatusBar(self.status)
        self.setCentralWidget(centre := QWidget())
        self.column = QVBoxLayout(centre)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.stage, 1)

        self.menus = Menus(self)
        self._add_edit_menu()
        self.files = FileMenu(self)
        self._add_view_menu()
        self._add_examples_menu()
        self.teaching = Teaching(self)
        add_help_menu(self, self.menus)

        self.document.changed.connect(self.stage.schedule)
        self.document.awaited.connect(self.stage.catch_up)
        self.document.steps.indexChanged.connect(self.stage.end_drags)
        self.document.replaced.connect(self.background.drop_commands)
        self.document.replaced.connect(self.stage.start_afresh)
        self.document.steps.indexChanged.connect(self._clear_notice)
        self.document.noticed.connect(self.status.tell)
        self.background.failed.connect(partial(self.status.tell, problem=True))
        self._appearance.recoloured.connect(self._recolour)
        self._appearance.reshaped.connect(self._reshape)
        self._dress()
        self._restore_geometry()
        self.stage.draw()
        self.stage.setFocus()
        _open_windows.add(self)
        QTimer.singleShot(50, self, _favour_interaction)  # once the first frame is up

    def open_example(self, example: Example) -> None:
        self.leave_lesson()
        self.document.commit(tr("Open {example}", example=tr(example.title)), example.apply)
        self.stage.fit()
        if path := self.files.keeper.path:  # or the next Save would put the example over the user's work
            self.files.keeper.belong_to(None)
            self.document.notify(
                tr("This is now an untitled scene. {file} stays as it was saved.", file=path.name)
            )

    def leave_lesson(self) -> None:
        """Whatever was begun on the lesson's scene ends first, so that it cannot land in the user's own."""
        self.finish_typing()
        if self.document.is_borrowed:
            self.stage.end_drags()
            self.document.come_back()

    def finish_typing(self) -> None:
        if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
            finish_typing()

    def _add_edit_menu(self) -> None:
        steps, menus = self.document.steps, self.menus
        self._undo = menus.add(
            menus.edit, "undo", tr_later("&Undo"), partial(self._retrace, steps.undo), _Key.Undo
        )
        self._redo = menus.add(
            menus.edit,
            "redo",
            tr_later("&Redo"),
            partial(self._retrace, steps.redo),
            _Key.Redo,
            "Ctrl+Y",
            "Ctrl+Shift+Z",
        )
        steps.indexChanged.connect(self._name_steps)
        self._name_steps()

    def _retrace(self, step: Callable[[], None]) -> None:
        step()
        self.stage.catch_up()  # or the next key could reach a control that this scene no longer has

    def _clear_notice(self) -> None:
        self.status.tell("")

    def _name_steps(self) -> None:
        steps = self.document.steps
        self._undo.setEnabled(steps.canUndo())
        self._redo.setEnabled(steps.canRedo())
        self._undo.setText(tr("&Undo: {step}", step=steps.undoText()) if steps.canUndo() else tr("&Undo"))
        self._redo.setText(tr("&Redo: {step}", step=steps.redoText()) if steps.canRedo() else tr("&Redo"))

    def _add_view_menu(self) -> None:
        menus, view = self.menus, self.menus.view
        for number, name in enumerate(WORKSPACES, 1):
            menus.add(
                view, f"workspace.{name}", TITLES[name], partial(self._switch_to, name), f"Ctrl+{number}"
            )
        view.addSeparator()
        menus.add(view, "zoom_in", tr_later("Zoom &in"), partial(self._zoom, 1.4), _Key.ZoomIn, "Ctrl+=")
        menus.add(view, "zoom_out", tr_later("Zoom &out"), partial(self._zoom, 1 / 1.4), _Key.ZoomOut)
        menus.add(view, "fit", tr_later("&Fit to view"), self.stage.fit, "Ctrl+0")
        view.addSeparator()
        colours = {
            "system": tr_later("Follow the &system"),
            "light": tr_later("&Light"),
            "dark": tr_later("&Dark"),
        }
        look = self._appearance
        menus.add_choice(
            menus.submenu(view, tr_later("&Colours")), "colours", colours, look.colours, look.choose_colours
        )
        languages = menus.submenu(view, tr_later("&Language"))
        menus.add_choice(
            languages, "language", translation.LANGUAGES, translation.spoken(), look.choose_language
        )

    def _add_examples_menu(self) -> None:
        menu, workspace = self.menus.examples, None
        for example in EXAMPLES.values():
            if example.workspace != workspace:
                workspace = example.workspace
                self.menus.add_heading(menu, TITLES[workspace])
            self.menus.add(menu, example.name, example.title, partial(self.open_example, example))

    def _switch_to(self, name: str) -> None:
        self.finish_typing()
        self.document.navigate(setting("workspace", name))

    def _zoom(self, factor: float) -> None:
        figures = self.stage.workspace.figures(self.stage.workspace.picture_area)
        if figures:
            chosen = max(figures, key=lambda figure: (figure.hasFocus(), figure.width() * figure.height()))
            chosen.zoom(factor)

    def _recolour(self) -> None:
        self._dress()
        self.stage.recolour()
        self.update()

    def _dress(self) -> None:
        """Piece by piece: a style sheet on the window itself would reach the hidden workspaces too."""
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        centre = self.stage.parentWidget() or self
        for parent in (self, centre):
            for child in parent.findChildren(QWidget, options=direct):
                if child not in (centre, self.stage):
                    style.dress(child)

    def childEvent(self, event: QChildEvent) -> None:
        """Dialogs and menus are dressed as they come."""
        if event.polished() and isinstance(child := event.child(), QWidget) and child.isWindow():
            style.dress(child)
            for box in child.findChildren(
                QDialogButtonBox
            ):  # they took stock icons before they had the sheet
                for button in box.buttons():
                    button.setIcon(QIcon())
        super().childEvent(event)

    def _reshape(self) -> None:
        self.finish_typing()
        self.stage.rebuild()
        self._dress()
        self.menus.retranslate()
        for item in self.findChildren(QAction, f"language.{translation.spoken()}"):
            item.setChecked(True)  # another window may have chosen it, or Chinese may have no font
        self._name_steps()
        self.status.tell("")
        self.reworded.emit()

    def _restore_geometry(self) -> None:
        saved = preferences().value("geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            has_screen = QApplication.platformName() != "offscreen"  # whose 800×800 is merely nominal
            self.resize(_SIZE.boundedTo(self.screen().availableSize() - _FRAME) if has_screen else _SIZE)
            if self.size() != _SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        if not self.files.may_close():
            event.ignore()
            return
        self.stage.end_drags()
        self.teaching.close()
        self.background.close()
        preferences().setValue("geometry", self.saveGeometry())
        _open_windows.discard(self)


@cache
def _favour_interaction() -> None:
    # A frame lets go of the interpreter hundreds of times, and each time waits this long for a busy worker.
    sys.setswitchinterval(0.00005)
    threading.Thread(target=_prepare_linear_algebra).start()


def _prepare_linear_algebra() -> None:
    from threadpoolctl import threadpool_limits

    importlib.import_module("scipy.linalg")  # now, rather than in the middle of a gesture
    threadpool_limits(1, "blas")  # threads make small matrices many times slower
