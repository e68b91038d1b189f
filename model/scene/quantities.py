"""Named values that follow a scene, for lessons to quote and to test. docs/lessons.md lists them."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, Self, TypeVar

import numpy as np

from ..arrays import Array
from ..definiteness import Diagnosis, EntryRange, Repair, repair
from ..errors import InputError
from ..fusion import Fusion
from ..kronecker import DensityTerms, MatrixNormal, NearestKronecker, nearest_kronecker
from ..kronecker.product import Cell, KroneckerProduct
from ..language import tr
from ..matrix import Matrix
from ..matrix_text.number import excerpt
from ..notation import format_number
from ..stability import ScalarForms, scalar_forms
from . import fusion_results, lmmse_results, matrix_normal_results
from .checks import INSTANT_SIZE, diagnosis_of
from .described import located
from .lmmse_results import Estimate
from .scene import Scene

T = TypeVar("T")
_SPELLING = re.compile(r"(\|?)([\w.]+)(?:\[([1-9]\d{0,3})(?:, ?([1-9]\d{0,3}))?\])?\1", re.ASCII)
_MOST_ENTRIES = 16  # of a matrix that is written out within a sentence
_latest = lru_cache(1)


class _Absent(Exception):
    """The scene has no such value just now."""


def _present(value: T | None) -> T:
    if value is None:
        raise _Absent
    return value


def _small(*sizes: int) -> None:
    """Quantities are worked out in every frame, which only small matrices allow."""
    if max(sizes) > INSTANT_SIZE:
        raise _Absent


@_latest
def _factors(scene: Scene) -> fusion_results.FusionResults:
    _small(scene.fusion.dimension)
    return fusion_results.solve(scene.fusion)


def _part_variance(scene: Scene) -> Array:
    """Of each real coordinate of the first factor."""
    first = _present(_factors(scene).gaussians.get(0))
    return first.covariance.variances / (2 if first.field == "complex" else 1)


def _fusion(scene: Scene) -> Fusion:
    return _present(_factors(scene).fusion)


@_latest
def _forms(scene: Scene) -> ScalarForms:
    factors = _fusion(scene).factors
    return scalar_forms(*_present(factors if len(factors) == 2 else None))


@_latest
def _estimate(scene: Scene) -> Estimate:
    _small(*scene.lmmse.A.shape)
    return lmmse_results.estimate_of(scene.lmmse, lmmse_results.receiver_of(scene.lmmse))


@_latest
def _matrix_normal(scene: Scene) -> matrix_normal_results.MatrixNormalResults:
    _small(*scene.matrix_normal.M.shape)
    return matrix_normal_results.solve(scene.matrix_normal, scene.seed)


def _normal(scene: Scene) -> MatrixNormal:
    return _matrix_normal(scene).distribution


def _table(scene: Scene) -> KroneckerProduct:
    _small(scene.matrix_normal.M.values.size)
    return _normal(scene).product(scene.matrix_normal.stacking)


def _cell(scene: Scene) -> Cell:
    return _matrix_normal(scene).shown.entry(*scene.matrix_normal.pair)


def _density(scene: Scene) -> DensityTerms:
    X = scene.matrix_normal.X
    return _normal(scene).density_terms(X.values if X else _matrix_normal(scene).drawn())


@_latest
def _nearest(scene: Scene) -> NearestKronecker:
    part = scene.matrix_normal
    _small(size := part.C.shape[0])
    return nearest_kronecker(part.C.values, part.split, size // part.split, part.stacking, field=part.field)


def _judged(matrix: Matrix) -> Diagnosis:
    _small(*matrix.shape)
    return diagnosis_of(matrix)


def _determinant(diagnosis: Diagnosis) -> float | None:
    return float(diagnosis.eigenvalues.prod()) if len(diagnosis.eigenvalues) else None


def _diagnosis(scene: Scene) -> Diagnosis:
    return _judged(scene.definiteness.matrix)


def _range(scene: Scene) -> EntryRange | None:
    return _diagnosis(scene).entry_range(*_present(scene.definiteness.selected))


@_latest
def _repair(scene: Scene) -> Repair:
    return repair(_diagnosis(scene), scene.definiteness.lock_mask(), scene.definiteness.decimals)


def _precisions(scene: Scene) -> Any:
    _present(scene.fusion.dimension == 1 or None)
    return 1 / np.array([factor.covariance.variances[0] for factor in _fusion(scene).factors])


def _off_segment(fusion: Fusion) -> float:
    """The distance of the product's mean from the line through the first two means."""
    start = fusion.factors[0].mean
    along, step = fusion.factors[1].mean - start, fusion.product.mean - start
    return float(np.linalg.norm(step - along * np.vdot(along, step).real / (np.vdot(along, along).real or 1)))


def _of(source: Callable[[Scene], Any], attributes: str) -> Callable[[Scene], Any]:
    def read(scene: Scene) -> Any:
        value = source(scene)
        for name in attributes.split("."):
            value = getattr(_present(value), name)
        return value

    return read


def _evaluation(form: str, name: str) -> Callable[[Scene], Any]:
    read = _of(_forms, f"{form}.{name}")
    return (lambda scene: int(read(scene))) if name.endswith("digits") else read


def _directions(name: str) -> Callable[[Scene], Any]:
    return lambda scene: np.array(list(map(attrgetter(name), _estimate(scene).model.directions)))


RESULTS: dict[str, Callable[[Scene], Any]] = {
    "fusion.mean": _of(_fusion, "product.mean"),
    "fusion.cov": _of(_fusion, "product.cov"),
    "fusion.gain": _of(_fusion, "gain"),
    "fusion.precisions": _precisions,
    "fusion.precision": lambda scene: _precisions(scene).sum(),
    "fusion.weighted_sum": lambda scene: _precisions(scene) @ [f.mean[0] for f in _fusion(scene).factors],
    "fusion.part_variance": _part_variance,
    "fusion.off_segment": lambda scene: _off_segment(_fusion(scene)),
    "fusion.normaliser": lambda scene: np.exp(_present(_fusion(scene).log_normaliser)),
    "fusion.distance_squared": _of(_fusion, "conflict.distance_squared"),
    "fusion.p_value": _of(_fusion, "conflict.p_value"),
    "stability.mean": _of(_forms, "mean"),
    "stability.variance": _of(_forms, "variance"),
    **{
        f"stability.{form}.{value}": _evaluation(form, value)
        for form in ("precision", "gain", "complement", "misprint", "sharper_first")
        for value in ("mean", "variance", "mean_digits", "variance_digits")
    },
    "lmmse.estimate": _of(_estimate, "posterior.mean"),
    "lmmse.posterior_cov": _of(_estimate, "model.posterior_cov"),
    "lmmse.gain": _of(_estimate, "model.gain"),
    "lmmse.mse": _of(_estimate, "model.mse"),
    "lmmse.prior_mse": _of(_estimate, "model.prior.covariance.trace"),
    "lmmse.predicted": _of(_estimate, "predicted.mean"),
    "lmmse.predicted_cov": _of(_estimate, "predicted.cov"),
    "lmmse.surprise": _of(_estimate, "surprise"),
    "lmmse.least_squares": _of(_estimate, "least_squares.mean"),
    "lmmse.least_squares_mse": _of(_estimate, "least_squares.covariance.trace"),
    "lmmse.squared_error": _of(_estimate, "squared_error"),
    "lmmse.shrinkage": lambda scene: (_estimate(scene).model.gain @ scene.lmmse.A.values).diagonal().real,
    "lmmse.variances_before": _directions("prior_variance"),
    "lmmse.variances_after": _directions("posterior_variance"),
    "lmmse.unobserved": lambda scene: int((_directions("kind")(scene) == "unobserved").sum()),
    "matrix_normal.covariance": _of(_cell, "covariance"),
    "matrix_normal.correlation": _of(_cell, "correlation"),
    "matrix_normal.cell_U": _of(_cell, "u"),
    "matrix_normal.cell_V": _of(_cell, "v"),
    "matrix_normal.covariances": lambda scene: _table(scene).covariance(),
    "matrix_normal.correlations": lambda scene: _table(scene).correlation(),
    "matrix_normal.U_verdict": lambda scene: _judged(scene.matrix_normal.U).verdict,
    "matrix_normal.V_verdict": lambda scene: _judged(scene.matrix_normal.V).verdict,
    "matrix_normal.V_determinant": lambda scene: _determinant(_judged(scene.matrix_normal.V)),
    "matrix_normal.U_trace": lambda scene: scene.matrix_normal.U.values.trace().real,
    "matrix_normal.quadratic": _of(_density, "quadratic"),
    "matrix_normal.log_density": _of(_density, "log_density"),
    "matrix_normal.residual": _of(_nearest, "relative_residual"),
    "matrix_normal.kronecker_parameters": _of(_nearest, "kronecker_parameters"),
    "matrix_normal.general_parameters": _of(_nearest, "general_parameters"),
    "definiteness.verdict": _of(_diagnosis, "verdict"),
    "definiteness.headline": _of(_diagnosis, "headline"),
    "definiteness.rank": _of(_diagnosis, "rank"),
    "definiteness.eigenvalues": _of(_diagnosis, "eigenvalues"),
    "definiteness.combination": _of(_diagnosis, "combination.weights"),
    "definiteness.combination_variance": _of(_diagnosis, "combination.variance"),
    "definiteness.suspects": lambda scene: len(_diagnosis(scene).suspects),
    **{f"definiteness.range.{name}": _of(_range, name) for name in ("low", "high", "centre", "radius")},
    **{f"definiteness.repair.{name}": _of(_repair, name) for name in ("matrix", "distance", "changed_count")},
}


@dataclass(frozen=True)
class Quantity:
    """A result or an input's path; perhaps one entry of it, as in `V[1,2]`, or its magnitude, as in `|y|`."""

    name: str
    index: tuple[int, ...] = ()  # from zero
    magnitude: bool = False

    @classmethod
    def parse(cls, text: str, scene: Scene) -> Self:
        """Raises InputError unless `text` names a quantity of `scene`."""
        found = _SPELLING.fullmatch(text)
        if not found or not (found[2] in RESULTS or _is_input(found[2], scene)):
            name = excerpt(text)
            if similar := difflib.get_close_matches(text, RESULTS, 1, 0.8):
                raise InputError(
                    tr(
                        "There is no quantity “{name}”. Did you mean {similar}?",
                        name=name,
                        similar=similar[0],
                    )
                )
            raise InputError(tr("There is no quantity “{name}”.", name=name))
        whole = cls(found[2])
        quantity = cls(found[2], tuple(int(k) - 1 for k in found.groups()[2:] if k), bool(found[1]))
        if whole.value(scene) is not None and quantity.value(scene) is None:
            raise InputError(tr("{name} has no such entry: {entry}.", name=whole.name, entry=text))
        return quantity

    def value(self, scene: Scene) -> Any:
        """A number, an array or a word; or None while the inputs give it no value."""
        try:
            with np.errstate(all="ignore"):
                value = _present(RESULTS[self.name](scene) if self.name in RESULTS else scene.get(self.name))
                if isinstance(value, str):
                    return None if self.index or self.magnitude else value
                array = np.asarray(value.values if isinstance(value, Matrix) else value)[self.index]
                array = np.abs(array) if self.magnitude else array
        except (_Absent, InputError, IndexError):
            return None
        return array.item() if array.size == 1 else array if array.size else None


def _is_input(path: str, scene: Scene) -> bool:
    try:
        value = located(scene, path)[1]
    except InputError:
        return False
    if isinstance(value, tuple):
        return all(isinstance(item, int) for item in value)
    return value is None or isinstance(value, int | float | complex | str | Matrix)


def written(value: Any, digits: int = 4) -> str:
    """A quantity's value as it stands in a sentence. None is a dash."""
    if value is None:
        return "—"
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    if not isinstance(value, np.ndarray):
        return "NaN" if value != value else format_number(value, digits)
    if value.size > _MOST_ENTRIES:
        return "[" + "×".join(map(str, value.shape)) + "]"
    if value.ndim == 1 or value.shape[1] == 1:
        return "(" + ", ".join(written(entry, digits) for entry in value.ravel().tolist()) + ")"
    return "[" + "; ".join(", ".join(written(entry, digits) for entry in row) for row in value.tolist()) + "]"
