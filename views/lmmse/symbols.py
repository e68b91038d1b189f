"""The third panel: QAM symbols through the channel, and three equalisers."""

from functools import partial

import numpy as np

from ...model.errors import InputError
from ...model.language import tr
from ...model.notation import format_number
from ...model.qam import QAM_ORDERS, Constellation, QamResult, qam_experiment
from ...model.scene import Scene
from ...model.scene.lmmse_experiments import Channel, Sweep, channel_of
from ...model.scene.lmmse_results import Receiver
from ..background import Job
from ..controls import Menu
from ..ink import Ink
from ..parts import Text, note
from ..plot import Axis, Plot, Points
from ..workspace import Workspace
from .chooser import PictureChooser, side_by_side
from .equaliser import Equaliser
from .inks import LEAST_SQUARES, POSTERIOR, UNBIASED
from .panel import Panel
from .sweeps import experiment_controls, snr_handle

_QUICK_SYMBOLS = 100_000
_NEARLY_SINGULAR = 30  # a condition number: the weakest direction is then some 30 dB down


class SymbolsPanel(Panel):
    def __init__(self, owner: Workspace) -> None:
        super().__init__(owner)
        self._sending: Job[tuple[QamResult, Channel, float | None]] = owner.job(tr("Sending symbols"))
        self._sweeping: Job[dict[float, QamResult]] = owner.job(tr("Simulating"))
        self._shown: QamResult | None = None
        self._order = Menu(owner, "lmmse.qam_order", tr("Constellation"), {})
        self.tools.box.addWidget(self._order)
        self._equalisers = (
            Equaliser(owner, "lmmse", tr("LMMSE"), POSTERIOR),
            Equaliser(owner, "unbiased", tr("Unbiased LMMSE"), UNBIASED),
            Equaliser(owner, "zero_forcing", tr("Zero forcing"), LEAST_SQUARES),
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
        self._channel = note(name="lmmse.symbols.channel")
        for widget in (self._what, self._channel, *(equaliser.figures for equaliser in self._equalisers)):
            self.numbers.box.addWidget(widget)
        self.results.box.addWidget(experiment_controls(owner))

    def arrange(self, scene: Scene) -> None:
        part = scene.lmmse
        self._chooser.arrange(scene)
        self._order.set_options({order: Constellation(order, part.field).name for order in QAM_ORDERS})

    def draw(self, scene: Scene, receiver: Receiver) -> None:
        part = scene.lmmse
        settings = receiver.model, part.qam_order, part.trials, scene.seed
        sent = self._sending.result(
            settings,
            lambda progress: (qam_experiment(*settings, progress), channel_of(receiver.model), part.snr_db),
            slow=part.trials * part.unknowns > _QUICK_SYMBOLS,
            gesture=self.owner.edits.gesture,
        )
        if sent is None:
            self.wait(self._sending.status)
            return
        result, channel, snr_db = sent
        if result is not self._shown:
            self._shown = result
            self.set_current()
            self._what.say(_summary(result, snr_db))
            self._channel.say(_verdict(channel), "muted" if channel.heard == channel.streams else "warning")
            for equaliser in self._equalisers:
                equaliser.draw(result)
        self._draw_rates(scene)

    def _draw_rates(self, scene: Scene) -> None:
        part = scene.lmmse
        try:
            sweep = Sweep.of(part, scene.seed)
            results = self._sweeping.result(
                (sweep, part.qam_order), partial(sweep.error_rates, part.qam_order), slow=True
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
        marks += [corners, *snr_handle(part.snr_db or 0.0, levels)]
        title = tr("{name} error rate", name=Constellation(part.qam_order, part.field).name)
        self._rates.draw(marks, *axes, title=title, subject=(sweep, part.qam_order))

    def clear_numbers(self) -> None:
        self._shown = None
        self._what.say("")
        self._channel.say("")
        for equaliser in self._equalisers:
            equaliser.clear()


def _verdict(channel: Channel) -> str:
    """How good the channel is, and why, if it cannot carry all its streams."""
    if channel.streams == 1:
        return "" if channel.heard else tr("The signal is weaker than the noise.")
    condition = (
        f"{channel.condition:,.0f}" if 100 <= channel.condition < 1e7 else format_number(channel.condition, 2)
    )
    if channel.heard == channel.streams:
        return tr(
            "The channel's condition number is {condition}, and the signal beats the noise "
            "in all its directions.",
            condition=condition,
        )
    counts = {"heard": channel.heard, "streams": channel.streams}
    if channel.rank < channel.streams:
        return tr(
            "The channel has rank {rank}, too low to tell {streams} streams apart at any SNR.",
            rank=channel.rank,
            streams=channel.streams,
        )
    if channel.condition >= _NEARLY_SINGULAR:
        return tr(
            "The channel is nearly singular (condition number {condition}), as when antennas are correlated. "
            "The signal beats the noise in {heard} of its {streams} directions, "
            "so the streams blur together.",
            condition=condition,
            **counts,
        )
    return tr(
        "The SNR is too low for this channel: "
        "the signal beats the noise in {heard} of its {streams} directions.",
        **counts,
    )


def _summary(result: QamResult, snr_db: float | None) -> str:
    values = {"count": f"{result.trials * len(result.bias):,}", "name": result.constellation.name}
    if snr_db is None:
        return tr("{count} symbols of {name}:", **values)
    return tr("{count} symbols of {name} at {snr} dB:", snr=format_number(snr_db), **values)
