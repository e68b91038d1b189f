"""The File menu, and files dropped on the window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QDropEvent, QKeySequence

from ..model.language import tr, tr_later
from ..views.clipboard import local_files
from .clipboard import Clipboard
from .figure_commands import FigureCommands
from .keeper import Keeper
from .preferences import recent_files, set_recent_files

if TYPE_CHECKING:
    from .window import MainWindow

_Key = QKeySequence.StandardKey


class FileMenu(QObject):
    closing = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.keeper = keeper = Keeper(window)
        self.figures = FigureCommands(window, keeper)
        self.clipboard = Clipboard(window, keeper, self.figures)
        menu = window.menus.file
        add = partial(window.menus.add, menu)
        add("new", tr_later("&New"), keeper.new, _Key.New)
        add("open", tr_later("&Open…"), keeper.open, _Key.Open)
        self.recent = window.menus.submenu(menu, tr_later("Open &recent"))
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        add("save", tr_later("&Save"), keeper.save, _Key.Save)
        add("save_as", tr_later("Save &as…"), partial(keeper.save, rename=True), "Ctrl+Shift+S")
        menu.addSeparator()
        add("export", tr_later("&Export figure…"), self.figures.export, "Ctrl+E")
        menu.addSeparator()
        add("quit", tr_later("&Quit"), window.close, _Key.Quit, "Ctrl+Q")
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def may_close(self) -> bool:
        if not self.keeper.may_discard(self._window.close):
            return False
        self.keeper.close()
        self.closing.emit()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QContextMenuEvent):
            return self.figures.offer_menu(event)
        if isinstance(event, QDropEvent) and (local_files(event.mimeData()) or event.mimeData().hasText()):
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                dropped = QMimeData()
                dropped.setUrls(event.mimeData().urls())
                dropped.setText(event.mimeData().text())
                # Later, or a question would freeze the program that the file came from.
                QTimer.singleShot(0, self, partial(self.clipboard.take, dropped))
            return True
        return False

    def _list_recent(self) -> None:
        self.recent.clear()
        paths: list[Path] = recent_files()
        for path in paths:
            text = f"{path.name}  —  {path.parent}".replace("&", "&&")
            self.recent.addAction(text, partial(self.keeper.open, path))
        self.recent.addSeparator()
        self.recent.addAction(tr("Clear the list"), partial(set_recent_files, [])).setEnabled(bool(paths))
