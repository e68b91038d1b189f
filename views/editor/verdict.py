"""The live verdict under a covariance."""

from collections.abc import Callable

from ...model.definiteness import Diagnosis
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene.checks import INSTANT_SIZE, diagnosis_of
from ..background import Job
from ..parts import Column, Row, note, show_if, small_button
from ..theme import Role
from ..workspace import Workspace


def headline(diagnosis: Diagnosis) -> tuple[str, Role]:
    """The verdict in a few words, and its colour."""
    match diagnosis.verdict:
        case "definite":
            return "✓ " + tr("Positive definite"), "good"
        case "semidefinite":
            return "◐ " + tr("Semidefinite, rank {rank}", rank=diagnosis.rank), "warning"
        case "indefinite":
            return "✕ " + tr("Indefinite"), "error"
    return "✕ " + diagnosis.headline, "error"


def _worded(matrix: Matrix) -> tuple[str, Role, str]:
    diagnosis = diagnosis_of(matrix)
    return *headline(diagnosis), "" if diagnosis.is_valid else diagnosis.explanation


class VerdictLine(Column):
    def __init__(self, owner: Workspace, name: str, examine: Callable[[], None]) -> None:
        self.headline, self.reason = note(name=f"{name}.verdict"), note(name=f"{name}.reason")
        self._why = small_button(
            tr("Find out why"), tr("Open in the Definiteness workspace"), examine, link=True
        )
        self._why.setObjectName(f"{name}.why")
        line = Row(self.headline, self._why)
        line.box.setStretch(0, 1)
        super().__init__(line, self.reason)
        self.box.setSpacing(0)
        self._check: Job[tuple[str, Role, str]] = owner.job(tr("Checking the matrix"))

    def judge(self, matrix: Matrix) -> None:
        words = self._check.result(matrix, lambda _: _worded(matrix), inline=matrix.shape[0] <= INSTANT_SIZE)
        unknown: tuple[str, Role, str] = tr("Not checked yet"), "muted", ""
        verdict, ink, reason = words or unknown
        self.headline.say(verdict, ink)
        self.reason.say(reason)
        show_if(self._why, bool(reason))
