"""Copying the result, at the decimals asked for."""

from PySide6.QtCore import QByteArray

from ...model.definiteness import MAX_DECIMALS
from ...model.language import tr
from ...model.matrix_text import matrix_pieces
from ...model.progress import Progress
from ...model.scene import setting
from ...model.scene.checks import diagnosis_of
from ...model.scene.definiteness_results import printable
from .. import clipboard
from ..buttons import push_button
from ..controls import Menu
from ..parts import Column, Row, Text, heading
from ..workspace import Workspace
from .shown import INSTANT_SIZE, Shown


class Output(Column):
    def __init__(self, owner: Workspace) -> None:
        self._edits, self._background = owner.edits, owner.services.background
        counts = None, *range(MAX_DECIMALS + 1)
        options = {count: tr("all") if count is None else str(count) for count in counts}
        self._decimals = Menu(
            owner, "definiteness.decimals", tr("Decimals of a repair and of the copy"), options
        )
        self._copy = push_button(tr("Copy the matrix"), "definiteness.copy", self._copied)
        super().__init__(
            heading(tr("Result")), Row(self._copy, None, Text(tr("Decimals"), ink="muted"), self._decimals)
        )

    def take_focus(self) -> None:
        if self.isVisible():
            self._decimals.setFocus()

    def draw(self, shown: Shown) -> None:
        self._copy.setEnabled(shown.part.remedy == "none")
        self._copy.setToolTip(
            tr("With its labels, ready to paste into a spreadsheet")
            if self._copy.isEnabled()
            else tr("Apply or discard the repair first.")
        )

    def _copied(self) -> None:
        part = self._edits.scene.definiteness

        def written(progress: Progress) -> tuple[QByteArray, str]:
            matrix, decimals = printable(part)
            text = clipboard.packed(matrix_pieces(matrix, "excel", decimals=decimals, progress=progress))
            if part.decimals is None:
                return text, tr(
                    "Copied {rows}×{columns} at full precision.", rows=part.size, columns=part.size
                )
            if decimals is None:
                notice = tr(
                    "Copied {size}×{size}. Variances and locks keep all their digits.", size=part.size
                )
            else:
                notice = tr("Copied {size}×{size}; decimals: {count}.", size=part.size, count=decimals)
            return text, notice + " " + tr("As rounded: {verdict}.", verdict=diagnosis_of(matrix).headline)

        def deliver(result: tuple[QByteArray, str]) -> None:
            clipboard.put(result[0])
            self._edits.notify(result[1])

        def offer_repair(reason: str) -> None:
            if self._edits.scene.definiteness.matrix is part.matrix:
                self._edits.navigate(setting("definiteness.remedy", "nearest"))
            self._edits.notify(reason, problem=True)

        self._background.copying.once(written, deliver, failed=offer_repair, inline=part.size <= INSTANT_SIZE)
