"""The right panel: the verdict, the selected entry's range, the repairs and the cause.

All that stands above the range keeps its height, so that nothing moves under the pointer during a drag.
"""

import math

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStackedWidget, QWidget

from ...model.language import tr
from ...model.notation import format_number
from ...model.scene import Scene, setting
from .. import theme
from ..editor import MatrixEditor
from ..editor.entry_range import EntryRangeControl
from ..editor.verdict import headline
from ..parts import Column, Text, detail, note, scaled, show_if
from ..workspace import Workspace
from .remedies import Remedies
from .shown import Shown
from .why import Why


class _Facts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        facts = (
            ("rank", tr("Rank"), tr("The number of eigenvalues that do not count as zero")),
            ("condition", tr("Condition"), tr("The largest eigenvalue over the smallest, in magnitude")),
            ("tolerance", tr("Tolerance"), tr("Smaller eigenvalues of the correlation matrix count as zero")),
        )
        self._values = []
        for column, (name, title, description) in enumerate(facts):
            self._values.append(Text(name=f"definiteness.{name}"))
            for row, label in enumerate((Text(title, kind="note", ink="muted"), self._values[-1])):
                label.setToolTip(description)
                grid.addWidget(label, row, column)
            self._values[-1].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            grid.setColumnStretch(column, 4 if column else 5)

    def draw(self, shown: Shown) -> None:
        texts = ["—"] * 3
        if diagnosis := shown.diagnosis:
            texts[0] = tr("{rank} of {size}", rank=diagnosis.rank, size=shown.part.size)
            for k, value in (1, diagnosis.condition_number), (2, diagnosis.tolerance):
                texts[k] = "—" if math.isnan(value) else format_number(value, 4 - k)
        for label, text in zip(self._values, texts, strict=True):
            label.setText(text)


class Results:
    def __init__(self, owner: Workspace, editor: MatrixEditor) -> None:
        self._edits = owner.edits
        self._verdict = Text(kind="heading", name="definiteness.verdict")
        self._verdict.setStyleSheet(f"font-size: {21 if theme.current().presenting else 18}px")
        self._verdict.setFixedHeight(scaled(26))
        self._verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._facts = _Facts()
        self._under_verdict = QStackedWidget()
        self._under_verdict.addWidget(self._facts)
        before = Text(
            tr("All this is before the repair."), kind="note", ink="muted", name="definiteness.before"
        )
        self._under_verdict.addWidget(before)
        self._under_verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._range = EntryRangeControl(owner, editor.changes)
        self._range.touched.connect(self._keep_selected)
        self._prompt = note(tr("Select an entry to see its valid range."))
        self._why, self._remedies = Why(owner), Remedies(owner)
        title = Text(tr("How far can it go?"), kind="heading")
        self._how_far = Column(title, self._prompt, self._range)
        verdict = Column(self._verdict, detail(self._under_verdict))
        for section in verdict, self._how_far, self._remedies, self._why:
            owner.results.addWidget(section)

    def draw(self, scene: Scene, shown: Shown) -> None:
        if shown.judged and (shown.findings or shown.judged.verdict != "semidefinite"):  # that names the rank
            self._verdict.say(*headline(shown.judged))
        elif not self._edits.previewing:
            self._verdict.say(tr("Not checked yet"), "muted")
        self._facts.draw(shown)
        self._under_verdict.setCurrentIndex(shown.part.remedy != "none")
        if shown.judged:
            show_if(self._how_far, shown.judged.verdict != "not_hermitian")
        entry = shown.entry
        show_if(self._prompt, entry is None)
        show_if(self._range, entry is not None)
        if entry:
            self._range.show_entry(scene, entry, shown.diagnosis, shown.waiting)
        self._why.draw(shown)
        self._remedies.draw(shown)

    def _keep_selected(self, row: int, column: int) -> None:
        """The first suspect stands in for a selection, and must stay once it is a suspect no more."""
        if self._edits.scene.definiteness.selected is None:
            self._edits.navigate(setting("definiteness.entry", (row, column)))
