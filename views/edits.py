"""The one door through which views ask for anything to change."""

from collections.abc import Callable
from typing import Protocol

from ..model.arrays import Array
from ..model.matrix import Matrix
from ..model.matrix_text import ParsedMatrix
from ..model.scene import Change, Scene


class Edits(Protocol):
    """A change applies to the committed scene. If it raises InputError, the user is told, and that is all."""

    @property
    def scene(self) -> Scene:
        """The scene on screen, which during a drag is the preview."""

    @property
    def previewing(self) -> bool: ...

    @property
    def gesture(self) -> object:
        """The same object for all the previews that start from one scene; None when there is no preview."""

    def commit(
        self, label: str, change: Change, *, merge: bool = False, refused: Callable[[str], None] | None = None
    ) -> bool:
        """Make one undo step, and say whether it was accepted.

        With `merge`, it joins the step before if that has the same label and was just made.
        `refused` shows the reason for a refusal, in place of the status bar.
        """

    def preview(self, change: Change) -> None:
        """Show a change without keeping it, in place of any earlier preview."""

    def cancel(self) -> None:
        """Drop the preview."""

    def navigate(self, change: Change) -> None:
        """Change only how things are viewed: no undo step, and no unsaved work."""

    def catch_up(self) -> None:
        """Have the latest change drawn now, rather than in the next frame."""

    def notify(self, message: str, *, problem: bool = False) -> None:
        """Tell the user what was understood, or what was refused."""


class MatrixFiles(Protocol):
    """File dialogs and disk, which belong to the application."""

    def read(
        self,
        path: str | None,
        take: Callable[[ParsedMatrix], None],
        refused: Callable[[str], None],
        *,
        limit: int,
        square: bool,
    ) -> None:
        """Hand `take` the matrix in `path`, or in a file that the user picks; or tell `refused` why not."""

    def read_stack(self, take: Callable[[Array, str], None], refused: Callable[[str], None]) -> None:
        """Hand `take` the (count, m, n) samples in a file that the user picks, and the file's name."""

    def write(self, matrix: Matrix, name: str) -> None:
        """Save `matrix` to a file that the user picks."""
