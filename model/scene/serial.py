"""Scenes as the bytes of a .gauss file, which docs/files.md describes."""

import json
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from ..language import tr
from ..matrix_text.number import excerpt
from ..progress import Progress, no_progress
from .scene import Scene
from .serial_matrix import (
    MAX_SCENE_BYTES,
    MatrixReader,
    lift_blocks,
    too_large,
)
from .serial_values import (
    from_json,
    is_whole,
    to_json,
)

FORMAT = 1


def scene_to_bytes(scene: Scene, progress: Progress = no_progress) -> bytearray:
    """The contents of a .gauss file. A scene too large to be read again is refused."""
    matrices = *scene.matrices(), *(case.matrix for case in scene.definiteness.set_aside)
    if sum(matrix.values.nbytes for matrix in matrices) > MAX_SCENE_BYTES:
        raise too_large()
    data = bytearray()
    for piece in _written({"format": FORMAT} | to_json(scene, progress), "\n"):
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
    if not is_whole(number) or number < 1:
        raise InputError(tr("This is not a Gausslab scene: it has no format number."))
    if number > FORMAT:
        message = tr(
            "This scene is in format {found}, and this Gausslab reads format {known}. Update Gausslab.",
            found=number,
            known=FORMAT,
        )
        raise InputError(message)
    scene: Scene = from_json(content, Scene, "", MatrixReader(progress, blocks))
    return scene


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for name, value in pairs:
        if name in result:
            raise InputError(tr("“{name}” is given twice.", name=excerpt(name)))
        result[name] = value
    return result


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
