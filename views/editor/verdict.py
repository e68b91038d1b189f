"""What stands under a covariance: its verdict, and the valid range of an entry."""

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QWidget

from ...model.definiteness import Diagnosis
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene import Scene
from ...model.scene.checks import INSTANT_SIZE, diagnosis_of
from ...model.scene.definiteness_origin import examined
from ..background import Job
from ..buttons import small_button
from ..parts import Column, Row, note, scaled, show_if
from ..theme import Role
from ..workspace import Workspace
from .cells import Cell
from .changes import MatrixChanges
from .entry_range import EntryRangeControl
from .grid import Grid


def headline(diagnosis: Diagnosis) -> tuple[str, Role]:
    """The verdict in a few words, and its colour."""
    match diagnosis.verdict:
        case "definite":
            return "✓ " + tr("Positive definite"), "good"
        case "semidefinite":
            return "◐ " + tr("Semidefinite, rank {rank}", rank=diagnosis.rank), "warning"
        case "indefinite":
            return "✕ " + tr("Indefinite"), "error"
    return "✕ " + diagnosis.headline, "error"


def _worded(matrix: Matrix) -> tuple[str, Role, str]:
    diagnosis = diagnosis_of(matrix)
    return *headline(diagnosis), "" if diagnosis.is_valid else diagnosis.explanation


def _with_ranges(matrix: Matrix) -> Diagnosis:
    diagnosis = diagnosis_of(matrix)
    _ = diagnosis.ranges  # worked out on demand, which must not be on the GUI thread
    return diagnosis


class Verdict(Column):
    """The range opens once an entry of `grid` is chosen, and stays until it is closed, so that a click on
    something beneath does not move its target. The reason comes last: it changes height during a drag.
    """

    def __init__(self, owner: Workspace, grid: Grid, changes: MatrixChanges, symbol: str) -> None:
        self._owner, self._grid, self._changes, self._symbol = owner, grid, changes, symbol
        path = changes.path
        self._headline, self._reason = note(name=f"{path}.verdict"), note(name=f"{path}.reason")
        elsewhere = tr("Open in the Definiteness workspace")
        self._why = small_button(tr("Find out why"), elsewhere, self.examine, link=True, name=f"{path}.why")
        line = Row(self._headline, self._why)
        line.box.setStretch(0, 1)
        line.setFixedHeight(scaled(21))  # with or without the link, so that the range stands still
        super().__init__(line, self._reason)
        self.box.setSpacing(2)
        self._checking: Job[tuple[str, Role, str]] = owner.job(tr("Checking the matrix"))
        self._ranging: Job[Diagnosis] = owner.job(tr("Finding the valid range"))
        self._range: EntryRangeControl | None = None
        self._entry: Cell | None = None
        grid.entry_chosen.connect(self._open_range)
        grid.entry_typed.connect(self._open_range)

    def examine(self, entry: tuple[int, ...] = ()) -> None:
        """Open the matrix in the Definiteness workspace, on `entry` or else on the first suspect."""
        self._owner.edits.commit(
            tr("Examine {name}", name=self._symbol),
            lambda scene: examined(scene, self._changes.path, self._symbol, entry),
        )

    def draw(self, scene: Scene) -> None:
        matrix = self._grid.matrix
        inline = matrix.shape[0] <= INSTANT_SIZE
        words = self._checking.result(matrix, lambda _: _worded(matrix), inline=inline)
        unknown: tuple[str, Role, str] = tr("Not checked yet"), "muted", ""
        verdict, ink, reason = words or unknown
        self._headline.say(verdict, ink)
        self._reason.say(reason)
        show_if(self._why, bool(reason))
        if self._entry and max(self._entry) >= matrix.shape[0]:
            self._entry = self._grid.entry
        if self._entry:
            self._draw_range(scene, self._entry, inline)

    def _open_range(self, row: int, column: int) -> None:
        self._entry = row, column
        self._owner.outdated.emit()

    def _close_range(self) -> None:
        self._entry = None
        self._grid.mark(None)
        if self._range:
            self._range.hide()
            self._lay_out_now()

    def _built_range(self) -> EntryRangeControl:
        self._disc = small_button("◎", tr("Show the valid disc"), self._owner.outdated.emit)
        self._disc.setCheckable(True)
        buttons = {
            "show_disc": self._disc,
            "examine": small_button(
                "↗", self._why.toolTip(), lambda: self.examine(self._entry or ()), link=True
            ),
            "close": small_button("✕", tr("Hide the valid range"), self._close_range),
        }
        for name, button in buttons.items():
            button.setObjectName(f"{self._changes.path}.range.{name}")
        control = EntryRangeControl(self._owner, self._changes, *buttons.values())
        self.box.insertWidget(1, control)
        return control

    def _draw_range(self, scene: Scene, entry: Cell, inline: bool) -> None:
        control = self._range = self._range or self._built_range()
        matrix, diagnosis = self._grid.matrix, None
        if not control.held:
            diagnosis = self._ranging.result(matrix, lambda _: _with_ranges(matrix), inline=inline)
        self._grid.mark(entry)
        control.shows_disc = self._disc.isChecked()
        control.show_entry(scene, entry, diagnosis, self._ranging.status)
        show_if(self._disc, control.is_disc)
        show_if(control, diagnosis is None or diagnosis.verdict != "not_hermitian")
        if not control.held:
            self._lay_out_now()

    def _lay_out_now(self) -> None:
        """Qt takes a round of events for each level of layout, and would paint the grid adrift meanwhile."""
        widget: QWidget | None = self._range
        while widget is not None and widget is not self._owner:
            QCoreApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)
            widget = widget.parentWidget()
