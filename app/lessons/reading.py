"""Lesson files, as docs/lessons.md describes them. Every mistake is an InputError that names its place."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...model.errors import InputError
from ...model.language import tr
from ...model.matrix_text.number import excerpt
from ...model.scene import Scene
from ...model.scene.described import described
from ...model.scene.example import Example
from ...model.scene.examples import EXAMPLES
from ...model.scene.lesson import Condition, Lesson, Step, Task, Words
from ...model.scene.serial_matrix import unexpected
from ..file_errors import reading
from ..translation import LANGUAGES

FORMAT = 1
_MOST_BYTES, _MOST_STEPS = 2**20, 200
_MOST_CHARACTERS, _MOST_LINES, _MOST_CELLS = 1200, 4, 8  # what the strip under the workspace can show


def read_lesson(path: Path) -> Lesson:
    with reading(path):
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(tr("A lesson file may take up to {limit} MB.", limit=_MOST_BYTES >> 20))
        return _lesson(_content(path))


@contextmanager
def in_step(index: int, key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(
            tr("Step {number}, {key}: {cause}", number=index + 1, key=key, cause=error)
        ) from None


def _content(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(tr("A lesson must be saved as UTF-8 text.")) from None
    except (ValueError, RecursionError) as error:
        raise InputError(tr("This is not valid TOML: {cause}.", cause=error)) from None


def _lesson(content: dict[str, Any]) -> Lesson:
    if content.get("format") != FORMAT:
        raise InputError(tr("A lesson for this Gausslab starts with format = {number}.", number=FORMAT))
    _keys(content, ("format", "title", "step"))
    tables = content["step"]
    if not isinstance(tables, list) or not 1 <= len(tables) <= _MOST_STEPS:
        raise InputError(tr("A lesson has from 1 to {most} steps, each under [[step]].", most=_MOST_STEPS))
    steps = tuple(_step(table, index) for index, table in enumerate(tables))
    return Lesson(_words(content["title"], steps[0].scene), steps)


def _step(table: Any, index: int) -> Step:
    with in_step(index, "[[step]]"):
        _keys(
            table, ("title", "text"), ("example", "scene", "formula", "highlight", "figure", "table", "task")
        )
    with in_step(index, "example"):
        scene = _example(table["example"]) if "example" in table else Scene()
    with in_step(index, "scene"):
        scene = described(scene, _table(table.get("scene", {})))
    fields: dict[str, Any] = {}
    for key, read in (
        ("title", _words),
        ("text", _words),
        ("formula", _lines),
        ("highlight", _lines),
        ("figure", _lines),
        ("table", _cells),
        ("task", _task),
    ):
        if key in table:
            with in_step(index, key):
                fields[key] = read(table[key], scene)
    return Step(scene=scene, **fields)


def _example(name: Any) -> Scene:
    if not isinstance(name, str) or name not in EXAMPLES:
        raise unexpected(name, tr("the name of an example"))
    example: Example = EXAMPLES[name]
    return example.apply(Scene())


def _task(table: Any, scene: Scene) -> Task:
    _keys(table, ("text", "when"), ("done",))
    conditions = tuple(Condition.parse(text, scene) for text in _lines(table["when"], scene))
    prompt = _words(table["text"], scene)
    task = Task(prompt, conditions, _words(table["done"], scene) if "done" in table else prompt)
    if task.is_met(scene):
        raise InputError(tr("The step's own scene already meets the task."))
    return task


def _cells(rows: Any, scene: Scene) -> tuple[tuple[Words, ...], ...]:
    if not (isinstance(rows, list) and all(isinstance(row, list) for row in rows)):
        raise unexpected(rows, tr("a list of rows"))
    if len({len(row) for row in rows}) > 1 or max([len(rows), *map(len, rows)]) > _MOST_CELLS:
        raise InputError(
            tr("A table has up to {most} rows and columns, and its rows are equally long.", most=_MOST_CELLS)
        )
    return tuple(tuple(_words(cell, scene) for cell in row) for row in rows)


def _words(value: Any, scene: Scene) -> Words:
    texts = value if isinstance(value, dict) and value else {"en": value}
    _keys(texts, (), tuple(LANGUAGES))
    return Words.parse({language: _text(text) for language, text in texts.items()}, scene)


def _lines(value: Any, _: Scene) -> tuple[str, ...]:
    """One text, or a short list of them."""
    lines = value if isinstance(value, list) else [value]
    if len(lines) > _MOST_LINES:
        raise InputError(tr("The list may hold up to {most} items.", most=_MOST_LINES))
    return tuple(filter(None, map(_text, lines)))


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise unexpected(value, tr("text"))
    if len(value) > _MOST_CHARACTERS:
        raise InputError(
            tr("A text may have up to {most} characters. Split the step.", most=_MOST_CHARACTERS)
        )
    return value.strip()


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise unexpected(value, tr("a table of keys and values"))
    return value


def _keys(table: Any, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> None:
    known = required + optional
    for key in _table(table):
        if key not in known:
            raise InputError(tr("“{name}” is not one of {keys}.", name=excerpt(key), keys=", ".join(known)))
    for key in required:
        if key not in table:
            raise InputError(tr("“{name}” is missing.", name=key))
