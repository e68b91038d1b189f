"""The third panel: QAM symbols through the channel, and three equalisers."""

from functools import partial

import numpy as np

from ...model.arrays import Array
from ...model.errors import InputError
from ...model.language import tr
from ...model.notation import format_number
from ...model.qam import QAM_ORDERS, Constellation, Equalised, QamResult, qam_experiment
from ...model.scene import Scene
from ...model.scene.lmmse_experiments import Sweep
from ...model.scene.lmmse_results import Receiver
from ..background import Job
from ..controls import Menu
from ..ink import Ink
from ..parts import Column, Readout, Text, detail, heading, note
from ..plot import Axis, Cloud, Mark, Plot, Points
from ..workspace import Workspace
from .chooser import PictureChooser, side_by_side
from .inks import BIASED, POSTERIOR, READING
from .panel import Panel
from .sweeps import simulated, snr_handle, theory_line, trials_control

_SENT = Ink("text", "plus", "none")
_MOST_LISTED = 8  # streams whose SINR is given one by one


def _span(values: Array, digits: int = 3) -> str:
    low, high = (format_number(value, digits) for value in (values.min(), values.max()))
    return low if low == high else f"{low} … {high}"


class _Equaliser:
    """One equaliser's constellation and figures. `name` is its field in `QamResult`."""

    def __init__(self, owner: Workspace, name: str, title: str, ink: Ink) -> None:
        self.name, self.title, self.ink = name, title, ink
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
        lines = [tr("Closed-form SER at this SINR: {rate}", rate=format_number(output.theory, 3))]
        if 1 < len(output.sinr) <= _MOST_LISTED:
            each = ", ".join(format_number(value, 3) for value in output.sinr_db)
            lines.insert(0, tr("By stream: {values} dB", values=each))
        self._remark.say("\n".join(lines))

    def _draw_constellation(self, constellation: Constellation, output: Equalised | None) -> None:
        """All three share one frame, so that shrinkage and noise can be compared."""
        is_real, sent = constellation.field == "real", constellation.points
        marks: list[Mark] = []
        if output is not None:
            symbols = output.symbols.ravel()
            # Real symbols are spread out in the order of their trials.
            heights = np.linspace(-1, 1, len(symbols)) if is_real else symbols.imag
            points = np.nan_to_num(np.column_stack([symbols.real, heights])).clip(-1e6, 1e6)
            marks.append(Cloud(self.ink, *Cloud.standardised(points), framed=False))
        reach = sent.real.max() + 0.9 * constellation.spacing
        corners = np.array([[-1, -1], [1, 1]]) * (reach, 1 if is_real else reach)
        marks += [
            Points(Ink("text", "none"), corners),
            Points(_SENT, np.column_stack([sent.real, sent.imag]), 4 if len(sent) < 64 else 3),
        ]
        self.plot.set_equal(not is_real)
        axes = (Axis("x"), Axis(ticks=())) if is_real else (Axis("Re"), Axis("Im"))
        self.plot.draw(marks, *axes, title=self.title, subject=constellation)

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
        marks = simulated(self.ink, "", levels, rates, low, high, 3)
        if outputs[0].theory is not None:
            theory = np.array([output.theory for output in outputs])
            marks.insert(0, theory_line(self.ink, levels, theory, framed=False))
        return marks


class SymbolPanel(Panel):
    def __init__(self, owner: Workspace) -> None:
        super().__init__(owner)
        self._sending: Job[QamResult] = owner.job(tr("Sending symbols"))
        self._sweeping: Job[dict[float, QamResult]] = owner.job(tr("Simulating"))
        self._shown: QamResult | None = None
        self._order = Menu(owner, "lmmse.qam_order", tr("Constellation"), {})
        self.tools.box.addWidget(self._order)
        self._equalisers = (
            _Equaliser(owner, "lmmse", tr("LMMSE"), BIASED),
            _Equaliser(owner, "unbiased", tr("Unbiased LMMSE"), POSTERIOR),
            _Equaliser(owner, "zero_forcing", tr("Zero forcing"), READING),
        )
        self._rates = Plot(owner.edits, "lmmse.error_rates", tr("Symbol error rate against SNR"), equal=False)
        self.plots = [*(equaliser.plot for equaliser in self._equalisers), self._rates]
        rows = side_by_side(*self.plots[:2]), side_by_side(*self.plots[2:])
        for row in rows:
            self.pictures.box.addWidget(row, 1)
        pictures = {
            each.name: (each.title, (rows[k // 2], each.plot)) for k, each in enumerate(self._equalisers)
        }
        pictures["error_rate"] = tr("Error rate"), (rows[1], self._rates)
        self._chooser = PictureChooser(owner, "lmmse.symbols_picture", pictures)
        self.add_chooser(self._chooser)
        self._what = Text(ink="muted", wrap=True, name="lmmse.symbols.sent")
        for widget in (self._what, *(equaliser.figures for equaliser in self._equalisers)):
            self.numbers.box.addWidget(widget)
        self.results.box.addWidget(detail(trials_control(owner)))

    def arrange(self, scene: Scene) -> None:
        part = scene.lmmse
        self._chooser.arrange(scene)
        self._order.set_options({order: Constellation(order, part.field).name for order in QAM_ORDERS})

    def draw(self, scene: Scene, receiver: Receiver) -> None:
        part = scene.lmmse
        settings = receiver.model, part.qam_order, part.trials, scene.seed
        result = self._sending.result(settings, partial(qam_experiment, *settings))
        if result is None:
            self.wait(self._sending.status)
            return
        if result is not self._shown:
            self._shown = result
            self.set_current()
            self._what.say(_summary(result, part.snr_db))
            for equaliser in self._equalisers:
                equaliser.draw(result)
        self._draw_rates(scene)

    def _draw_rates(self, scene: Scene) -> None:
        part = scene.lmmse
        try:
            sweep = Sweep.of(part, scene.seed)
            results = self._sweeping.result(
                (sweep, part.qam_order), partial(sweep.error_rates, part.qam_order)
            )
        except InputError as error:
            self._rates.set_stale(str(error))
            return
        if results is None:
            self._rates.set_stale(self._sweeping.status)
            return
        levels = np.array(list(results))
        marks = [mark for equaliser in self._equalisers for mark in equaliser.curve(results)]
        corners = Points(Ink("text", "none"), np.array([[levels[0], 0], [levels[-1], -2]]))
        axes = Axis(tr("SNR (dB)")), Axis(tr("SER"), decades=True)
        marks += [corners, snr_handle(part.snr_db or 0.0, levels)]
        self._rates.draw(marks, *axes, title=tr("Symbol error rate"), subject=(sweep, part.qam_order))

    def clear_numbers(self) -> None:
        self._shown = None
        self._what.say("")
        for equaliser in self._equalisers:
            equaliser.clear()


def _summary(result: QamResult, snr_db: float | None) -> str:
    values = {"count": f"{result.trials * len(result.bias):,}", "name": result.constellation.name}
    if snr_db is None:
        return tr("{count} symbols of {name}:", **values)
    return tr("{count} symbols of {name} at {snr} dB:", snr=format_number(snr_db), **values)
