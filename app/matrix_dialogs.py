"""Reading and saving one matrix from the window. The readers are imported when first used."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from ..model.arrays import Array
from ..model.language import tr
from ..model.matrix import Matrix
from ..model.matrix_text import ParsedMatrix
from ..model.progress import Progress
from ..views.background import Background, Job
from ..views.edits import Edits
from .dialogs import Role, ask, choose, file_to_open, file_to_save
from .saving import save_in_background

T = TypeVar("T")


class MatrixDialogs:
    """Implements `views.edits.MatrixFiles`."""

    def __init__(self, parent: QWidget, edits: Edits, background: Background) -> None:
        self._parent, self._edits, self._background = parent, edits, background

    def read(
        self,
        path: str | None,
        take: Callable[[ParsedMatrix], None],
        refused: Callable[[str], None],
        *,
        limit: int,
        square: bool,
    ) -> None:
        from .matrix_files import OPEN_PATTERNS, read_matrix

        kinds = {tr("Matrices"): OPEN_PATTERNS}
        if file := Path(path) if path else file_to_open(self._parent, tr("Load a matrix"), kinds):

            def reader(name: str | None, progress: Progress) -> ParsedMatrix:
                return read_matrix(file, name, limit=limit, square=square, progress=progress)

            self._read(file, reader, take, refused)

    def place_oblong(self, parsed: ParsedMatrix, source: str, refused: Callable[[str], None] | None) -> bool:
        """Ask where a matrix that is not square should go, put it there, and say whether that was done."""
        rows, columns = parsed.matrix.shape
        question = tr("This matrix is {rows}×{columns}. Where should it go?", rows=rows, columns=columns)
        answers = {
            "lmmse.A": (tr("Use as A in LMMSE"), Role.AcceptRole),
            "matrix_normal.M": (tr("Use as M in Matrix normal"), Role.AcceptRole),
            "cancel": (tr("Cancel"), Role.RejectRole),
        }
        if (path := ask(self._parent, question, "", answers)) in ("cancel", ""):
            return False
        accepted = self._edits.commit(
            tr("Load {name}", name=source),
            lambda scene: (
                replace(scene, example="").set(path, parsed.matrix).set("workspace", path.split(".")[0])
            ),
            refused=refused,
        )
        if accepted:
            self._edits.notify(tr("Read {name}: {understood}.", name=source, understood=parsed.understood))
        return accepted

    def read_stack(self, take: Callable[[Array, str], None], refused: Callable[[str], None]) -> None:
        from .matrix_files import STACK_PATTERNS, read_stack

        if file := file_to_open(self._parent, tr("Load samples"), {tr("Arrays"): STACK_PATTERNS}):
            self._read(
                file, lambda name, _: read_stack(file, name), lambda stack: take(stack, file.name), refused
            )

    def write(self, matrix: Matrix, name: str) -> None:
        from .matrix_files import SAVE_FORMATS, write_matrix

        kinds = {suffix: tr(kind) for suffix, kind in SAVE_FORMATS.items()}
        if file := file_to_save(self._parent, tr("Save the matrix"), name, kinds):
            save_in_background(
                self._parent, self._edits, self._background, file, partial(write_matrix, file, matrix, None)
            )

    def _read(
        self,
        file: Path,
        reader: Callable[[str | None, Progress], T],
        take: Callable[[T], None],
        refused: Callable[[str], None],
        name: str | None = None,
    ) -> None:
        from .matrix_files import SeveralMatrices

        def work(progress: Progress) -> T | SeveralMatrices:
            try:
                return reader(name, progress)
            except SeveralMatrices as several:
                return several

        def done(result: T | SeveralMatrices) -> None:
            if not isinstance(result, SeveralMatrices):
                take(result)
            elif (chosen := self._choose(file, result.names, result.shapes)) is not None:
                self._read(file, reader, take, refused, chosen)

        Job[Any](self._background, tr("Reading {file}", file=file.name)).once(work, done, failed=refused)

    def _choose(self, file: Path, names: list[str], shapes: Mapping[str, tuple[int, ...]]) -> str | None:
        """The first square matrix is proposed, since most that are read are covariances."""
        texts = {name: name for name in names} | {
            name: f"{name}  —  {'×'.join(map(str, shape or (1, 1)))}" for name, shape in shapes.items()
        }
        squares = [name for name, shape in shapes.items() if len(shape) == 2 and shape[0] == shape[1]]
        question = tr("This file holds several matrices. Which one do you want?")
        return choose(self._parent, file.name, question, texts, (squares or names)[0])
