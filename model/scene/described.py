"""A scene's values by their paths, as a lesson names and sets them."""

from collections.abc import Mapping
from typing import Any, get_type_hints

from ..errors import InputError
from ..language import tr
from .node import Node
from .scene import Scene
from .serial_matrix import (
    MatrixReader,
)
from .serial_values import (
    at_path,
    field_hints,
    from_json,
    item_hints,
    required,
    unknown_name,
)


def described(scene: Scene, description: Mapping[str, Any]) -> Scene:
    """`scene` with the values in `description`, which are set in order, as the user's edits would be.

    Keys are dotted paths, or nest: {"fusion.factors.0.mean": "1+2j", "lmmse": {"A": [[1, 0], [0, 1]]}}.
    Values are spelled as in a scene file. A list replaces a whole tuple.
    """
    for path, value in description.items():
        with at_path(path):
            hint, current = located(scene, path)
        is_branch = isinstance(current, Node | tuple)
        if is_branch and isinstance(value, dict):
            scene = described(scene, {f"{path}.{key}": inner for key, inner in value.items()})
            continue
        converted = from_json(value, hint, path, MatrixReader())
        with at_path(path):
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
            hint, value = item_hints(required(hint), len(value))[int(name)], value[int(name)]
        elif isinstance(value, Node) and name in field_hints(type(value)):
            hint, value = field_hints(type(value))[name], getattr(value, name)
        elif isinstance(value, Node) and isinstance(derived := getattr(type(value), name, None), property):
            value = getattr(value, name)
            hint = get_type_hints(derived.fget).get("return", type(value))
        else:
            raise unknown_name(name)
    return hint, value
