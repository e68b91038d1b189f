"""Joins the definiteness workspace's three panels to its results."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent

from ...model.definiteness import Diagnosis
from ...model.errors import InputError
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.progress import Progress
from ...model.scene import Scene
from ...model.scene.checks import diagnosis_of
from ...model.scene.definiteness import DefinitenessScene
from ...model.scene.definiteness_results import Proposal, entry_to_mend, find, propose
from .. import theme
from ..workspace import Services, Workspace
from .inputs import Inputs
from .pictures import Pictures
from .results import Results
from .shown import INSTANT_SIZE, Locks, Shown


def _judged(matrix: Matrix) -> Diagnosis:
    diagnosis = diagnosis_of(matrix)
    _ = diagnosis.verdict  # worked out on demand, which must not be on the GUI thread
    return diagnosis


class DefinitenessWorkspace(Workspace):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._judging = self.job(tr("Checking the matrix"))
        self._finding = self.job(tr("Examining the matrix"))
        self._repairing = self.job(tr("Repairing"))
        self._locks = Locks.of(DefinitenessScene())
        self._inputs = Inputs(self)
        self._pictures = Pictures(self, self._inputs.editor)
        self._results = Results(self, self._inputs.editor)
        self._pictures.bar.applied.connect(self._inputs.output.take_focus)
        self.splitterMoved.connect(self.outdated)
        if theme.current().presenting:  # the heatmap has the numbers too, so the editor gives way
            self.setSizes([226, 516, 280])

    def default_hint(self, scene: Scene) -> str:
        return tr("Click an entry and drag it through its valid range, or paste a matrix of your own.")

    def draw(self, scene: Scene) -> None:
        shown = self._worked_out(scene.definiteness)
        self._inputs.draw(scene, shown)
        self._pictures.draw(shown)
        self._results.draw(scene, shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.outdated.emit()  # the grid and the buttons' text follow the panels

    def event(self, event: QEvent) -> bool:
        """Paste replaces the matrix wherever the focus is, unless a grid or a text box takes it first."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            if event.type() == QEvent.Type.KeyPress:
                self._inputs.paste()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.edits.scene.definiteness.remedy != "none":
            self._pictures.bar.discard()
        else:
            event.ignore()

    def _worked_out(self, part: DefinitenessScene) -> Shown:
        matrix, inline = part.matrix, part.size <= INSTANT_SIZE
        if not self._locks.are_those_of(part):
            self._locks = Locks.of(part)
        # The verdict comes first: in a large matrix it takes a small share of the time.
        judged = self._judging.result(matrix, lambda _: _judged(matrix), inline=inline)
        findings = None
        if judged:
            findings = self._finding.result(matrix, lambda progress: find(matrix, progress), inline=inline)
        waiting = (self._finding if judged else self._judging).status
        entry = entry_to_mend(part, findings.diagnosis, self._locks.mask) if findings else None
        proposal, refusal = None, ""
        if findings and part.remedy != "none":
            proposal, refusal = self._proposal(part, entry if part.remedy == "entry" else None)
            waiting = self._repairing.status
        return Shown(part, self._locks, judged, findings, entry, proposal, refusal, waiting)

    def _proposal(
        self, part: DefinitenessScene, entry: tuple[int, int] | None
    ) -> tuple[Proposal | None, str]:
        def work(progress: Progress) -> Proposal:
            return propose(part, entry, progress)

        try:
            key = part.matrix, part.remedy, part.locks, part.decimals, entry
            return self._repairing.result(key, work), ""
        except InputError as error:
            return None, str(error)
