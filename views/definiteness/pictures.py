"""The middle: the heatmap, and the eigenvalues under it."""

from typing import Literal

import numpy as np

from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene import setting
from ..controls import Segments
from ..editor import MatrixEditor
from ..editor.changes import is_large
from ..parts import Row, detail, show_if
from ..table import CellMask, Crossings, DenseSource, HeatTable, Light, Pattern
from ..table.sources import Span
from ..workspace import Workspace
from .preview import PreviewBar
from .shown import RANKED, Shown
from .spectrum import Spectrum


def _source(matrix: Matrix, display: Literal["covariance", "correlation"]) -> DenseSource:
    source = DenseSource(matrix.values, matrix.labels)
    source.prepare(display)
    if is_large(matrix):  # the coarser copies too, which the first paint would otherwise make
        whole = Span(range(size := matrix.shape[0]), size // 128)
        source.tiles(whole, whole, display)
    return source


def _lights(shown: Shown) -> list[Light | Pattern]:
    if shown.proposal:
        return [Light(*shown.proposal.largest, "good")] if shown.proposal.largest else []
    if shown.findings is None:
        return []
    diagnosis, faults = shown.findings.diagnosis, shown.findings.faults
    if diagnosis.verdict == "not_hermitian":
        return [Light(*diagnosis.disagreements[0].tolist()), CellMask(faults)]
    if shown.lights_contradiction:
        members = np.isin(np.arange(shown.part.size), diagnosis.contradiction)
        return [Crossings(members, members, "purple")]
    lights: list[Light | Pattern] = [
        Light(suspect.row, suspect.column, strength=1 / rank, rank=rank)
        for rank, suspect in enumerate(diagnosis.suspects[:RANKED], 1)
    ]
    return [*lights, CellMask(faults)] if len(diagnosis.suspects) > RANKED else lights


class Pictures:
    def __init__(self, owner: Workspace, editor: MatrixEditor) -> None:
        self._edits, self._editor = owner.edits, editor
        self._colouring = owner.job(tr("Drawing the heatmap"))
        self._bar = PreviewBar(owner)
        self._table = HeatTable(tr("The matrix as a heatmap"))
        self._table.setObjectName("definiteness.heatmap")
        self._spectrum = Spectrum(owner.edits)
        displays = {"covariance": tr("Covariance"), "correlation": tr("Correlation")}
        self._displays = Row(
            None, Segments(owner, "definiteness.display", tr("Colour by"), displays, view=True)
        )
        self._displays.setContentsMargins(0, 4, 12, 0)
        for widget, stretch in (
            (self._bar, 0),
            (detail(self._displays), 0),
            (self._table, 5),
            (self._spectrum, 2),
        ):
            owner.pictures.addWidget(widget, stretch)
        self._overlaid: object = None
        self._table.current_changed.connect(self._chosen)
        self._table.activated.connect(self._edit_entry)
        self._table.row_clicked.connect(editor.grid.selectRow)
        self._table.column_clicked.connect(editor.grid.selectColumn)

    def draw(self, shown: Shown) -> None:
        self._bar.draw(shown)
        self._draw_table(shown)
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

    def _draw_table(self, shown: Shown) -> None:
        part, table = shown.part, self._table
        matrix = shown.proposal.matrix if shown.proposal else part.matrix
        is_correlation = bool((matrix.values.diagonal() == 1).all())
        display = "covariance" if is_correlation else part.display  # the same numbers, unless they exceed 1
        if not self._edits.previewing:
            show_if(self._displays, not is_correlation)
        source = self._colouring.result(
            (matrix, display), lambda _: _source(matrix, display), inline=not is_large(matrix)
        )
        if source is None:
            table.set_stale(self._colouring.status)
            self._overlaid = None
            return
        overlaid = source, shown.findings, shown.proposal, shown.locks, part.lit
        if overlaid != self._overlaid:
            self._overlaid = overlaid
            table.set_stale(None)
            table.set_source(source)
            table.set_display(display)
            table.set_caption(tr("Correlation") if is_correlation else None)
            table.set_lights(_lights(shown))
            table.set_marks(
                locked=shown.locks.mask if shown.locks.count else None,
                changed=shown.proposal.repair.changed if shown.proposal else None,
            )
        if part.selected != table.current:
            table.set_current(part.selected)
            if part.selected:
                table.reveal(*part.selected)

    def _chosen(self, entry: tuple[int, int] | None) -> None:
        self._edits.navigate(setting("definiteness.entry", entry or ()))

    def _edit_entry(self, row: int, column: int) -> None:
        grid = self._editor.grid
        if max(row, column) < grid.matrix.shape[0]:
            grid.select(row, column)
            grid.setFocus()
            grid.edit(grid.currentIndex())
