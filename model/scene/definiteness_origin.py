"""A covariance's trip to the definiteness workspace, and back."""

from dataclasses import replace

from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from .definiteness import Case
from .scene import WORKSPACES, Scene


def examined(scene: Scene, path: str, symbol: str, entry: tuple[int, ...] = ()) -> Scene:
    """`scene` turned to the definiteness workspace, on the covariance at `path`."""
    case = Case(scene.part.field, scene.get(path), path, symbol, entry=entry)
    return replace(scene, workspace="definiteness", example="", definiteness=scene.definiteness.opening(case))


def dismissed(scene: Scene) -> Scene:
    """`scene` without the examined matrix, and with the one that it displaced."""
    return replace(scene, definiteness=scene.definiteness.closed())


def origin_of(scene: Scene) -> Matrix | None:
    """What now stands where the examined matrix came from; None if there is no such place any more."""
    path = scene.definiteness.origin
    if path.partition(".")[0] not in set(WORKSPACES) - {"definiteness"}:
        return None
    try:
        found = scene.get(path)
    except (AttributeError, IndexError, ValueError):
        return None
    return next((matrix for matrix in scene.matrices() if matrix is found), None)


def taken_back(scene: Scene) -> Scene:
    """`scene` turned to the workspace that the matrix came from, with the matrix in its old place."""
    part = scene.definiteness
    if origin_of(scene) is None:
        raise InputError(tr("The matrix that this came from no longer exists."))
    return dismissed(scene).set(part.origin, part.matrix).set("workspace", part.origin.partition(".")[0])
