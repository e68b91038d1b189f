"""Whether a scene's pictures can be trusted."""

from ..errors import InputError
from . import fusion_results, lmmse_results, matrix_normal_results
from .scene import Scene


def problem_of(scene: Scene) -> str:
    """Why the visible workspace has no results, or "". Any matrix is a sound input to Definiteness."""
    try:
        if scene.workspace == "fusion":
            return fusion_results.solve(scene.fusion).problem
        if scene.workspace == "lmmse":
            return lmmse_results.estimate_of(scene.lmmse, lmmse_results.receiver_of(scene.lmmse)).problem
        if scene.workspace == "matrix_normal":
            matrix_normal_results.solve(scene.matrix_normal, scene.seed)
    except InputError as error:
        return str(error)
    return ""
