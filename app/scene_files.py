"""Scenes on disk. Every failure is an InputError that names the file."""

from pathlib import Path

from ..model.language import tr
from ..model.progress import Progress, no_progress
from ..model.scene import Scene
from ..model.scene.from_objects import examining
from ..model.scene.serial import scene_from_bytes, scene_to_bytes
from .atomic import write_atomically
from .file_errors import reading
from .matrix_limits import check_size

SUFFIX = ".gauss"


def is_scene(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_scene(path: Path, progress: Progress = no_progress) -> Scene:
    with reading(path):
        check_size(path.stat().st_size)
        return scene_from_bytes(path.read_bytes(), progress)


def write_scene(path: Path, scene: Scene, progress: Progress = no_progress) -> None:
    write_atomically(path, scene_to_bytes(scene, progress), progress)


def read_any(path: Path) -> tuple[Scene, str]:
    """The scene in a scene file, or one that examines the matrix in another; and what was understood."""
    if is_scene(path):
        return read_scene(path), ""
    from .matrix_files import read_matrix

    parsed = read_matrix(path)
    with reading(path):
        scene = examining(Scene(), parsed.matrix)
    return scene, tr("Read {name}: {understood}.", name=path.name, understood=parsed.understood)
