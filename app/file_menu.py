"""The File menu."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from ..model.language import tr_later

if TYPE_CHECKING:
    from .window import MainWindow


class FileMenu:
    def __init__(self, window: "MainWindow") -> None:
        window.setWindowTitle("Gausslab")
        window.menus.add(
            window.menus.file, "quit", tr_later("&Quit"), window.close, QKeySequence.StandardKey.Quit
        )

    def may_close(self) -> bool:
        return True
