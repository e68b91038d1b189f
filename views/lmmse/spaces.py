"""The two linked pictures: the space of x, and the space of y."""

from dataclasses import replace

import numpy as np

from ...model.arrays import Array, Field
from ...model.gaussian import Gaussian
from ...model.language import tr
from ...model.notation import subscript
from ...model.scene import Change, Scene
from ...model.scene.lmmse_results import Estimate
from ..controls import CoordinatePicker
from ..gaussian_marks import PROBABILITIES, GaussianMarks, Handles
from ..ink import Ink
from ..plot import Axis, Band, Curve, Drag, Mark, Marker, Plot, Rule
from ..workspace import Workspace
from .inks import LEAST_SQUARES, POSTERIOR, PREDICTED, PRIOR, READING, TRUTH
from .marks import Signpost

_PRIOR_STREAM, _POSTERIOR_STREAM, _PREDICTED_STREAM = range(3)
_NEARBY = 6  # standard deviations of the prior. Least squares further off would shrink all else to a speck
_THREAD = Ink("text", "none")


class _Space:
    def __init__(self, owner: Workspace, symbol: str, description: str) -> None:
        self._owner = owner
        self._names: dict[int, str] = {}
        self._angles: dict[str, float] = {}
        self.picker = CoordinatePicker(owner, f"lmmse.{symbol}_across", f"lmmse.{symbol}_up", symbol)
        self.plot = Plot(owner.edits, f"lmmse.{symbol}_space", description)

    def offer(self, dimension: int, field: Field) -> None:
        self._names = self.picker.offer(dimension, field)

    def _show(self, marks: list[Mark], gaussian: Gaussian, i: int, j: int) -> None:
        self.plot.set_equal(i != j)
        axes = Axis(self._names[i]), Axis(ticks=()) if i == j else Axis(self._names[j])
        self.plot.draw(marks, *axes, subject=(i, j, gaussian.field, gaussian.dimension))


def _truth(vector: Array | None, i: int, j: int, label: str, lane: float) -> list[Mark]:
    if vector is None:
        return []
    parts = np.ascontiguousarray(vector).view(float)
    star = Marker(TRUTH, np.array([parts[i], lane if i == j else parts[j]]), label)
    return [Rule(_THREAD, (1, 0), parts[i], width=0.7), star] if i == j else [star]


class XSpace(_Space):
    def __init__(self, owner: Workspace) -> None:
        super().__init__(owner, "x", tr("The space of x: prior and posterior"))

    def draw(self, scene: Scene, estimate: Estimate) -> None:
        i, j = scene.lmmse.x_viewed
        handles = Handles("lmmse.prior_mean", "r", "lmmse.prior_cov", "Σ₁", self._angles)
        prior = GaussianMarks(estimate.model.prior, i, j, PRIOR, tr("Prior"), handles)
        planes, outlines, centres = [(prior.plane, PRIOR, _PRIOR_STREAM)], prior.outlines(), []
        if estimate.posterior:
            posterior = GaussianMarks(estimate.posterior, i, j, POSTERIOR, tr("Posterior"), lane=-1)
            planes.append((posterior.plane, POSTERIOR, _POSTERIOR_STREAM))
            outlines += posterior.outlines()
            centres += posterior.centre("x̂")
        if estimate.least_squares:
            fitted = GaussianMarks(estimate.least_squares, i, j, LEAST_SQUARES, tr("Least squares"), lane=-2)
            point = fitted.plane.mean
            nearby = i == j or prior.plane.distance(fitted.plane.centre) < _NEARBY
            outlines.append(replace(fitted.outlines()[-1], framed=i == j))
            centres.insert(0, Marker(LEAST_SQUARES, point, radius=5.5, framed=nearby))
            centres.append(Signpost(LEAST_SQUARES, point, fitted.name))
        tints, lines = _bands(estimate, i, j)
        marks = tints + self._owner.clouds(scene, *planes) + outlines + lines + centres
        marks += _truth(estimate.truth, i, j, tr("true x"), -1.5) + prior.centre("r")
        self._show(marks, prior.gaussian, i, j)


def _bands(estimate: Estimate, i: int, j: int) -> tuple[list[Mark], list[Mark]]:
    """The tint of each reading's band, and its middle line, which drags that reading."""
    tints: list[Mark] = []
    lines: list[Mark] = []
    for row, band in estimate.bands(i, j, PROBABILITIES[-1]).items():
        normal = band.direction[1], -band.direction[0]
        offset = normal[0] * band.centre[0] + normal[1] * band.centre[1]

        def slid(start: Array, now: Array, row: int = row) -> Change:
            with np.errstate(over="ignore", invalid="ignore"):
                value = float(f"{estimate.model.A[row, [i, j]] @ now:.12g}")
            return lambda scene: scene.set("lmmse.y", scene.lmmse.y.with_block(row, 0, value))

        symbol = "y" + subscript(row) if estimate.reading.dimension > 1 else "y"
        drag, ink = Drag(tr("Move {name}", name=symbol), slid), Ink(READING.colour, "none")
        tints.append(Band(ink, normal, offset, band.half_width))
        lines.append(
            Rule(ink, normal, offset, tr("95% band of {name}", name=symbol), drag=drag, framed=False)
        )
    return tints, lines


class YSpace(_Space):
    def __init__(self, owner: Workspace) -> None:
        super().__init__(owner, "y", tr("The space of y: prediction and observation"))

    def draw(self, scene: Scene, estimate: Estimate) -> None:
        i, j = scene.lmmse.y_viewed
        predicted = GaussianMarks(estimate.predicted, i, j, PREDICTED, tr("Predicted"))
        handles = Handles("lmmse.y", "y", "lmmse.noise_cov", "Σ₂", self._angles)
        reading = GaussianMarks(estimate.reading, i, j, READING, tr("Reading"), handles, -1)
        marks = self._owner.clouds(scene, (predicted.plane, PREDICTED, _PREDICTED_STREAM))
        marks += [*predicted.outlines(), reading.outlines()[-1]]
        if i == j:
            marks.append(Rule(Ink(READING.colour), (1, 0), reading.plane.centre[0], width=0.9))
        else:
            marks.append(Curve(_THREAD, np.array([predicted.plane.mean, reading.plane.mean]), 1.0))
        marks += (
            predicted.centre("Ar")
            + _truth(estimate.true_signal, i, j, tr("true Ax"), -0.5)
            + reading.centre("y")
        )
        self._show(marks, estimate.predicted, i, j)
