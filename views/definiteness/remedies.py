"""The repairs on offer. Each only starts a preview."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from ...model.arrays import rounded
from ...model.definiteness import Suspect, entry_name
from ...model.language import tr
from ...model.scene import setting
from ...model.scene.definiteness import DefinitenessScene, Remedy
from ..buttons import push_button
from ..parts import Column, Text, restyle, show_if
from ..workspace import Workspace
from .labelling import relabel, room_in
from .shown import INSTANT_SIZE, Shown

_MIRRORS: tuple[Remedy, ...] = "upper", "lower", "average"


def _may_need_rounding(part: DefinitenessScene) -> bool:
    values = part.matrix.values
    if part.decimals is None:
        return False
    return part.size > INSTANT_SIZE or bool((rounded(values, part.decimals) != values).any())


class Remedies(Column):
    def __init__(self, owner: Workspace) -> None:
        self._owner, self._edits = owner, owner.edits
        titles: dict[Remedy, str] = {
            "entry": "",
            "nearest": "",
            "upper": tr("Mirror the upper triangle"),
            "lower": tr("Mirror the lower triangle"),
            "average": tr("Average the two"),
        }
        self._buttons = {
            remedy: push_button(title, f"definiteness.repair.{remedy}", partial(self._chosen, remedy))
            for remedy, title in titles.items()
        }
        for each in self._buttons.values():
            each.setCheckable(True)
        super().__init__(
            Text(tr("Repair"), kind="heading"), *self._buttons.values(), name="definiteness.repair"
        )
        self._first: Remedy | None = None
        QShortcut(QKeySequence("Ctrl+R"), self).activated.connect(self._preview_first)

    def draw(self, shown: Shown) -> None:
        part, diagnosis = shown.part, shown.diagnosis
        self.setEnabled(diagnosis is not None)
        if diagnosis is None:
            show_if(self, self._edits.previewing and not self.isHidden())
            return
        offered: list[Remedy] = []
        advised: Remedy | None = shown.findings.sound if shown.findings else None
        room = room_in(self._owner, 2)
        if diagnosis.verdict == "not_hermitian":
            offered += _MIRRORS
        elif diagnosis.verdict == "definite":
            offered += ["nearest"] if _may_need_rounding(part) else []
            relabel(self._buttons["nearest"], tr("Round, keeping it definite"), room)
        else:
            offered.append("nearest")
            relabel(self._buttons["nearest"], tr("Nearest definite matrix"), room)
            if (entry := shown.mendable) and (valid := diagnosis.entry_range(*entry)):
                offered.append("entry")
                name = entry_name(diagnosis.labels, *entry)
                is_slip = Suspect(*entry, diagnosis.matrix.item(*entry), valid).is_sign_slip
                advised = "entry" if is_slip else None
                text = (
                    tr("Flip the sign of {entry}", entry=name)
                    if is_slip
                    else tr("Change {entry} alone", entry=name)
                )
                relabel(self._buttons["entry"], text, room)
        show_if(self, bool(offered))
        self._first = advised or next(iter(offered), None)
        for remedy, each in self._buttons.items():
            show_if(each, remedy in offered)
            each.setChecked(remedy == part.remedy)
            restyle(each, "kind", "primary" if remedy == advised and part.remedy == "none" else "")

    def _preview_first(self) -> None:
        self._edits.catch_up()
        if self._first and (button := self._buttons[self._first]).isVisible() and self.isEnabled():
            button.setFocus(Qt.FocusReason.ShortcutFocusReason)
            button.click()

    def _chosen(self, remedy: Remedy) -> None:
        again = self._edits.scene.definiteness.remedy == remedy
        self._edits.navigate(setting("definiteness.remedy", "none" if again else remedy))
