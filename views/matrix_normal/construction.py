"""X built from white noise step by step, with the covariance of real samples beside the theory."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QTimer

from ...model.errors import InputError
from ...model.kronecker import EmpiricalCovariance, MatrixNormal, empirical_covariance
from ...model.language import tr
from ...model.notation import format_number
from ...model.progress import Progress
from ...model.scene import Scene
from ...model.scene.matrix_normal import Step
from ...model.scene.matrix_normal_results import MatrixNormalResults
from ..controls import Segments
from ..formula import Formula
from ..ink import Ink
from ..parts import Row, note
from ..plot import Axis, Curve, Plot
from ..table import Crossings, DenseSource
from .common import FIRST, PART, STEP_SYMBOLS, entry_names, outcome, table
from .panel import Panel
from .samples import PairPlot

_MOST_ROWS = 256  # of the empirical table; its cost grows with the square
_LEFT, _RIGHT = r"\ink{blue}{L_U}", r"\ink{vermilion}{L_V^{\mathsf{T}}}"
_FORMULAS: dict[Step, str] = {
    "Z": r"Z_{ij} \sim NORMAL(0, 1)",
    "left": rf"Y = {_LEFT}\,Z",
    "both": rf"E = {_LEFT}\,Z\,{_RIGHT}",
    "X": rf"X = M + {_LEFT}\,Z\,{_RIGHT}",
}


def _middle(cells: range) -> range:
    spare = max(len(cells) - _MOST_ROWS, 0)
    return cells[spare // 2 :][:_MOST_ROWS]


class ConstructionPanel(Panel):
    def build(self) -> None:
        owner = self.owner
        steps = {"Z": "Z", "left": "LᵤZ", "both": "LᵤZLᵥᵀ", "X": "X"}
        self._remarks = {
            "Z": tr("Start from independent standard normals."),
            "left": tr("A root of U mixes the rows: each column now has covariance U."),
            "both": tr("A root of V mixes the columns. The transpose is plain, also when complex."),
            "X": tr("Adding M moves the samples, and leaves the covariance as it is."),
        }
        self._formula, self._remark = Formula(height=28, name=f"{PART}.step_formula"), note()
        self._pair = PairPlot(owner, "step_pair", 180)
        self._errors = Plot(
            owner.edits, f"{PART}.errors", tr("Error of the empirical covariance"), equal=False, follows=True
        )
        self._errors.setMinimumHeight(150)
        self._summary = note(name=f"{PART}.empirical_summary")
        self.add(
            Row(Segments(owner, f"{PART}.step", tr("Step of the construction"), steps, view=True), None),
            self._formula,
            self._remark,
            self._pair,
            self._summary,
        )
        self._table = table("empirical", tr("Empirical covariance"))
        self.companions = self._table, self._errors
        self.centre.stack.box.addWidget(self._errors, 1)
        self.centre.beside.box.addWidget(self._table, 1)
        self._sampling = self.owner.job(tr("Measuring the covariance"))
        self._shown: Hashable = None
        self._rest = QTimer(self, singleShot=True, interval=150)  # sampling waits for a pan to end
        self._rest.timeout.connect(owner.outdated)
        self.centre.table.view_changed.connect(self._view_changed)

    def _view_changed(self) -> None:
        if self.isVisible():
            self._rest.start()

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        part = scene.matrix_normal
        normal = r"\mathcal{CN}" if part.field == "complex" else r"\mathcal{N}"
        self._formula.set_latex(_FORMULAS[part.step].replace("NORMAL", normal))
        self._remark.say(self._remarks[part.step])
        self._pair.show_pair(scene, results, problem)
        in_view = self.centre.table.visible_range()
        rows, columns = map(_middle, in_view)
        indices = np.arange(self.centre.product.size)
        masks = ((indices >= cells.start) & (indices < cells.stop) for cells in (rows, columns))
        self.centre.sampled = Crossings(next(masks), next(masks)) if (rows, columns) != in_view else None
        self._table.set_display("covariance", polar=part.polar)
        measured = None
        if results:
            key = results.shown, scene.samples, scene.seed, rows, columns, part.stacking
            measured, problem = outcome(
                self._sampling, key, lambda progress: _measure(scene, results.shown, rows, columns, progress)
            )
        if measured is None:
            if not (self._sampling.busy and self.owner.edits.previewing):
                self._shown = None
                self._table.set_stale(problem)
                self._errors.set_stale(problem)
                self._summary.say("")
        elif (measured, in_view) != self._shown:
            self._shown = measured, in_view
            self._show_table(measured, rows, columns, STEP_SYMBOLS[part.step])
            self._show_errors(measured, is_cut=(rows, columns) != in_view)

    def _show_table(self, measured: EmpiricalCovariance, rows: range, columns: range, symbol: str) -> None:
        theory = self.centre.table.state.source
        limit = theory.limit("covariance")
        self._table.set_source(
            DenseSource(
                measured.estimate,
                entry_names(self.centre.product, rows, symbol),
                entry_names(self.centre.product, columns, symbol),
                block=theory.block if (len(rows), len(columns)) == theory.shape else 0,
                limit=None if limit.exponent else limit.value,
            )
        )
        self._table.set_caption(tr("Empirical, N = {count}", count=f"{measured.counts[-1]:,}"))
        self._table.set_stale(None)

    def _show_errors(self, measured: EmpiricalCovariance, *, is_cut: bool) -> None:
        curves = [
            Curve(ink, np.log10(np.column_stack([measured.counts, errors])[errors > 0]), width, name=name)
            for ink, errors, width, name in (
                (Ink("muted", "none", "dashed"), measured.expected_errors, 1.2, "∝ 1/√N"),
                (Ink(FIRST.colour, "none"), measured.errors, 1.8, tr("measured")),
            )
            if errors.any()
        ]
        self._errors.draw(curves, Axis(tr("samples, N"), decades=True), Axis(tr("error"), decades=True))
        words = {"error": format_number(measured.errors[-1], 2)}
        if is_cut:
            rows, columns = measured.estimate.shape
            summary = tr(
                "Only the middle {rows}×{columns} cells in view, marked in the table, are sampled. "
                "Their typical error is {error}, in units of correlation.",
                rows=rows,
                columns=columns,
                **words,
            )
        else:
            summary = tr(
                "The typical error of the cells in view is {error}, in units of correlation.", **words
            )
        self._summary.say(summary)


def _measure(
    scene: Scene, distribution: MatrixNormal, rows: range, columns: range, progress: Progress
) -> EmpiricalCovariance:
    if not scene.samples:
        raise InputError(tr("Raise the number of samples to measure a covariance."))
    stacking = scene.matrix_normal.stacking
    return empirical_covariance(
        distribution, scene.samples, rows, columns, stacking=stacking, rng=scene.seed, progress=progress
    )
