"""What the two experiments share: their controls, and marks on a logarithmic plot against SNR."""

import numpy as np
from PySide6.QtWidgets import QWidget

from ...model.arrays import Array
from ...model.language import tr
from ...model.notation import format_number
from ...model.scene import Change, setting
from ...model.scene.lmmse import MAX_TRIALS, MIN_TRIALS
from ..controls import Stepper
from ..controls.sampling import with_seed
from ..ink import Ink
from ..plot import Curve, Drag, ErrorBars, Mark, Points, Rule
from ..workspace import Workspace
from .marks import FootNote


def experiment_controls(owner: Workspace) -> QWidget:
    trials = Stepper(owner, "lmmse.trials", tr("Trials at each SNR"), MIN_TRIALS, MAX_TRIALS, by_ratio=True)
    return with_seed(owner, tr("Trials"), trials)


@np.errstate(all="ignore")
def theory_line(ink: Ink, levels: Array, values: Array, *, framed: bool = True) -> Mark:
    points = np.column_stack([levels, np.log10(values)])
    return Curve(ink, points[np.isfinite(points[:, 1])], framed=framed)


@np.errstate(all="ignore")
def simulated(
    ink: Ink,
    name: str,
    levels: Array,
    values: Array,
    low: Array,
    high: Array,
    radius: float,
    *,
    hollow: bool = False,
) -> list[Mark]:
    """Points with their intervals. Zero has no place on a logarithmic axis, and is left out."""
    kept = (values > 0) & np.isfinite(values) & np.isfinite(high)
    lows, highs = np.log10(np.maximum(low, values * 1e-3)[kept]), np.log10(high[kept])
    points = np.column_stack([levels[kept], np.log10(values[kept])])
    return [Points(ink, points, radius, hollow, name=name), ErrorBars(ink, levels[kept], lows, highs)]


def snr_handle(snr_db: float, levels: Array) -> list[Mark]:
    """An upright line at the present SNR, which drags it within the plotted range."""

    def moved(start: Array, now: Array) -> Change:
        return setting("lmmse.snr_db", round(float(now[0].clip(levels[0], levels[-1])), 1))

    drag = Drag(tr("Change {name}", name=tr("SNR")), moved)
    ink = Ink("text", "none")
    return [Rule(ink, (1, 0), snr_db, drag=drag), FootNote(ink, snr_db, f"{format_number(snr_db, 3)} dB")]
