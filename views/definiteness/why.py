"""Why the matrix fails, and where."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from ...model.definiteness import Diagnosis, describe_combination, entry_name
from ...model.definiteness.unit_diagonal import has_unit_diagonal
from ...model.definiteness.wording import digits_to_tell
from ...model.language import tr
from ...model.notation import format_number
from ...model.scene import setting
from ...model.scene.definiteness_results import Findings
from ..buttons import small_button
from ..controls import Segments
from ..parts import Column, Row, Text, detail, note, show_if
from ..workspace import Workspace
from .labelling import relabel, room_in
from .shown import RANKED, Shown

_TERMS = 8  # as many as the explanation names


class Why(Column):
    def __init__(self, owner: Workspace) -> None:
        self._owner, self._edits = owner, owner.edits
        self._places: list[tuple[int, int]] = []
        self._drawn: object = None
        self._reason = note(ink="text", name="definiteness.reason")
        self._cause = note(ink="warning", name="definiteness.rounding")
        self._combination = note(name="definiteness.combination")
        self._count = note(ink="text", name="definiteness.suspects")
        self._links = [small_button("", "", partial(self._chosen, k), link=True) for k in range(RANKED)]
        self._values = [Text(kind="note", ink="muted") for _ in range(RANKED)]
        self._rows = [
            Row(link, None, detail(value)) for link, value in zip(self._links, self._values, strict=True)
        ]
        for rank, (link, value, row) in enumerate(zip(self._links, self._values, self._rows, strict=True), 1):
            link.setObjectName(f"definiteness.suspect.{rank}")
            value.setObjectName(f"definiteness.suspect.{rank}.value")
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            value.setMinimumWidth(1)
            row.box.setSpacing(0)
        places = Column(self._count, *self._rows)
        places.box.setSpacing(0)
        choices = {"suspects": tr("Suspects"), "contradiction": tr("Contradiction")}
        self._lit = Segments(
            owner, "definiteness.lit", tr("What to light in the heatmap"), choices, view=True
        )
        super().__init__(
            Row(Text(tr("Why"), kind="heading"), None, detail(self._lit)),
            places,
            self._reason,
            self._cause,
            detail(self._combination),
            name="definiteness.why",
        )

    def draw(self, shown: Shown) -> None:
        diagnosis = shown.diagnosis
        if diagnosis or not self._edits.previewing:  # vanishing between the frames of a drag would flicker
            show_if(self, diagnosis is not None)
        drawn = shown.findings, room_in(self._owner, 2)
        if shown.findings is None or drawn == self._drawn:
            return
        self._drawn, diagnosis = drawn, shown.findings.diagnosis
        self._reason.say(diagnosis.explanation)
        self._cause.say(_likely_cause(shown.findings))
        self._combination.say(_combination(shown.findings))
        show_if(self._lit, bool(diagnosis.contradiction and len(diagnosis.suspects)))
        if diagnosis.verdict == "not_hermitian":
            self._list(diagnosis, *_disagreements(diagnosis))
        else:
            self._list(diagnosis, *_suspects(diagnosis))

    def _list(self, diagnosis: Diagnosis, title: str, items: dict[tuple[int, int], str]) -> None:
        self._places = list(items)
        self._count.say(title)
        for k, row in enumerate(self._rows):
            show_if(row, k < len(items))
        for k, (place, value) in enumerate(items.items()):
            link, label, room = self._links[k], self._values[k], room_in(self._owner, 2)
            label.setText(value)
            relabel(link, f"{k + 1}. {entry_name(diagnosis.labels, *place)}", room)
            beside = link.sizeHint().width() + label.sizeHint().width() <= room + 26
            directions = QBoxLayout.Direction
            self._rows[k].box.setDirection(directions.LeftToRight if beside else directions.TopToBottom)

    def _chosen(self, index: int) -> None:
        self._edits.navigate(setting("definiteness.entry", self._places[index]))


def _likely_cause(findings: Findings) -> str:
    if findings.sound == "upper":
        return tr("Only the upper triangle gives a valid covariance, so the slip is likely in the lower.")
    if findings.sound == "lower":
        return tr("Only the lower triangle gives a valid covariance, so the slip is likely in the upper.")
    return rounding.explanation if (rounding := findings.diagnosis.rounding) else ""


def _combination(findings: Findings) -> str:
    if not (combination := findings.combination):
        return ""
    return tr(
        "The variance of {combination} is {variance}.",
        combination=describe_combination(combination, findings.diagnosis.labels, _TERMS),
        variance=format_number(combination.variance, 3),
    )


def _disagreements(diagnosis: Diagnosis) -> tuple[str, dict[tuple[int, int], str]]:
    count = len(diagnosis.disagreements)
    if count == 1:
        title = tr("One entry disagrees with its mirror:")
    else:
        title = tr("{count} entries disagree with their mirrors, the worst first:", count=f"{count:,}")
    items = {}
    for row, column in diagnosis.disagreements[:RANKED].tolist():
        pair = diagnosis.matrix.item(row, column), diagnosis.matrix.item(column, row).conjugate()
        digits = digits_to_tell(*pair)
        items[row, column] = " ≠ ".join(format_number(value, digits, compact=True) for value in pair)
    return title, items


def _suspects(diagnosis: Diagnosis) -> tuple[str, dict[tuple[int, int], str]]:
    count = len(diagnosis.suspects)
    if count > 1:
        title = tr("Any of {count} entries could mend it alone, the likeliest first:", count=f"{count:,}")
    elif count and has_unit_diagonal(diagnosis.matrix):  # a larger variance might, but is no suspect
        title = tr("Only one correlation could mend it alone:")
    elif count:
        title = tr("Only one entry could mend it alone:")
    else:
        title = "" if diagnosis.verdict == "definite" else tr("No single entry can mend it.")
    items = {}
    for suspect in diagnosis.suspects[:RANKED]:
        value = format_number(suspect.value, 3, compact=True)
        if suspect.is_sign_slip and not suspect.value.imag:
            value += " → " + format_number(suspect.suggestion, 3)
        items[suspect.row, suspect.column] = value
    return title, items
