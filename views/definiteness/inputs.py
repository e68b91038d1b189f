"""The left panel: the matrix, its locks, and the ways in and out."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ...model.arrays import MAX_VARIABLES
from ...model.language import tr
from ...model.scene import Scene, setting
from ...model.scene.definiteness import Block
from ..buttons import push_button, small_button
from ..controls import Stepper
from ..editor import MatrixEditor
from ..parts import Column, Row, Text, detail, note, scaled, show_if
from ..theme import Role
from ..workspace import Workspace
from .origin import Origin
from .output import Output
from .shown import INSTANT_SIZE, Shown


class Inputs:
    def __init__(self, owner: Workspace) -> None:
        self._owner, self._edits = owner, owner.edits
        self._shown: Shown | None = None
        self.editor = editor = MatrixEditor(
            owner,
            "definiteness.matrix",
            "C",
            tr("covariance"),
            "covariance",
            rows=4,
            limit=MAX_VARIABLES,
            judged=False,
        )
        paste = push_button(tr("Paste a matrix"), "definiteness.paste", self.paste)
        paste.setToolTip(tr("From Excel, NumPy, pandas, MATLAB, R or LaTeX, with or without labels"))
        self._lock = push_button(tr("Lock selected"), "definiteness.lock", self._toggle_lock)
        self._lock.setToolTip(tr("A repair leaves locked entries exactly as they are"))
        self._unlock = small_button(
            tr("Unlock all"), tr("Unlock all"), self._unlock_all, link=True, name="definiteness.unlock"
        )
        self._lock_count = note(name="definiteness.locks")
        self._locked = Row(self._lock_count, self._unlock)
        self._locked.box.setStretch(0, 1)
        self._origin, self.output = Origin(owner), Output(owner)
        owner.inputs.addWidget(
            detail(Row(paste, push_button(tr("Open a file…"), "definiteness.open", editor.load)))
        )
        owner.inputs.addWidget(editor)
        count = Stepper(
            owner, "definiteness.size", tr("Number of variables"), 1, MAX_VARIABLES, commit=self._resize
        )
        size = Text(tr("Size"), ink="muted"), count
        owner.inputs.addWidget(detail(Column(Row(self._lock, None, *size), self._locked)))
        owner.inputs.addWidget(detail(self.output))
        owner.inputs.addWidget(self._origin)
        editor.grid.cells.tint = self._tint
        editor.grid.entry_chosen.connect(self._chosen)
        editor.grid.selectionModel().selectionChanged.connect(owner.outdated)

    def draw(self, scene: Scene, shown: Shown) -> None:
        grid, entry, before = self.editor.grid, shown.entry, self._shown
        self._shown = shown
        self.editor.draw(scene)
        self.output.draw(shown)
        self._origin.draw(scene)
        show_if(self._locked, bool(shown.locks.count))
        if not self._edits.previewing:
            grid.limit_height(self._spare_height())
        is_other = before is None or before.part.size != shown.part.size
        is_due = shown.part.selected or before is None or entry != before.entry
        if entry and (is_other or (is_due and (entry != grid.entry or not grid.currentIndex().isValid()))):
            grid.select(*entry)
        elif before and is_other:
            grid.select(0, 0)  # another matrix is read from its start
        grid.mark(entry)
        if before is None or before.findings is not shown.findings or before.locks is not shown.locks:
            grid.viewport().update()
        self._lock.setEnabled(entry is not None)
        self._lock.setText(tr("Unlock selected") if entry and self._all_locked() else tr("Lock selected"))
        self._lock.setAccessibleName(self._lock.text())
        count = shown.locks.count
        self._lock_count.say(
            tr("One cell is locked.") if count == 1 else tr("{count} cells are locked.", count=f"{count:,}")
        )

    def _spare_height(self) -> int:
        """What the rest of the panel leaves for the grid."""
        column, width = self._owner.inputs, self._owner.sizes()[0] - 28
        # Not `QLayout.itemAt`: PySide keeps its wrappers of items that Qt has deleted.
        panel, direct = self.editor.parentWidget() or self._owner, Qt.FindChildOption.FindDirectChildrenOnly
        taken = sum(
            max(other.heightForWidth(width), other.minimumSizeHint().height()) + column.spacing()
            for other in panel.findChildren(QWidget, options=direct)
            if not (other is self.editor or other.isHidden())
        )
        return self._owner.height() - taken - scaled(76)  # margins, the heading, and a line for a problem

    def _tint(self, row: int, column: int) -> Role | None:
        shown = self._shown
        if shown is None or max(row, column) >= shown.part.size:
            return None
        if shown.locks.mask[row, column]:
            return "slate"
        return "highlight" if shown.findings and shown.findings.faults[row, column] else None

    def paste(self) -> None:
        self.editor.paste(whole=True)

    def _resize(self, size: int) -> None:
        """Through the editor's changes, which keep a large matrix off the GUI thread."""
        self.editor.changes.commit(
            tr("Change {name}", name=tr("Number of variables")),
            lambda old: old.resized(size, size, diagonal=1),
            merge=True,
            large=size > INSTANT_SIZE,
        )

    def _chosen(self, row: int, column: int) -> None:
        self._edits.navigate(setting("definiteness.entry", (row, column)))

    def _all_locked(self) -> bool:
        return self._shown is not None and bool(self._shown.locks.mask[self.editor.grid.selected()].all())

    def _toggle_lock(self) -> None:
        (rows, columns), locking = self.editor.grid.selected(), not self._all_locked()
        block = Block(rows.start, rows.stop, columns.start, columns.stop)
        self._edits.commit(
            tr("Lock entries") if locking else tr("Unlock entries"),
            lambda scene: replace(scene, definiteness=scene.definiteness.with_lock(block, locking)),
        )

    def _unlock_all(self) -> None:
        self._edits.commit(tr("Unlock entries"), setting("definiteness.locks", ()))
