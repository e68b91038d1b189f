"""The scene that shows the library's objects."""

from dataclasses import replace
from numbers import Real
from typing import Any

from ..definiteness.arguments import square_matrix
from ..errors import InputError
from ..fusion import Fusion
from ..gaussian import Gaussian
from ..kronecker import MatrixNormal
from ..language import tr
from ..matrix import Matrix
from ..matrix_text.labels import are_positions
from .definiteness import DefinitenessScene
from .fusion import Factor, FusionScene
from .matrix_normal import MatrixNormalScene
from .scene import Scene


def scene_of(*things: Any) -> Scene:
    """The scene for nothing, for Gaussians to fuse, for a `MatrixNormal`, or for one square matrix."""
    if not things:
        return Scene()
    first = things[0]
    if isinstance(first, Scene) and len(things) == 1:
        return first
    if isinstance(first, Fusion) and len(things) == 1:
        return scene_of(*first.factors)
    if all(isinstance(thing, Gaussian) for thing in things):
        if len({(gaussian.field, gaussian.dimension) for gaussian in things}) > 1:
            Fusion(things)  # refuses them, and says which differs
        factors = [Factor(Matrix(gaussian.mean), Matrix(gaussian.cov)) for gaussian in things]
        if len(factors) == 1:  # shown alone, with a twin to tick
            factors.append(factors[0].replaced("hidden", True))
        return Scene(fusion=FusionScene(first.field, tuple(factors)))
    if len(things) > 1:
        raise InputError(tr("Only Gaussians can be shown together. Show anything else on its own."))
    if isinstance(first, MatrixNormal):
        part = MatrixNormalScene(first.field, M=Matrix(first.M), U=Matrix(first.U), V=Matrix(first.V))
        return Scene("matrix_normal", matrix_normal=part)
    return examining(Scene(), _as_matrix(first))


def sampled(scene: Scene, samples: float | None, seed: int | None) -> Scene:
    """`scene` with this number of samples and this seed, where they are given."""
    for name, value in (("samples", samples), ("seed", seed)):
        if value is not None:
            if not isinstance(value, Real) or not float(value).is_integer():
                message = tr("{name} must be a whole number, not {value}.", name=name, value=repr(value))
                raise InputError(message, name)
            scene = scene.set(name, int(value))
    return scene


def examining(scene: Scene, matrix: Matrix) -> Scene:
    """`scene` with `matrix` open in the Definiteness workspace."""
    rows, columns = matrix.shape
    if rows != columns:
        message = tr(
            "This matrix is {rows}×{columns}, and only a square one opens on its own. "
            "Paste or drop it on the input that it should replace, such as A in LMMSE or M in Matrix normal.",
            rows=rows,
            columns=columns,
        )
        raise InputError(message)
    part = DefinitenessScene(field="complex" if matrix.is_complex else "real", matrix=matrix)
    return replace(scene, workspace="definiteness", example="", definiteness=part)


def _as_matrix(table: Any) -> Matrix:
    """Numbers, a `ParsedMatrix` or a pandas DataFrame, with its labels."""
    if isinstance(table, Matrix):
        return table
    if isinstance(parsed := getattr(table, "matrix", None), Matrix):
        return parsed
    if not hasattr(table, "columns"):
        return Matrix(table)
    names = [tuple(map(str, axis)) for axis in (table.index, table.columns)]
    if len(names[0]) != len(names[1]):
        return Matrix(table)
    labels = next((labels for labels in names if not are_positions(labels)), ())
    return Matrix(square_matrix(table, "C"), labels)
