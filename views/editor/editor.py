"""The matrix editor."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from ...model.arrays import MAX_DIMENSION
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.matrix_text import ParsedMatrix, parse_matrix
from ...model.scene import Scene
from ...model.scene.placing import Kind, pasted, replaces_whole, shaped
from .. import clipboard
from ..parts import note
from ..theme import Role
from ..workspace import Workspace
from .changes import Edit, MatrixChanges, is_large
from .verdict import Verdict
from .view import MatrixView

_INSTANT_BYTES = 50_000


class MatrixEditor(MatrixView):
    """Edits the matrix at `path`. A covariance mirrors its entries.

    If `judged`, it also carries a verdict, and shows the valid range of an entry once one is selected.
    """

    editable = True

    def __init__(
        self,
        owner: Workspace,
        path: str,
        symbol: str,
        caption: str,
        kind: Kind = "matrix",
        *,
        ink: Role = "text",
        rows: int = 5,
        trailing: tuple[QWidget, ...] = (),
        limit: int = MAX_DIMENSION,
        judged: bool = True,
    ) -> None:
        super().__init__(
            owner, path, symbol, caption, ink=ink, vector=kind == "vector", rows=rows, trailing=trailing
        )
        self.path, self.kind, self._limit, self._edits = path, kind, limit, owner.edits
        self.problem = note(ink="error", name=f"{path}.problem")
        self.box.addWidget(self.problem)
        self._reading = owner.job(tr("Reading the matrix"))
        self.changes = MatrixChanges(owner, path, self._not_taken)
        self.verdict = None
        if kind == "covariance" and judged:
            self.verdict = Verdict(owner, self.grid, self.changes, symbol)
            self.box.addWidget(self.verdict)
        self.setAcceptDrops(True)
        self.grid.delegate.entered.connect(self._entered)
        self.grid.delegate.refused.connect(self._refused)
        self.grid.paste_asked.connect(self.paste)
        self.grid.clear_asked.connect(self._clear)
        owner.bind(self)

    def draw(self, scene: Scene) -> None:
        matrix = scene.get(self.path)
        if matrix is not self.matrix:
            self.problem.say("")
        self.grid.show_matrix(matrix, steady=self._edits.previewing)
        if self.verdict:
            self.verdict.draw(scene)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Paste in place of {name}", name=self.symbol), lambda: self.paste(whole=True))
        menu.addAction(tr("Load from a file…"), self.load)
        if verdict := self.verdict:
            menu.addAction(tr("Open in the Definiteness workspace"), lambda: verdict.examine())
        menu.addSeparator()
        super().fill_menu(menu)

    def paste(self, *, whole: bool = False, dropped: QMimeData | None = None) -> None:
        source = clipboard.text_in(dropped or QGuiApplication.clipboard().mimeData())
        rows, columns = (slice(0, size) for size in self.matrix.shape) if whole else self.grid.selected()
        square = (
            self.kind == "covariance"
            and (rows.stop - rows.start, columns.stop - columns.start) == self.matrix.shape
        )
        self._reading.once(
            lambda progress: parse_matrix(
                clipboard.unpacked(source), limit=self._limit, square=square, progress=progress
            ),
            lambda parsed: self._replace(parsed) if whole else self._place(parsed, rows, columns),
            failed=self._not_taken,
            inline=source.size() <= _INSTANT_BYTES,
        )

    def load(self, path: str | None = None) -> None:
        """Replace the matrix with the one in a file, which the user picks if `path` is None."""
        self._owner.services.files.read(
            path,
            lambda parsed: self._replace(parsed, from_file=True),
            self._not_taken,
            limit=self._limit,
            square=self.kind == "covariance",
        )

    def _replace(self, parsed: ParsedMatrix, *, from_file: bool = False) -> None:
        def edit(_: Matrix) -> Matrix:
            return shaped(parsed.matrix, self.kind, self.symbol)

        if from_file:
            notice = tr("Read {name}: {understood}.", name=self.symbol, understood=parsed.understood)
            self._change(tr("Load {name}", name=self.symbol), edit, notice, incoming=parsed.matrix)
        else:
            self._paste_whole(parsed, edit)

    def _paste_whole(self, parsed: ParsedMatrix, edit: Edit) -> None:
        notice = tr("Replaced {name}: {understood}.", name=self.symbol, understood=parsed.understood)
        self._change(tr("Paste into {name}", name=self.symbol), edit, notice, incoming=parsed.matrix)

    def _place(self, parsed: ParsedMatrix, rows: slice, columns: slice) -> None:
        def edit(old: Matrix) -> Matrix:
            return pasted(old, parsed.matrix, rows, columns, self.kind, self.symbol)

        if replaces_whole(self.matrix, parsed.matrix, rows, columns, self.kind):
            self._paste_whole(parsed, edit)
            return
        notice = tr(
            "Pasted into {name} at row {row}, column {column}: {understood}.",
            name=self.symbol,
            row=rows.start + 1,
            column=columns.start + 1,
            understood=parsed.understood,
        )
        self._change(tr("Paste into {name}", name=self.symbol), edit, notice)

    def _change(self, label: str, edit: Edit, notice: str = "", *, incoming: Matrix | None = None) -> None:
        """`incoming` is the matrix that replaces the whole, if one does."""
        self.problem.say("")
        done = partial(self._edits.notify, notice) if notice else None
        self.changes.commit(
            label, edit, done, anew=incoming is not None, large=incoming is not None and is_large(incoming)
        )

    def _not_taken(self, reason: str) -> None:
        self.problem.say(tr("{reason} {name} is unchanged.", reason=reason, name=self.symbol))

    def _entered(self, row: int, column: int, block: ArrayLike) -> None:
        mirror = self.kind == "covariance"
        self._change(
            tr("Edit {name}", name=self.symbol), lambda old: old.with_block(row, column, block, mirror=mirror)
        )

    def _refused(self, row: int, column: int, reason: str) -> None:
        self.problem.say(
            reason
            and tr("Row {row}, column {column}: {reason}", row=row + 1, column=column + 1, reason=reason)
        )

    def _clear(self) -> None:
        rows, columns = self.grid.selected()
        self._entered(
            rows.start, columns.start, np.broadcast_to(0.0, self.matrix.values[rows, columns].shape)
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        # A scene is left for the window to open.
        if event.mimeData().hasText() and not any(url.path().lower().endswith(".gauss") for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if files := clipboard.local_files(event.mimeData()):
            self.load(str(files[0]))
        else:
            self.paste(whole=True, dropped=event.mimeData())
        event.acceptProposedAction()
