"""A scene's values as JSON. The dataclasses' fields and type hints are the format."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from ..matrix_text.number import excerpt
from ..progress import Progress
from .node import Node
from .serial_matrix import (
    MatrixReader,
    matrix_to_json,
    number_from_json,
    unexpected,
)

_type_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def unknown_name(name: str) -> InputError:
    return InputError(
        tr("“{name}” is unknown: it is misspelt, or from a newer Gausslab.", name=excerpt(name))
    )


def to_json(value: Any, progress: Progress) -> Any:
    if isinstance(value, Node):
        return {name: to_json(getattr(value, name), progress) for name in field_hints(type(value))}
    if isinstance(value, tuple):
        return [to_json(item, progress) for item in value]
    if isinstance(value, Matrix):
        return matrix_to_json(value, progress)
    return value.item() if isinstance(value, np.generic) else value


def field_hints(kind: type[Node]) -> dict[str, Any]:
    hints = _type_hints(kind)
    return {item.name: hints[item.name] for item in fields(kind) if item.init}


def required(hint: Any) -> Any:
    """X, from X or X | None."""
    if get_origin(hint) in (Union, UnionType):
        (hint,) = (option for option in get_args(hint) if option is not NoneType)
    return hint


def item_hints(hint: Any, count: int) -> tuple[Any, ...]:
    hints = get_args(hint)
    return (hints[0],) * count if hints[-1] is ... else hints


@contextmanager
def at_path(path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not path:
            raise
        raise InputError(tr("At {path}: {cause}", path=path, cause=error), path) from None


def from_json(value: Any, hint: Any, path: str, matrices: MatrixReader) -> Any:
    if value is None and required(hint) is not hint:
        return None
    hint = required(hint)
    if get_origin(hint) is tuple:
        with at_path(path):
            if not isinstance(value, list):
                raise unexpected(value, tr("a list"))
            if len(hints := item_hints(hint, len(value))) != len(value):
                raise unexpected(value, tr("a list of length {length}", length=len(hints)))
        return tuple(from_json(item, hints[k], f"{path}.{k}", matrices) for k, item in enumerate(value))
    if isinstance(hint, type) and issubclass(hint, Node):
        return _node(value, hint, path, matrices)
    with at_path(path):
        return matrices.read(value) if hint is Matrix else _plain(value, hint)


def _node(value: Any, kind: type[Node], path: str, matrices: MatrixReader) -> Node:
    hints = field_hints(kind)
    with at_path(path):
        if not isinstance(value, dict):
            raise unexpected(value, tr("an object in braces"))
        if unknown := [name for name in value if name not in hints]:
            raise unknown_name(unknown[0])
        for item in fields(kind):
            if item.init and item.name not in value and item.default is item.default_factory is MISSING:
                raise InputError(tr("“{name}” is missing.", name=item.name))
    given = {
        name: from_json(item, hints[name], f"{path}.{name}".lstrip("."), matrices)
        for name, item in value.items()
    }
    with at_path(path):
        return kind(**given)


def is_whole(value: Any) -> bool:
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
    elif hint is int and is_whole(value):
        return int(value)
    elif type(value) is not hint:
        raise unexpected(value, {bool: tr("true or false"), int: tr("a whole number"), str: tr("text")}[hint])
    return value
