"""The middle: the heatmap, and the eigenvalues under it."""

from ...model.definiteness.unit_diagonal import has_unit_diagonal
from ...model.language import tr
from ...model.scene import setting
from ..controls import Segments
from ..editor import MatrixEditor
from ..parts import Row, detail, show_if
from ..workspace import Workspace
from .heatmap import Heatmap
from .preview import PreviewBar
from .shown import Shown
from .spectrum import Spectrum


class Pictures:
    def __init__(self, owner: Workspace, editor: MatrixEditor) -> None:
        self._edits, self._editor = owner.edits, editor
        self.bar = PreviewBar(owner)
        self._table = Heatmap(owner)
        self._spectrum = Spectrum(owner.edits)
        displays = {"covariance": tr("Covariance"), "correlation": tr("Correlation")}
        self._displays = Row(
            None, Segments(owner, "definiteness.display", tr("Colour by"), displays, view=True)
        )
        self._displays.setContentsMargins(0, 4, 12, 0)
        for widget, stretch in (
            (self.bar, 0),
            (detail(self._displays), 0),
            (self._table, 7),
            (self._spectrum, 2),
        ):
            owner.pictures.addWidget(widget, stretch)
        self._table.current_changed.connect(self._chosen)
        self._table.activated.connect(self._edit_entry)
        self._table.row_clicked.connect(editor.grid.selectRow)
        self._table.column_clicked.connect(editor.grid.selectColumn)

    def draw(self, shown: Shown) -> None:
        self.bar.draw(shown)
        self._table.draw(shown)
        if not self._edits.previewing:
            show_if(self._displays, not (shown.shows_change or has_unit_diagonal(shown.part.matrix.values)))
        if shown.proposal and shown.diagnosis:
            self._spectrum.show_values(shown.proposal.diagnosis.eigenvalues, shown.diagnosis.eigenvalues)
        elif shown.diagnosis is None:
            if not self._edits.previewing:  # greying out between the frames of a drag would flicker
                self._spectrum.show_nothing(shown.waiting)
        elif shown.diagnosis.verdict == "not_hermitian":
            self._spectrum.show_nothing(
                tr("There are no eigenvalues to judge until the two triangles agree.")
            )
        else:
            self._spectrum.show_values(shown.diagnosis.eigenvalues)

    def _chosen(self, entry: tuple[int, int] | None) -> None:
        self._edits.navigate(setting("definiteness.entry", entry or ()))

    def _edit_entry(self, row: int, column: int) -> None:
        grid = self._editor.grid
        if max(row, column) < grid.matrix.shape[0]:
            grid.select(row, column)
            grid.setFocus()
            grid.edit(grid.currentIndex())
