"""A lesson as a value: steps whose words quote quantities, and tasks that are conditions on those."""

import itertools
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ..errors import InputError
from ..language import tr
from ..matrix_text import parse_number
from ..matrix_text.number import excerpt
from .quantities import Quantity, written
from .scene import WORKSPACES, Scene, WorkspaceName

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}:]*)(?::(%|1[0-7]|[1-9]))?\}|[{}]")
_CONDITION = re.compile(r"\s*(\S[^<>=!]*?)\s*(<=|>=|==|!=|<|>)\s*(\S.*?)\s*")
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Run(NamedTuple):
    """A stretch of plain text. A live one is a quantity's value."""

    text: str
    is_live: bool = False


class _Quote(NamedTuple):
    quantity: Quantity
    style: str  # a number of digits, or "%"

    def text(self, scene: Scene) -> str:
        value = self.quantity.value(scene)
        if self.style != "%":
            return written(value, int(self.style))
        return written(100 * value, 3) + "%" if isinstance(value, int | float) else written(value)


@dataclass(frozen=True)
class Words:
    """One text in one or more languages, with {quantities} in it."""

    versions: Mapping[str, tuple[str | _Quote, ...]]

    @classmethod
    def parse(cls, texts: Mapping[str, str], scene: Scene) -> Self:
        return cls({language: _pieces(text, scene) for language, text in texts.items()})

    def runs(self, scene: Scene, language: str) -> list[Run]:
        """In `language`, or else in the first one that there is."""
        pieces = self.versions.get(language) or next(iter(self.versions.values()), ())
        return [Run(piece) if isinstance(piece, str) else Run(piece.text(scene), True) for piece in pieces]

    def text(self, scene: Scene, language: str) -> str:
        return "".join(run.text for run in self.runs(scene, language))


def _pieces(text: str, scene: Scene) -> tuple[str | _Quote, ...]:
    pieces: list[str | _Quote] = []
    end = 0
    for found in _BRACES.finditer(text):
        pieces.append(text[end : found.start()])
        if found[1] is not None:
            pieces.append(_Quote(Quantity.parse(found[1].strip(), scene), found[2] or "4"))
        elif len(found[0]) == 2:
            pieces.append(found[0][0])
        else:
            message = tr(
                "The brace in “{text}” does not enclose a quantity. Write a brace twice to show it.",
                text=excerpt(text[found.start() :]),
            )
            raise InputError(message)
        end = found.end()
    return tuple(piece for piece in (*pieces, text[end:]) if piece)


@dataclass(frozen=True)
class Condition:
    """A quantity compared with a number, a 'word' or another quantity."""

    left: Quantity
    comparison: str
    right: Quantity | complex | str

    @classmethod
    def parse(cls, text: str, scene: Scene) -> Self:
        if not (found := _CONDITION.fullmatch(text)):
            raise InputError(
                tr("“{text}” is not a comparison such as fusion.gain > 0.5.", text=excerpt(text))
            )
        left, comparison, right = found.groups()
        other: Quantity | complex | str
        if len(right) > 1 and right[0] == right[-1] and right[0] in "'\"":
            other = right[1:-1]
        else:
            other = Quantity.parse(right, scene) if re.match(r"[A-Za-z|]", right) else parse_number(right)
        condition = cls(Quantity.parse(left, scene), comparison, other)
        sides = condition._sides(scene)
        if all(side is not None for side in sides) and not condition._can_compare(*sides):
            message = tr(
                "“{text}” compares {left} with {right}. Compare two real numbers, or two words.",
                text=text,
                left=written(sides[0]),
                right=written(sides[1]),
            )
            raise InputError(message)
        return condition

    def holds(self, scene: Scene) -> bool:
        """False while either side has no value."""
        left, right = self._sides(scene)
        if not self._can_compare(left, right):
            return False
        if self.comparison not in ("==", "!="):
            left, right = left.real, right.real
        return _COMPARISONS[self.comparison](left, right)

    def _sides(self, scene: Scene) -> tuple[Any, Any]:
        right = self.right
        return self.left.value(scene), right.value(scene) if isinstance(right, Quantity) else right

    def _can_compare(self, *sides: Any) -> bool:
        is_equality = self.comparison in ("==", "!=")
        if all(isinstance(side, str) for side in sides):
            return is_equality
        return all(
            isinstance(side, int | float | complex) and (is_equality or not side.imag) for side in sides
        )


@dataclass(frozen=True)
class Task:
    """`done` takes the place of `prompt` once all the conditions have held together."""

    prompt: Words
    conditions: tuple[Condition, ...]
    done: Words

    def is_met(self, scene: Scene) -> bool:
        return all(condition.holds(scene) for condition in self.conditions)


@dataclass(frozen=True)
class Step:
    """`formula` holds lines of LaTeX. `highlight`, and a handout's `figure`, hold object names."""

    title: Words
    text: Words
    scene: Scene
    formula: tuple[str, ...] = ()
    highlight: tuple[str, ...] = ()
    figure: tuple[str, ...] = ()
    table: tuple[tuple[Words, ...], ...] = ()
    task: Task | None = None

    def uses(self, workspace: WorkspaceName) -> bool:
        """Whether the step shows that workspace, sets a value in it or reads one."""
        words = [self.title, self.text, *itertools.chain(*self.table)]
        read: list[object] = []
        if task := self.task:
            words += task.prompt, task.done
            read += [side for condition in task.conditions for side in (condition.left, condition.right)]
        pieces = (piece for each in words for version in each.versions.values() for piece in version)
        read += [piece.quantity for piece in pieces if isinstance(piece, _Quote)]
        return (
            workspace == self.scene.workspace
            or self.scene.get(workspace) != Scene().get(workspace)
            or any(isinstance(each, Quantity) and each.name.startswith(f"{workspace}.") for each in read)
        )


@dataclass(frozen=True)
class Lesson:
    title: Words
    steps: tuple[Step, ...]

    def name(self, language: str) -> str:
        return self.title.text(self.steps[0].scene, language)

    def unused_workspaces(self) -> list[WorkspaceName]:
        return [name for name in WORKSPACES if not any(step.uses(name) for step in self.steps)]
