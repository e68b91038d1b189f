"""The Lessons menu and presenter mode."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .window import MainWindow


class Teaching:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def close(self) -> None:
        """The window is closing."""
