"""What the parts of this workspace share: inks, names, and ways to ask for work and for changes."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtWidgets import QPushButton, QToolButton

from ...model.errors import InputError
from ...model.kronecker import KroneckerProduct, entry_name
from ...model.progress import Progress
from ...model.scene.matrix_normal import Step
from ..background import Job
from ..buttons import push_button, small_button
from ..ink import Ink
from ..readouts import Terms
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
    return push_button(text, f"{PART}.{name}", action, description)


def link(name: str, text: str, description: str, action: Callable[[], object]) -> QToolButton:
    return small_button(text, description, action, name=f"{PART}.{name}", link=True)


def table(name: str, description: str, **options: Any) -> HeatTable:
    made = HeatTable(description, **options)
    made.setObjectName(f"{PART}.{name}")
    return made


def entry_names(product: KroneckerProduct, indices: range, symbol: str = "X") -> list[str]:
    """The entries at these places of the stacked vector."""
    rows, columns = (each.tolist() for each in product.positions(indices))
    return [entry_name(i, j, symbol) for i, j in zip(rows, columns, strict=True)]


def large_terms(name: str, pixels: int) -> Terms:
    return Terms(f"{PART}.{name}", pixels)
