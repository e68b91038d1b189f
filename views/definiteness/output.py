"""Handing the result on: to the clipboard, or back to the workspace that it came from."""

from PySide6.QtGui import QGuiApplication

from ...model.definiteness import MAX_DECIMALS
from ...model.language import tr
from ...model.matrix_text import format_matrix
from ...model.progress import Progress
from ...model.scene import Scene, setting
from ...model.scene.definiteness_origin import origin_of, taken_back
from ...model.scene.definiteness_results import printable
from ..controls import Menu
from ..parts import Column, Row, Text, detail, heading, note, show_if
from ..workspace import Workspace
from .buttons import button, relabel
from .shown import INSTANT_SIZE, Shown


class Output(Column):
    def __init__(self, owner: Workspace) -> None:
        self._edits = owner.edits
        self._writing = owner.job(tr("Copying"))
        counts = None, *range(MAX_DECIMALS + 1)
        options = {count: tr("all") if count is None else str(count) for count in counts}
        decimals = Menu(owner, "definiteness.decimals", tr("Decimals of a repair and of the copy"), options)
        self._copy = button(tr("Copy the matrix"), "copy", self._copied)
        self._copy.setToolTip(tr("With its labels, ready to paste into a spreadsheet"))
        self._back = button("", "take_back", self._take_back, primary=True)
        self._remark = note(name="definiteness.origin")
        copying = Row(self._copy, None, Text(tr("Decimals"), ink="muted"), decimals)
        super().__init__(detail(Column(heading(tr("Result")), copying)), self._back, self._remark)

    def draw(self, scene: Scene, shown: Shown) -> None:
        part, origin = shown.part, origin_of(scene)
        name = part.origin_symbol or part.origin
        previewing = part.remedy != "none"
        for widget in (self._copy, self._back):
            widget.setEnabled(not previewing)
        show_if(self._back, origin is not None)
        remark = ""
        if origin is not None:
            relabel(self._back, tr("Take it back to {name}", name=name), 185)
            if origin.shape != part.matrix.shape:
                remark = tr(
                    "{name} is {old}×{old}: its workspace will be resized to match {new}×{new}.",
                    name=name,
                    old=origin.shape[0],
                    new=part.size,
                )
        elif part.origin:
            remark = tr("This came from {name}, which no longer exists.", name=name)
        self._remark.say(tr("Apply or discard the repair first.") if previewing else remark)

    def _copied(self) -> None:
        part = self._edits.scene.definiteness

        def written(_: Progress) -> tuple[str, int | None]:
            matrix, decimals = printable(part)
            return format_matrix(matrix, "excel", decimals=decimals), decimals

        def deliver(result: tuple[str, int | None]) -> None:
            QGuiApplication.clipboard().setText(result[0])
            if part.decimals is None:
                notice = tr("Copied {rows}×{columns} at full precision.", rows=part.size, columns=part.size)
            elif result[1] is None:
                notice = tr(
                    "Copied {size}×{size}. Variances and locks keep all their digits.", size=part.size
                )
            else:
                notice = tr("Copied {size}×{size}; decimals: {count}.", size=part.size, count=part.decimals)
            self._edits.notify(notice)

        def offer_repair(reason: str) -> None:
            self._edits.navigate(setting("definiteness.remedy", "nearest"))
            self._edits.notify(reason, problem=True)

        self._writing.once(written, deliver, failed=offer_repair, inline=part.size <= INSTANT_SIZE)

    def _take_back(self) -> None:
        self._edits.commit(tr("Take the matrix back"), taken_back)
