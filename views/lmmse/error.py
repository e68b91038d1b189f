"""The second panel: mean squared error against SNR."""

import numpy as np

from ...model.experiment import ErrorCurves
from ...model.language import tr
from ...model.notation import format_number
from ...model.scene import Scene
from ...model.scene.lmmse_experiments import Sweep, agreement
from ...model.scene.lmmse_results import Receiver
from ..background import Job
from ..formula import Formula
from ..parts import Column, Row, Text, heading, note, scaled
from ..plot import Axis, Mark, Plot
from ..readouts import Readout
from ..workspace import Workspace
from .inks import LEAST_SQUARES, POSTERIOR, PRIOR, READING
from .panel import Panel
from .sweeps import experiment_controls, simulated, snr_handle, theory_line

_INDENT = 42


class ErrorPanel(Panel):
    def __init__(self, owner: Workspace) -> None:
        super().__init__(owner)
        self._sweeping: Job[ErrorCurves] = owner.job(tr("Simulating"))
        self._plot = Plot(
            owner.edits, "lmmse.error_curves", tr("Mean squared error against SNR"), equal=False
        )
        self.plots = [self._plot]
        self.pictures.box.addWidget(self._plot)
        self._estimators = (
            (POSTERIOR, tr("LMMSE")),
            (LEAST_SQUARES, tr("Least squares")),
            (PRIOR, tr("Prior alone")),
        )
        self._readouts = [
            Readout(tr("MSE"), tr("Mean squared error"), name=f"lmmse.mse.{name}", indent=_INDENT)
            for name in ("lmmse", "least_squares", "prior")
        ]
        self._formulas = [Formula() for _ in self._estimators]
        self._no_least_squares = note(name="lmmse.no_least_squares")
        self._agreement = note(name="lmmse.agreement")
        self._where = Text(ink="muted", wrap=True)
        self.numbers.box.addWidget(self._where)
        for (ink, name), formula, readout in zip(
            self._estimators, self._formulas, self._readouts, strict=True
        ):
            indented = Row(formula)
            indented.box.setContentsMargins(scaled(_INDENT - 3), 0, 0, 0)
            section = Column(heading(name, ink), readout, indented)
            section.box.setSpacing(2)
            self.numbers.box.addWidget(section)
            if ink is LEAST_SQUARES:
                section.box.addWidget(self._no_least_squares)
        self.numbers.box.addWidget(self._agreement)
        self.results.box.addWidget(experiment_controls(owner))

    def draw(self, scene: Scene, receiver: Receiver) -> None:
        sweep, snr_db = Sweep.of(scene.lmmse, scene.seed), scene.lmmse.snr_db or 0.0
        curves = self._sweeping.result(sweep, sweep.errors, slow=True)
        self._draw_numbers(receiver, snr_db)
        if curves is None:
            self._plot.set_stale(self._sweeping.status)
            self._agreement.say("")
            return
        levels = curves.snr_db
        marks: list[Mark] = []
        lowest_first = curves.prior, curves.least_squares, curves.lmmse
        for (ink, name), curve in zip(self._estimators[::-1], lowest_first, strict=True):
            if curve:
                with np.errstate(over="ignore", invalid="ignore"):
                    low, high = curve.simulated - curve.half_width, curve.simulated + curve.half_width
                marks.append(theory_line(ink, levels, curve.theory))
                marks += simulated(ink, name, levels, curve.simulated, low, high, 4)
        axes = Axis(tr("SNR (dB)")), Axis(tr("mean squared error"), decades=True)
        self._plot.draw(marks + snr_handle(snr_db, levels), *axes, subject=sweep)
        inside, count = agreement(curves)
        self._agreement.say(
            tr(
                "Error bars are 95% intervals. Those of LMMSE hold tr Σₓ at {inside} of {count} points.",
                inside=inside,
                count=count,
            )
        )

    def _draw_numbers(self, receiver: Receiver, snr_db: float) -> None:
        model = receiver.model
        fitted = model.least_squares_cov
        adjoint = r"{\mathrm{H}}" if model.field == "complex" else r"{\mathrm{T}}"
        values = model.mse, fitted.trace if fitted else None, model.prior.covariance.trace
        matrices = (
            rf"\ink{{{POSTERIOR.colour}}}{{\Sigma_x}}",
            rf"(A^{adjoint}\ink{{{READING.colour}}}{{\Sigma_2}}^{{-1}}A)^{{-1}}",
            rf"\ink{{{PRIOR.colour}}}{{\Sigma_1}}",
        )
        self.set_current()
        self._where.say(tr("In theory, at {snr} dB:", snr=format_number(snr_db)))
        for readout, value, formula, matrix in zip(
            self._readouts, values, self._formulas, matrices, strict=True
        ):
            readout.set_value(value)
            formula.set_latex(rf"= \mathrm{{tr}}\,{matrix}")
        self._no_least_squares.say(
            "" if fitted else tr("There is none: the readings alone do not determine x.")
        )

    def clear_numbers(self) -> None:
        for readout in self._readouts:
            readout.set_value(None)
        for label in (self._where, self._agreement, self._no_least_squares):
            label.say("")
