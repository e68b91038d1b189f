"""What the two experiments share: the trials control, and marks on a logarithmic plot against SNR."""

import numpy as np

from ...model.arrays import Array
from ...model.language import tr
from ...model.notation import format_number
from ...model.scene import Change, setting
from ...model.scene.lmmse import MAX_TRIALS, MIN_TRIALS
from ..controls import Stepper
from ..ink import Ink
from ..parts import Row, Text
from ..plot import Curve, Drag, ErrorBars, Mark, Points, Rule
from ..workspace import Workspace


def trials_control(owner: Workspace) -> Row:
    trials = Stepper(owner, "lmmse.trials", tr("Trials at each SNR"), MIN_TRIALS, MAX_TRIALS, by_ratio=True)
    return Row(Text(tr("Trials"), ink="muted"), None, trials)


@np.errstate(all="ignore")
def theory_line(ink: Ink, levels: Array, values: Array, *, framed: bool = True) -> Mark:
    points = np.column_stack([levels, np.log10(values)])
    return Curve(ink, points[np.isfinite(points[:, 1])], framed=framed)


@np.errstate(all="ignore")
def simulated(
    ink: Ink, name: str, levels: Array, values: Array, low: Array, high: Array, radius: float
) -> list[Mark]:
    """Points with their intervals. Zero has no place on a logarithmic axis, and is left out."""
    kept = (values > 0) & np.isfinite(values) & np.isfinite(high)
    lows, highs = np.log10(np.maximum(low, values * 1e-3)[kept]), np.log10(high[kept])
    points = np.column_stack([levels[kept], np.log10(values[kept])])
    return [Points(ink, points, radius, name=name), ErrorBars(ink, levels[kept], lows, highs)]


def snr_handle(snr_db: float, levels: Array) -> Mark:
    """An upright line at the present SNR, which drags it within the plotted range."""

    def moved(start: Array, now: Array) -> Change:
        return setting("lmmse.snr_db", round(float(now[0].clip(levels[0], levels[-1])), 1))

    drag = Drag(tr("Change {name}", name=tr("SNR")), moved)
    return Rule(Ink("text", "none"), (1, 0), snr_db, f"{format_number(snr_db, 3)} dB", drag=drag)
