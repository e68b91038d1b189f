"""Scenes on disk. Every failure is an InputError that names the file."""

from pathlib import Path

from ..model.errors import InputError
from ..model.language import tr
from ..model.progress import Progress, no_progress
from ..model.scene import Scene
from ..model.scene.from_objects import examining
from ..model.scene.serial import scene_from_bytes, scene_to_bytes
from .atomic import write_atomically
from .matrix_limits import check_size
from .translation import cause_of

SUFFIX = ".gauss"


def is_scene(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def about_file(path: Path, error: InputError) -> InputError:
    return InputError(tr("{file}: {cause}", file=path.name, cause=error), error.argument)


def read_scene(path: Path, progress: Progress = no_progress) -> Scene:
    try:
        check_size(path.stat().st_size)
        return scene_from_bytes(path.read_bytes(), progress)
    except InputError as error:
        raise about_file(path, error) from None
    except OSError as error:
        raise InputError(tr("{path} could not be read: {cause}.", path=path, cause=cause_of(error))) from None


def write_scene(path: Path, scene: Scene, progress: Progress = no_progress) -> None:
    data = scene_to_bytes(scene, progress)
    progress(1.0)  # the last chance to cancel
    write_atomically(path, data)


def read_any(path: Path) -> tuple[Scene, str]:
    """The scene in a scene file, or one that examines the matrix in another; and what was understood."""
    if is_scene(path):
        return read_scene(path), ""
    from .matrix_files import read_matrix

    parsed = read_matrix(path)
    try:
        scene = examining(Scene(), parsed.matrix)
    except InputError as error:
        raise about_file(path, error) from None
    return scene, tr("Read {name}: {understood}.", name=path.name, understood=parsed.understood)
