"""One equaliser of the symbol experiment: its constellation, its figures and its error-rate curve."""

import numpy as np

from ...model.arrays import Array
from ...model.language import tr
from ...model.notation import format_number
from ...model.qam import Constellation, Equalised, QamResult
from .. import theme
from ..ink import Ink
from ..parts import Column, Text, detail, heading, note
from ..plot import Axis, Cloud, Mark, Plot, Points
from ..readouts import Readout
from ..workspace import Workspace
from .marks import ShareOutside
from .sweeps import simulated, theory_line

_SENT = Ink("text", "plus", "none")
_MOST_LISTED = 8  # streams whose SINR is given one by one


def _span(values: Array, digits: int = 3) -> str:
    low, high = (format_number(value, digits) for value in (values.min(), values.max()))
    return low if low == high else f"{low} … {high}"


class Equaliser:
    """One equaliser's constellation and figures. `name` is its field in `QamResult`."""

    def __init__(self, owner: Workspace, name: str, title: str, ink: Ink) -> None:
        self.name, self.title, self.ink = name, title, ink
        self._is_captioned = not theme.current().presenting  # large type leaves no room for legends
        path = f"lmmse.symbols.{name}"
        self.plot = Plot(owner.edits, path, tr("Constellation after {name}", name=title))
        self._rate = Readout(tr("SER"), tr("Symbol error rate"), name=f"{path}.error_rate", indent=34)
        self._sinr = Text(wrap=True, name=f"{path}.sinr")
        self._sinr.setToolTip(tr("Signal to interference and noise, from the worst stream to the best"))
        self._interval, self._remark = note(name=f"{path}.interval"), note(name=f"{path}.remark")
        self.figures = Column(
            heading(title, ink), self._rate, self._interval, self._sinr, detail(self._remark)
        )
        self.figures.box.setSpacing(2)

    def draw(self, result: QamResult) -> None:
        output: Equalised | None = getattr(result, self.name)
        self._draw_constellation(result.constellation, output)
        if output is None:
            self.clear()
            self.plot.set_stale(tr("There is none: the readings alone cannot tell the streams apart."))
            return
        self._rate.set_value(float(f"{output.error_rate:.4g}"))
        low, high = (format_number(end, 3) for end in output.interval)
        self._interval.say(tr("95% interval: {low} to {high}", low=low, high=high))
        self._sinr.say(tr("SINR = {value} dB", value=_span(output.sinr_db)))
        if output.theory is None:
            self._remark.say(tr("Symbols are shrunk by b = {bias}.", bias=_span(result.bias)))
            return
        lines = [tr("SER in Gaussian noise at this SINR: {rate}", rate=format_number(output.theory, 3))]
        if 1 < len(output.sinr) <= _MOST_LISTED:
            each = ", ".join(format_number(value, 3) for value in output.sinr_db)
            lines.insert(0, tr("By stream: {values} dB", values=each))
        self._remark.say("\n".join(lines))

    def _draw_constellation(self, constellation: Constellation, output: Equalised | None) -> None:
        """All three share one frame, so that shrinkage and noise can be compared."""
        is_real, sent = constellation.field == "real", constellation.points
        marks: list[Mark] = []
        title, legend = self.title, constellation.name if self._is_captioned else ""
        if output is not None:
            symbols = output.symbols.ravel()
            # Real symbols are spread out in the order of their trials.
            heights = np.linspace(-1, 1, len(symbols)) if is_real else symbols.imag
            points = np.nan_to_num(np.column_stack([symbols.real, heights])).clip(-1e6, 1e6)
            marks += [
                Cloud(self.ink, *Cloud.standardised(points), framed=False),
                ShareOutside(Ink("text"), points),
            ]
            if self._is_captioned:
                title = tr("{name}: SER {rate}", name=title, rate=format_number(output.error_rate, 2))
        reach = sent.real.max() + 0.9 * constellation.spacing
        corners = np.array([[-1, -1], [1, 1]]) * (reach, 1 if is_real else reach)
        marks += [
            Points(Ink("text", "none"), corners),
            Points(_SENT, np.column_stack([sent.real, sent.imag]), 4 if len(sent) < 64 else 3, name=legend),
        ]
        self.plot.set_equal(not is_real)
        axes = (Axis("x"), Axis(ticks=())) if is_real else (Axis("Re"), Axis("Im"))
        self.plot.draw(marks, *axes, title=title, subject=constellation)

    def clear(self) -> None:
        self._rate.set_value(None)
        for label in (self._interval, self._sinr, self._remark):
            label.say("")

    def curve(self, results: dict[float, QamResult]) -> list[Mark]:
        """Simulated error rates, and the closed form as far down as a simulation could follow."""
        outputs: list[Equalised] = [getattr(result, self.name) for result in results.values()]
        if not all(outputs):
            return []
        levels = np.array(list(results))
        rates, low, high = np.array([(output.error_rate, *output.interval) for output in outputs]).T
        # The biased points all but coincide with the unbiased ones, so they are drawn round them.
        is_biased = outputs[0].theory is None
        name = self.title if self._is_captioned else ""
        marks = simulated(self.ink, name, levels, rates, low, high, 4.5 if is_biased else 3, hollow=is_biased)
        if not is_biased:
            theory = np.array([output.theory for output in outputs])
            marks.insert(0, theory_line(self.ink, levels, theory, framed=False))
        return marks
