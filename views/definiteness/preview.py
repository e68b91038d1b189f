"""The bar over the heatmap while a repair is previewed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent

from ...model.language import tr
from ...model.notation import format_number
from ...model.scene import setting
from ...model.scene.definiteness_results import Proposal
from .. import theme
from ..buttons import push_button
from ..controls.choices import SegmentedButtons
from ..editor.verdict import headline
from ..parts import Column, Row, Text, detail, named, note, show_if
from ..workspace import Workspace
from .shown import Shown


def _summary(proposal: Proposal) -> str:
    if proposal.largest is None:
        return tr("Nothing needs to change.")
    change = proposal.repair.describe_change(*proposal.largest)
    if proposal.count == 1:
        return tr("One entry changes: {change}.", change=change)
    return tr(
        "{count} entries change, by {distance} in the Frobenius norm. The most: {change}.",
        count=f"{proposal.count:,}",
        distance=format_number(proposal.repair.distance),
        change=change,
    )


class PreviewBar(Column):
    applied = Signal()

    def __init__(self, owner: Workspace) -> None:
        self._edits = owner.edits
        self._proposal: Proposal | None = None
        self._title = Text(kind="heading", wrap=True, name="definiteness.preview.verdict")
        self._summary = note(ink="text", name="definiteness.preview.text")
        self._apply = push_button(tr("Apply"), "definiteness.apply", self._applied, primary=True)
        choices = SegmentedButtons({False: tr("Result"), True: tr("Change")})
        self._shows = named(choices, "definiteness.shows_change", tr("What the preview shows"))
        choices.chosen.connect(
            lambda change: owner.edits.navigate(setting("definiteness.shows_change", change))
        )
        head = Row(
            self._title,
            detail(choices),
            self._apply,
            push_button(tr("Discard"), "definiteness.discard", self.discard),
        )
        head.box.setStretch(0, 1)
        super().__init__(head, self._summary, name="definiteness.preview")
        self.box.setSpacing(1)
        self.box.setContentsMargins(22, 12, 20, 10)
        self.hide()

    def draw(self, shown: Shown) -> None:
        is_new = shown.proposal is not self._proposal
        self._proposal = proposal = shown.proposal
        show_if(self, shown.part.remedy != "none")
        if self.isHidden():
            return
        self._shows.setEnabled(proposal is not None)
        self._shows.select(shown.shows_change)
        self._apply.setEnabled(proposal is not None and proposal.count > 0)
        if proposal:
            verdict, ink = headline(proposal.diagnosis)
            self._title.say(tr("Preview: {verdict}", verdict=verdict), ink)
            self._summary.say(_summary(proposal))
            if is_new and (focused := self.window().focusWidget()) and focused.inherits("QPushButton"):
                self._apply.setFocus()
        elif shown.refusal:
            self._title.say(tr("This repair cannot be made"), "error")
            self._summary.say(shown.refusal)
        else:
            self._title.say(shown.waiting, "muted")
            self._summary.say("")

    def discard(self) -> None:
        self._edits.navigate(setting("definiteness.remedy", "none"))

    def _applied(self) -> None:
        if proposal := self._proposal:
            self.discard()  # first, so that undo returns to the old matrix and not to this preview
            self._edits.commit(
                tr("Repair the matrix"),
                lambda scene: scene.set("definiteness.matrix", proposal.matrix).set(
                    "definiteness.entry", proposal.largest or ()
                ),
            )
            self._edits.notify(_summary(proposal))
            self.applied.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and focused is self._apply:
            self._apply.click()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(look.colour("highlight", 0.7))
            painter.setBrush(look.colour("highlight", 0.12))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(12.5, 6.5, -12.5, -3.5), 6, 6)
