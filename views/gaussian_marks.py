"""How a Gaussian appears in any view: labelled contours, a centre, and the handles that edit it."""

import math
from dataclasses import dataclass, field

import numpy as np

from ..model import dragging
from ..model.arrays import Array
from ..model.gaussian import Gaussian
from ..model.language import tr
from ..model.plane import Plane, contour_radius
from ..model.scene import Change
from .ink import Ink
from .plot import Bracket, Contour, Curve, Drag, Mark, Marker

PROBABILITIES = 0.5, 0.95
_HANDLE_PROBABILITY = PROBABILITIES[-1]


def _writing(path: str, values: Array) -> Change:
    return lambda scene: scene.set(path, scene.get(path).with_values(values))


def _point(point: Array) -> tuple[float, float]:
    return float(point[0]), float(point[1])


@dataclass(frozen=True)
class Handles:
    """The scene paths that dragging writes to, and their symbols. An empty path cannot be dragged."""

    mean_path: str = ""
    mean_symbol: str = ""
    cov_path: str = ""
    cov_symbol: str = ""
    # Where the axis handles last pointed, so that they do not swap as an ellipse passes through a circle.
    angles: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class GaussianMarks:
    """`gaussian` in the view of real coordinates (i, j).

    A real scalar has i == j. It then lies along a `lane`, a height at which its samples are spread out.
    """

    gaussian: Gaussian
    i: int
    j: int
    ink: Ink
    name: str  # in the legend
    handles: Handles = field(default_factory=Handles)
    lane: float = 0.0

    @property
    def plane(self) -> Plane:
        """What the cloud shows."""
        plane = self.gaussian.plane(self.i, self.j)
        return (
            Plane((plane.centre[0], self.lane), (plane.variances[0], 0.01), 0.0)
            if self.i == self.j
            else plane
        )

    def outlines(self, *, labelled: bool = True, crowd: Array | None = None) -> list[Mark]:
        """The labels keep away from the data point `crowd`."""
        plane = self.gaussian.plane(self.i, self.j)
        marks: list[Mark] = []
        for probability, width in zip(PROBABILITIES, (1.2, 1.7), strict=True):
            label = f"{probability:.0%}" if labelled else ""
            if self.i == self.j:
                marks += self._interval(plane, probability, label, width)
            else:
                root = plane.root * plane.radius(probability)
                marks.append(
                    Contour(
                        self.ink,
                        plane.mean,
                        root,
                        label,
                        width,
                        self._rim(probability),
                        crowd,
                        name=self.name,
                    )
                )
        return marks

    def centre(self, label: str) -> list[Mark]:
        """The mean's marker, after the axis handles if there are any."""
        plane, path = self.plane, self.handles.mean_path
        drag = Drag(tr("Move {name}", name=self.handles.mean_symbol), self._moved) if path else None
        has_axes = self.handles.cov_path and self.gaussian.field == "real" and self.i != self.j and plane.rank
        return [*(self._axes(plane) if has_axes else ()), Marker(self.ink, plane.mean, label, drag=drag)]

    def _interval(self, plane: Plane, probability: float, label: str, width: float) -> list[Mark]:
        reach = contour_radius(probability, 1) * plane.variances[0] ** 0.5
        root = np.diag([reach, 0.36 if probability == _HANDLE_PROBABILITY else 0.24])
        centre = np.array([plane.centre[0], self.lane])
        return [Bracket(self.ink, centre, root, label, width, self._rim(probability), name=self.name)]

    def _moved(self, start: Array, now: Array) -> Change:
        point = (now[0], now[0]) if self.i == self.j else now
        return _writing(
            self.handles.mean_path, dragging.drag_mean(self.gaussian, self.i, self.j, _point(np.array(point)))
        )

    def _rim(self, probability: float) -> Drag | None:
        def stretched(start: Array, now: Array) -> Change:
            point = _point(now[[0, 0]] if self.i == self.j else now)
            cov = dragging.drag_rim(self.gaussian, self.i, self.j, point, probability)
            return _writing(
                self.handles.cov_path, np.array(float(f"{cov.item().real:.3g}")) if cov.size == 1 else cov
            )

        return (
            Drag(tr("Resize {name}", name=self.handles.cov_symbol), stretched)
            if self.handles.cov_path
            else None
        )

    def _axes(self, plane: Plane) -> list[Mark]:
        path, angles = self.handles.cov_path, self.handles.angles
        pair = dragging.axis_handles(plane, _HANDLE_PROBABILITY, angles.get(path, 0.0))
        angles[path] = pair[0].angle
        marks: list[Mark] = []
        for quarter, handle in enumerate(pair):

            def turned(
                start: Array, now: Array, angle: float = handle.angle, quarter: int = quarter
            ) -> Change:
                across, up = now - plane.mean
                angles[path] = math.atan2(up, across) - quarter * math.pi / 2
                return _writing(
                    path,
                    dragging.drag_axis(
                        self.gaussian, self.i, self.j, angle, _point(now), _HANDLE_PROBABILITY
                    ),
                )

            drag = Drag(tr("Turn {name}", name=self.handles.cov_symbol), turned)
            end = np.array(handle.position)
            marks += [
                Curve(Ink(self.ink.colour), np.array([plane.mean, end]), 0.7),
                Marker(self.ink, end, radius=3.5, hollow=True, drag=drag),
            ]
        return marks
