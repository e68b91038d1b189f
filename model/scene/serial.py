"""Scenes as JSON. The dataclasses' fields and type hints are the format; docs/files.md describes it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, fields
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from ..matrix_text.number import excerpt
from ..progress import Progress, no_progress
from .node import Node
from .scene import Scene
from .serial_matrix import (
    MAX_SCENE_BYTES,
    MatrixReader,
    lift_blocks,
    matrix_to_json,
    number_from_json,
    too_large,
    unexpected,
)

FORMAT = 1


def scene_to_bytes(scene: Scene, progress: Progress = no_progress) -> bytearray:
    """The contents of a .gauss file. A scene too large to be read again is refused."""
    matrices = *scene.matrices(), *(case.matrix for case in scene.definiteness.set_aside)
    if sum(matrix.values.nbytes for matrix in matrices) > MAX_SCENE_BYTES:
        raise too_large()
    data = bytearray()
    for piece in _written({"format": FORMAT} | _to_json(scene, progress), "\n"):
        data += piece.encode("utf-8", "backslashreplace")  # a lone surrogate becomes a JSON escape
    data += b"\n"
    if len(data) > MAX_SCENE_BYTES:
        raise too_large()
    return data


def scene_from_bytes(data: bytes | bytearray, progress: Progress = no_progress) -> Scene:
    """The scene in a .gauss file. Absent fields take their defaults; unknown ones are refused."""
    outline, blocks = lift_blocks(data)
    try:
        content = json.loads(outline, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        message = tr(
            "The file is damaged, or is not a scene: it stops being JSON at line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise InputError(message) from None
    except (ValueError, RecursionError):
        raise InputError(tr("The file is damaged, or is not a scene: it is not JSON in UTF-8.")) from None
    number: Any = content.pop("format", None) if isinstance(content, dict) else None
    if not _is_whole(number) or number < 1:
        raise InputError(tr("This is not a Gausslab scene: it has no format number."))
    if number > FORMAT:
        message = tr(
            "This scene is in format {found}, and this Gausslab reads format {known}. Update Gausslab.",
            found=number,
            known=FORMAT,
        )
        raise InputError(message)
    scene: Scene = _from_json(content, Scene, "", MatrixReader(progress, blocks))
    return scene


def described(scene: Scene, description: Mapping[str, Any]) -> Scene:
    """`scene` with the values in `description`, which are set in order, as the user's edits would be.

    Keys are dotted paths, or nest: {"fusion.factors.0.mean": "1+2j", "lmmse": {"A": [[1, 0], [0, 1]]}}.
    Values are spelled as in a scene file. A list replaces a whole tuple.
    """
    for path, value in description.items():
        with _at(path):
            hint, current = located(scene, path)
        is_branch = isinstance(current, Node | tuple)
        if is_branch and isinstance(value, dict):
            scene = described(scene, {f"{path}.{key}": inner for key, inner in value.items()})
            continue
        converted = _from_json(value, hint, path, MatrixReader())
        with _at(path):
            try:
                scene = scene.set(path, converted)
            except TypeError:  # a property that its part does not know how to set
                raise InputError(tr("This value follows from others, and cannot be set.")) from None
    return scene


def located(scene: Scene, path: str) -> tuple[Any, Any]:
    """The type hint and the value at `path`."""
    hint: Any = Scene
    value: Any = scene
    for name in path.split("."):
        if isinstance(value, tuple) and name.isdecimal() and int(name) < len(value):
            hint, value = _item_hints(_required(hint), len(value))[int(name)], value[int(name)]
        elif isinstance(value, Node) and name in _hints(type(value)):
            hint, value = _hints(type(value))[name], getattr(value, name)
        elif isinstance(value, Node) and isinstance(derived := getattr(type(value), name, None), property):
            value = getattr(value, name)
            hint = get_type_hints(derived.fget).get("return", type(value))
        else:
            raise _unknown(name)
    return hint, value


def _unknown(name: str) -> InputError:
    return InputError(
        tr("“{name}” is unknown: it is misspelt, or from a newer Gausslab.", name=excerpt(name))
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for name, value in pairs:
        if name in result:
            raise InputError(tr("“{name}” is given twice.", name=excerpt(name)))
        result[name] = value
    return result


def _to_json(value: Any, progress: Progress) -> Any:
    if isinstance(value, Node):
        return {name: _to_json(getattr(value, name), progress) for name in _hints(type(value))}
    if isinstance(value, tuple):
        return [_to_json(item, progress) for item in value]
    if isinstance(value, Matrix):
        return matrix_to_json(value, progress)
    return value.item() if isinstance(value, np.generic) else value


def _written(value: Any, margin: str) -> Iterator[str]:
    """Indented JSON with each innermost list on one line, so that a matrix looks like one."""
    if isinstance(value, dict):
        items, ends = [(f'"{name}": ', item) for name, item in value.items()], "{}"
    elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        items, ends = [("", item) for item in value], "[]"
    else:
        yield json.dumps(value, ensure_ascii=False)
        return
    yield ends[0]
    for index, (key, item) in enumerate(items):
        yield f"{',' if index else ''}{margin}  {key}"
        yield from _written(item, margin + "  ")
    yield margin + ends[1]


def _hints(kind: type[Node]) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {item.name: hints[item.name] for item in fields(kind) if item.init}


def _required(hint: Any) -> Any:
    """X, from X or X | None."""
    if get_origin(hint) in (Union, UnionType):
        (hint,) = (option for option in get_args(hint) if option is not NoneType)
    return hint


def _item_hints(hint: Any, count: int) -> tuple[Any, ...]:
    hints = get_args(hint)
    return (hints[0],) * count if hints[-1] is ... else hints


@contextmanager
def _at(path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not path:
            raise
        raise InputError(tr("At {path}: {cause}", path=path, cause=error), path) from None


def _from_json(value: Any, hint: Any, path: str, matrices: MatrixReader) -> Any:
    if value is None and _required(hint) is not hint:
        return None
    hint = _required(hint)
    if get_origin(hint) is tuple:
        with _at(path):
            if not isinstance(value, list):
                raise unexpected(value, tr("a list"))
            if len(hints := _item_hints(hint, len(value))) != len(value):
                raise unexpected(value, tr("a list of length {length}", length=len(hints)))
        return tuple(_from_json(item, hints[k], f"{path}.{k}", matrices) for k, item in enumerate(value))
    if isinstance(hint, type) and issubclass(hint, Node):
        return _node(value, hint, path, matrices)
    with _at(path):
        return matrices.read(value) if hint is Matrix else _plain(value, hint)


def _node(value: Any, kind: type[Node], path: str, matrices: MatrixReader) -> Node:
    hints = _hints(kind)
    with _at(path):
        if not isinstance(value, dict):
            raise unexpected(value, tr("an object in braces"))
        if unknown := [name for name in value if name not in hints]:
            raise _unknown(unknown[0])
        for item in fields(kind):
            if item.init and item.name not in value and item.default is item.default_factory is MISSING:
                raise InputError(tr("“{name}” is missing.", name=item.name))
    given = {
        name: _from_json(item, hints[name], f"{path}.{name}".lstrip("."), matrices)
        for name, item in value.items()
    }
    with _at(path):
        return kind(**given)


def _is_whole(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())


def _plain(value: Any, hint: Any) -> Any:
    if get_origin(hint) is Literal:
        if not any(type(value) is type(choice) and value == choice for choice in get_args(hint)):
            raise unexpected(
                value, tr("one of {choices}", choices=", ".join(map(json.dumps, get_args(hint))))
            )
    elif hint is float:
        if isinstance(number := number_from_json(value), complex):
            raise unexpected(value, tr("a real number"))
        return number
    elif hint is int and _is_whole(value):
        return int(value)
    elif type(value) is not hint:
        raise unexpected(value, {bool: tr("true or false"), int: tr("a whole number"), str: tr("text")}[hint])
    return value
