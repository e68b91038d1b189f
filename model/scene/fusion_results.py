"""What follows from the fusion workspace's inputs."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Field
from ..covariance import Covariance
from ..errors import InputError
from ..fusion import Fusion
from ..gaussian import Gaussian
from ..language import tr
from ..matrix import Matrix
from ..notation import format_number, subscript
from .checks import covariance_of
from .fusion import FusionScene


@dataclass(frozen=True)
class FusionResults:
    """`gaussians` holds the valid, included factors by index. There is a `fusion`, or else a `problem`."""

    gaussians: dict[int, Gaussian]
    fusion: Fusion | None = None
    problem: str = ""


def covariance_symbol(index: int, dimension: int) -> str:
    return f"σ{subscript(index)}²" if dimension == 1 else f"Σ{subscript(index)}"


def _no_variance(cov: Matrix, index: int) -> str:
    name, value = covariance_symbol(index, 1), format_number(cov.values.item())
    return tr("{name} is {value}, which is no variance.", name=name, value=value)


@lru_cache(2)
def _factorised(covariances: tuple[Covariance, ...], field: Field) -> Fusion:
    """About zero means, which can never contradict each other."""
    return Fusion(Gaussian(np.zeros(covariance.dimension), covariance, field) for covariance in covariances)


def solve(part: FusionScene) -> FusionResults:
    """Moving only means factorises nothing again."""
    valid: dict[int, tuple[Matrix, Covariance]] = {}
    problem = ""
    for index, factor in enumerate(part.factors):
        if factor.included:
            try:
                valid[index] = (
                    factor.mean,
                    covariance_of(factor.cov, covariance_symbol(index, part.dimension)),
                )
            except InputError as error:
                problem = problem or (str(error) if part.dimension > 1 else _no_variance(factor.cov, index))
    if not problem and len(valid) < 2:
        problem = tr("A product needs two Gaussians. Tick another one.")
    if not problem:
        try:
            about_zero = _factorised(tuple(covariance for _, covariance in valid.values()), part.field)
            fusion = about_zero.with_means([mean.vector for mean, _ in valid.values()])
            return FusionResults(dict(zip(valid, fusion.factors, strict=True)), fusion)
        except InputError as error:
            problem = str(error)
    gaussians = {
        index: Gaussian(mean.vector, covariance, part.field) for index, (mean, covariance) in valid.items()
    }
    return FusionResults(gaussians, problem=problem)
