"""The left panel: the SNR, the readings and the prior."""

from PySide6.QtWidgets import QWidget

from ...model.arrays import MAX_DIMENSION
from ...model.language import tr
from ...model.scene.lmmse import LmmseScene
from ...model.scene.lmmse_experiments import HIGHEST_SNR, LOWEST_SNR
from ..controls import NumberField, Slider, Stepper, sampling_controls
from ..editor import MatrixEditor
from ..formula import Formula
from ..parts import Column, Row, Text, detail, heading, note, show_if
from ..workspace import Workspace
from .inks import PRIOR, READING


def _sized(caption: str, stepper: Stepper) -> QWidget:
    return detail(Row(Text(caption, kind="note", ink="muted"), stepper))


class Inputs:
    def __init__(self, owner: Workspace) -> None:
        blue, red = PRIOR.colour, READING.colour
        problems = note(name="lmmse.snr_db.problem")
        field = NumberField(owner, "lmmse.snr_db", tr("SNR"), real=True, problems=problems, unit="dB")
        field.setToolTip(tr("Signal-to-noise ratio, tr AΣ₁Aᴴ / tr Σ₂. Setting it scales Σ₂."))
        number = Row(Text(tr("SNR"), kind="value", ink=red), field, Text("dB", ink="muted"))
        number.box.setStretchFactor(field, 1)
        slider = Slider(owner, "lmmse.snr_db", tr("SNR"), LOWEST_SNR, HIGHEST_SNR, ink=red)
        meaning = detail(note(tr("Signal over noise for this A: tr AΣ₁Aᴴ / tr Σ₂")))
        self._snr = Column(number, slider, problems, meaning)
        self._snr.box.setSpacing(3)
        self._no_snr = note(name="lmmse.no_snr")
        model = Formula(
            rf"\ink{{{red}}}{{y}} = A\,\ink{{{blue}}}{{x}} + \ink{{{red}}}{{w}}", name="lmmse.model"
        )
        readings = Stepper(owner, "lmmse.readings", tr("Number of readings"), 1, MAX_DIMENSION)
        unknowns = Stepper(owner, "lmmse.unknowns", tr("Number of unknowns"), 1, MAX_DIMENSION)
        self._y = MatrixEditor(owner, "lmmse.y", "y", tr("observation"), "vector", ink=red)
        self._sampling = Column(sampling_controls(owner))
        for section in (
            Column(model, self._snr, self._no_snr),
            Column(
                heading(tr("Readings"), READING, _sized(tr("rows of A"), readings)),
                MatrixEditor(owner, "lmmse.A", "A", tr("channel"), rows=4),
                self._y,
                MatrixEditor(owner, "lmmse.noise_cov", "Σ₂", tr("noise"), "covariance", ink=red, rows=4),
            ),
            Column(
                heading(tr("Prior"), PRIOR, _sized(tr("unknowns"), unknowns)),
                MatrixEditor(owner, "lmmse.prior_mean", "r", tr("mean"), "vector", ink=blue),
                MatrixEditor(
                    owner, "lmmse.prior_cov", "Σ₁", tr("covariance"), "covariance", ink=blue, rows=4
                ),
            ),
            self._sampling,
        ):
            owner.inputs.addWidget(section)

    def draw(self, part: LmmseScene) -> None:
        for widget in (self._y, self._sampling):  # the experiments draw their own y, and have no clouds
            show_if(widget, part.panel == "estimate")
        has_snr = part.snr_db is not None
        self._snr.setEnabled(has_snr)
        self._no_snr.say("" if has_snr else tr("An SNR needs a signal and a noise of positive power."))
