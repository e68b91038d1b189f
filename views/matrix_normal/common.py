"""What the parts of this workspace share: inks, names, and ways to ask for work and for changes."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from ...model.errors import InputError
from ...model.progress import Progress
from ...model.scene.matrix_normal import Step
from ..background import Job
from ..ink import Ink
from ..parts import Terms, named, scaled
from ..table import HeatTable
from ..theme import Role
from ..workspace import Workspace

T = TypeVar("T")
PART = "matrix_normal"
U_INK: Role = "blue"
V_INK: Role = "vermilion"
FIRST, SECOND = Ink("green", "diamond"), Ink("purple", "square", "dashed")  # the two entries of a cell
STEP_SYMBOLS: dict[Step, str] = {"Z": "Z", "left": "Y", "both": "E", "X": "X"}


def view(owner: Workspace, **fields: Any) -> None:
    """Change how the matrix normal is viewed."""
    owner.edits.navigate(lambda scene: replace(scene, matrix_normal=replace(scene.matrix_normal, **fields)))


def outcome(
    job: Job[T], key: Hashable, work: Callable[[Progress], T], *, inline: bool = False
) -> tuple[T | None, str]:
    """The job's result, or None and the reason why there is none."""
    try:
        result = job.result(key, work, inline=inline)
    except InputError as error:
        return None, str(error)
    return result, job.status if result is None else ""


def button(name: str, text: str, description: str, action: Callable[[], object]) -> QPushButton:
    made = named(QPushButton(text), f"{PART}.{name}", description)
    made.setToolTip(description)
    made.clicked.connect(lambda: action())
    return made


def table(name: str, description: str, **options: Any) -> HeatTable:
    made = HeatTable(description, **options)
    made.setObjectName(f"{PART}.{name}")
    return made


def tab_after(previous: QWidget, container: QWidget) -> None:
    """Controls that are built late would otherwise come last in the whole window's tab order."""
    for widget in container.findChildren(QWidget):
        takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if takes_tab and widget.window() is container.window():  # a menu's list is a window of its own
            QWidget.setTabOrder(previous, widget)
            previous = widget


def large_terms(name: str, pixels: int) -> Terms:
    terms = Terms(f"{PART}.{name}")
    terms.setStyleSheet(f"font-size: {scaled(pixels)}px")
    terms.setFixedHeight(scaled(1.45 * pixels))
    return terms
