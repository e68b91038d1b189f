"""The matrix editor."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from ...model.arrays import MAX_DIMENSION
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.matrix_text import ParsedMatrix, parse_matrix
from ...model.scene import Scene
from ...model.scene.definiteness import DefinitenessScene
from ...model.scene.placing import Kind, pasted, shaped
from ..parts import note
from ..theme import Role
from ..workspace import Workspace
from .verdict import VerdictLine
from .view import MatrixView

_INSTANT_CHARACTERS = 50_000


class MatrixEditor(MatrixView):
    """Edits the matrix at `path`. A covariance mirrors its entries and, if `judged`, carries a verdict."""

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
        self.verdict = VerdictLine(owner, path, self.examine) if kind == "covariance" and judged else None
        if self.verdict:
            self.box.addWidget(self.verdict)
        self._reading = owner.job(tr("Reading the matrix"))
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
            self.grid.show_matrix(matrix)
        if self.verdict:
            self.verdict.judge(matrix)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Paste in place of {name}", name=self.symbol), lambda: self.paste(whole=True))
        menu.addAction(tr("Load from a file…"), self.load)
        if self.verdict:
            menu.addAction(tr("Open in the Definiteness workspace"), self.examine)
        menu.addSeparator()
        super().fill_menu(menu)

    def examine(self) -> None:
        """Open this matrix in the Definiteness workspace, which can bring the result back."""

        def change(scene: Scene) -> Scene:
            part = DefinitenessScene(field=scene.part.field, matrix=scene.get(self.path), origin=self.path)
            return replace(scene, workspace="definiteness", definiteness=part)

        self._edits.commit(tr("Examine {name}", name=self.symbol), change)

    def paste(self, *, whole: bool = False, text: str | None = None) -> None:
        source = QGuiApplication.clipboard().text() if text is None else text
        rows, columns = (slice(0, size) for size in self.matrix.shape) if whole else self.grid.selected()
        square = (
            self.kind == "covariance"
            and (rows.stop - rows.start, columns.stop - columns.start) == self.matrix.shape
        )
        self._reading.once(
            lambda _: parse_matrix(source, limit=self._limit, square=square),
            lambda parsed: self._place(parsed, rows, columns),
            failed=self._not_taken,
            inline=len(source) <= _INSTANT_CHARACTERS,
        )

    def load(self, path: str | None = None) -> None:
        """Replace the matrix with the one in a file, which the user picks if `path` is None."""

        def take(parsed: ParsedMatrix) -> None:
            label = tr("Load {name}", name=self.symbol)
            if self._change(label, lambda _: shaped(parsed.matrix, self.kind, self.symbol)):
                self._edits.notify(
                    tr("Read {name}: {understood}.", name=self.symbol, understood=parsed.understood)
                )

        self._owner.services.files.read(
            path, take, self._not_taken, limit=self._limit, square=self.kind == "covariance"
        )

    def _place(self, parsed: ParsedMatrix, rows: slice, columns: slice) -> None:
        replaced = []

        def placed(matrix: Matrix) -> Matrix:
            result, is_whole = pasted(matrix, parsed.matrix, rows, columns, self.kind, self.symbol)
            replaced.append(is_whole)
            return result

        if self._change(tr("Paste into {name}", name=self.symbol), placed):
            values = {"name": self.symbol, "understood": parsed.understood}
            if replaced[0]:
                self._edits.notify(tr("Replaced {name}: {understood}.", **values))
            else:
                place = {"row": rows.start + 1, "column": columns.start + 1}
                self._edits.notify(
                    tr("Pasted into {name} at row {row}, column {column}: {understood}.", **values, **place)
                )

    def _change(self, label: str, edit: Callable[[Matrix], Matrix]) -> bool:
        def change(scene: Scene) -> Scene:
            old = scene.get(self.path)
            new = edit(old)
            return scene if new.same_as(old) else scene.set(self.path, new)

        self.problem.say("")
        return self._edits.commit(label, change, refused=self._not_taken)

    def _not_taken(self, reason: str) -> None:
        self.problem.say(tr("{reason} {name} is unchanged.", reason=reason, name=self.symbol))

    def _entered(self, row: int, column: int, value: complex) -> None:
        mirror = self.kind == "covariance"
        self._change(
            tr("Edit {name}", name=self.symbol), lambda old: old.with_block(row, column, value, mirror=mirror)
        )

    def _refused(self, row: int, column: int, reason: str) -> None:
        self.problem.say(
            reason
            and tr("Row {row}, column {column}: {reason}", row=row + 1, column=column + 1, reason=reason)
        )

    def _clear(self) -> None:
        rows, columns = self.grid.selected()
        zeros, mirror = np.zeros(self.matrix.values[rows, columns].shape), self.kind == "covariance"
        label = tr("Edit {name}", name=self.symbol)
        self._change(label, lambda old: old.with_block(rows.start, columns.start, zeros, mirror=mirror))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        # A scene is left for the window to open.
        if event.mimeData().hasText() and not any(url.path().lower().endswith(".gauss") for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.load(files[0])
        else:
            self.paste(whole=True, text=event.mimeData().text())
        event.acceptProposedAction()
