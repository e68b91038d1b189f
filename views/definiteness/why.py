"""Why the matrix fails, and where."""

from functools import partial

from ...model.definiteness import Diagnosis, describe_combination, entry_name
from ...model.language import tr
from ...model.notation import format_number
from ...model.scene import setting
from ..controls import Segments
from ..parts import Column, Row, Text, detail, note, show_if, small_button
from ..workspace import Workspace
from .buttons import relabel
from .shown import RANKED, Shown

_ROOM = 215


class Why(Column):
    def __init__(self, owner: Workspace) -> None:
        self._edits = owner.edits
        self._places: list[tuple[int, int]] = []
        self._drawn: Diagnosis | None = None
        self._reason = note(ink="text", name="definiteness.reason")
        self._rounding = note(ink="warning", name="definiteness.rounding")
        self._combination = note(name="definiteness.combination")
        self._count = note(ink="text", name="definiteness.suspects")
        self._links = [small_button("", "", partial(self._chosen, k), link=True) for k in range(RANKED)]
        self._values = [Text(kind="note", ink="muted") for _ in range(RANKED)]
        self._rows = [
            Row(link, None, detail(value)) for link, value in zip(self._links, self._values, strict=True)
        ]
        for rank, link in enumerate(self._links, 1):
            link.setObjectName(f"definiteness.suspect.{rank}")
        places = Column(self._count, *self._rows)
        places.box.setSpacing(0)
        choices = {"suspects": tr("Suspects"), "contradiction": tr("Contradiction")}
        self._lit = Segments(
            owner, "definiteness.lit", tr("What to light in the heatmap"), choices, view=True
        )
        super().__init__(
            Row(Text(tr("Why"), kind="heading"), None, detail(self._lit)),
            self._reason,
            self._rounding,
            detail(self._combination),
            places,
            name="definiteness.why",
        )

    def draw(self, shown: Shown) -> None:
        diagnosis = shown.diagnosis
        if diagnosis or not self._edits.previewing:  # vanishing between the frames of a drag would flicker
            show_if(self, diagnosis is not None)
        if diagnosis is None or diagnosis is self._drawn:
            return
        self._drawn = diagnosis
        self._reason.say(diagnosis.explanation)
        self._rounding.say(diagnosis.rounding.explanation if diagnosis.rounding else "")
        self._combination.say(_combination(diagnosis))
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
            label = self._values[k]
            label.setText(value)
            room = _ROOM - (label.sizeHint().width() if label.isVisibleTo(self._rows[k]) else 0)
            relabel(self._links[k], f"{k + 1}. {entry_name(diagnosis.labels, *place)}", room)

    def _chosen(self, index: int) -> None:
        self._edits.navigate(setting("definiteness.entry", self._places[index]))


def _combination(diagnosis: Diagnosis) -> str:
    if not (combination := diagnosis.combination):
        return ""
    return tr(
        "The variance of {combination} is {variance}.",
        combination=describe_combination(combination, diagnosis.labels, terms=4),
        variance=format_number(combination.variance, 3),
    )


def _disagreements(diagnosis: Diagnosis) -> tuple[str, dict[tuple[int, int], str]]:
    count = len(diagnosis.disagreements)
    if count == 1:
        title = tr("One entry disagrees with its mirror:")
    else:
        title = tr("{count} entries disagree with their mirrors, the worst first:", count=f"{count:,}")
    places = diagnosis.disagreements[:RANKED].tolist()
    return title, {
        (row, column): format_number(diagnosis.matrix.item(row, column), 3, compact=True)
        for row, column in places
    }


def _suspects(diagnosis: Diagnosis) -> tuple[str, dict[tuple[int, int], str]]:
    count = len(diagnosis.suspects)
    if count > 1:
        title = tr("Any of {count} entries could mend it alone, the likeliest first:", count=f"{count:,}")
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
