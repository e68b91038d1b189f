"""M, U and V estimated from drawn samples, or from a stack in a file."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from ...model.arrays import MAX_DIMENSION, Array
from ...model.kronecker import Fit, flip_flop
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene import Scene
from ...model.scene.matrix_normal import MAX_FIT_SAMPLES
from ...model.scene.matrix_normal_results import MatrixNormalResults, fit_to_draws, with_estimates
from ..controls import Stepper
from ..editor import MatrixView
from ..ink import GREEN
from ..parts import Column, Row, Text, note, show_if
from ..plot import Axis, Curve, Plot, Points
from ..table import KroneckerSource
from .common import PART, U_INK, V_INK, button, link, outcome, table
from .panel import Panel

_SAMPLES = f"{PART}.samples"


@dataclass(frozen=True, eq=False)
class _Stack:
    samples: Array
    name: str


class FitPanel(Panel):
    def build(self) -> None:
        owner = self.owner
        count = Stepper(owner, f"{PART}.fit_count", tr("Samples to fit"), 1, MAX_FIT_SAMPLES, by_ratio=True)
        load = link("load_samples", tr("Load…"), tr("Fit the samples in a 3-D .npy or .mat file"), self._load)
        back = link("unload_samples", tr("Use draws"), tr("Fit drawn samples instead"), self._unload)
        self._file = note(ink="text", name=f"{PART}.fit_file")
        self._from_draws, self._from_file = Row(Text(tr("Draws"), ink="muted"), count), Row(self._file, back)
        self._from_file.box.setStretch(0, 1)
        self._refusal = note(ink="error", name=f"{PART}.load_problem")
        self._summary = note(name=f"{PART}.fit_summary")
        self._climb = Plot(
            owner.edits, f"{PART}.likelihood", tr("Log-likelihood at each step"), equal=False, follows=True
        )
        self._climb.setMinimumHeight(130)
        self._views = {
            "U": MatrixView(owner, f"{PART}.fitted_U", "U", tr("fitted, with tr U = m"), ink=U_INK, rows=4),
            "V": MatrixView(owner, f"{PART}.fitted_V", "V", tr("fitted"), ink=V_INK, rows=4),
            "M": MatrixView(owner, f"{PART}.fitted_M", "M", tr("fitted"), rows=4),
        }
        self._use = button(
            "use_fit", tr("Use as M, U and V"), tr("Replace M, U and V with the estimates"), self._used
        )
        self._estimates = Column(*self._views.values(), self._use)
        source = Row(self._from_draws, self._from_file, load)
        self._from_draws.box.addStretch()
        self.add(source, self._refusal, self._summary, self._estimates)
        self._table = table("fitted", tr("The fitted covariance"))
        self.companions = self._table, self._climb
        self.centre.stack.box.addWidget(self._climb, 1)
        self.centre.beside.box.addWidget(self._table, 1)
        self._fitting = self.owner.job(tr("Fitting"))
        self._fit: Fit | None = None
        self._shown: Hashable = None

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        part, fit = scene.matrix_normal, None
        stack: _Stack | None = self.owner.services.loaded.get(_SAMPLES)
        show_if(self._from_draws, stack is None)
        show_if(self._from_file, stack is not None)
        if stack:
            self._file.say(stack.name)
            fit, problem = outcome(
                self._fitting, stack, lambda report: flip_flop(stack.samples, progress=report)
            )
        elif results:
            fit, problem = outcome(
                self._fitting,
                (part.M, part.U, part.V, part.field, part.fit_count, scene.seed),
                lambda report: fit_to_draws(results.distribution, part.fit_count, scene.seed, report),
            )
        self._table.set_display(part.display, polar=part.polar)
        key = fit, problem, part.stacking
        if key == self._shown or (self._fitting.busy and self.owner.edits.previewing):
            return
        self._shown, self._fit = key, fit
        self._estimates.setEnabled(fit is not None)
        self._table.set_stale(None if fit else problem)
        if fit is None:
            self._summary.say(problem, "muted" if problem == self._fitting.status else "error")
            self._climb.set_stale(tr("There is no fit."))
            return
        self._summary.say(fit.summary, "good" if fit.converged else "warning")
        self._use.setEnabled(fit.converged and max(fit.M.shape) <= MAX_DIMENSION)
        for name, view in self._views.items():
            view.set_matrix(Matrix(getattr(fit, name)))
        # Draws are set against the table that they came from, on its scale. A file's samples are unrelated.
        limit = None if stack else self.centre.table.state.source.limit("covariance")
        source = KroneckerSource(fit.U, fit.V, part.stacking, limit=limit)
        self._table.set_source(source)
        self._table.set_caption(tr("Fitted {formula}", formula=source.product.formula))
        gains = np.column_stack([np.arange(1, fit.steps + 1), fit.log_likelihoods - fit.log_likelihoods[0]])
        self._climb.draw(
            [Curve(GREEN, gains), Points(GREEN, gains[:30], 2.5)],
            Axis(tr("step"), whole=True),
            Axis(),
            title=tr("Log-likelihood gained"),
        )

    def _load(self) -> None:
        self._refusal.say("")
        self.owner.services.files.read_stack(self._loaded, self._refusal.say)

    def _loaded(self, samples: Array, name: str) -> None:
        self.owner.services.loaded[_SAMPLES] = _Stack(samples, name)
        self.owner.outdated.emit()

    def _unload(self) -> None:
        self.owner.services.loaded.pop(_SAMPLES, None)
        self._refusal.say("")
        self.owner.outdated.emit()

    def _used(self) -> None:
        if fit := self._fit:
            self.owner.edits.commit(
                tr("Use the fit"), lambda scene: with_estimates(scene, M=fit.M, U=fit.U, V=fit.V)
            )
