"""Whether a scene's pictures can be trusted."""

from ..errors import InputError
from ..gaussian import Gaussian
from ..linear_model import lmmse
from .checks import covariance_of
from .fusion_results import solve
from .scene import Scene


def problem_of(scene: Scene) -> str:
    """Why the visible workspace has no results, or "". Any matrix is a sound input to Definiteness."""
    try:
        if scene.workspace == "fusion":
            return solve(scene.fusion).problem
        if scene.workspace == "lmmse":
            part = scene.lmmse
            prior = Gaussian(part.prior_mean.vector, covariance_of(part.prior_cov, "Σ₁"), part.field)
            lmmse(prior, part.A.values, covariance_of(part.noise_cov, "Σ₂"), part.y.vector)
        if scene.workspace == "matrix_normal":
            covariance_of(scene.matrix_normal.U, "U")
            covariance_of(scene.matrix_normal.V, "V")
    except InputError as error:
        return str(error)
    return ""
