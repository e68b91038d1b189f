"""Dragging in the fusion workspace: from mouse move to painted window."""

import itertools
import json
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene
from gausslab.model.scene.fusion import Factor, FusionScene

from .peers import mpl_blit
from .timing import Row, run_python, side_by_side
from .window import dragging, start_qt, window_on

_RIM = 2 * np.sqrt(-np.log(0.05))  # the 95% contour of the second factor, the largest cloud
_HANDLES = {"centre": (2.0, -1.0), "rim": (2 + _RIM, -1.0)}


def _against_matplotlib(samples: int, power: str, faster: float) -> Iterator[Row]:
    qt = start_qt()
    scaling = f", at {ratio:.0%}" if (ratio := qt.devicePixelRatio()) != 1 else ""
    canvas, frame = mpl_blit(list(np.random.default_rng(0).standard_normal((3, samples, 2))), marker=",")
    canvas.show()
    qt.processEvents()
    shifts = itertools.cycle(np.linspace(0, 1, 20))

    def theirs() -> None:
        shift = next(shifts)
        means, variances = [(-2, 1), (2 + shift, -1), (-1.2 + shift / 5, 0.6)], (1, 4, 0.8)
        frame(
            [(np.array(mean), np.sqrt(v / 2) * np.eye(2)) for mean, v in zip(means, variances, strict=True)]
        )

    for handle, start in _HANDLES.items():
        with window_on(Scene(samples=samples)) as user:
            ours, peer = side_by_side(dragging(user, "plane", start), theirs, seconds=3)
        case = f"{handle}, 3 × {power} samples{scaling}"
        yield Row(case, ours, "matplotlib, plot alone", peer, faster=None if scaling else faster)
    canvas.close()


def _vectors(dimension: int) -> Scene:
    rng = np.random.default_rng(dimension)

    def factor(offset: float) -> Factor:
        root = rng.standard_normal((dimension, 4 * dimension)).view(complex) / np.sqrt(4 * dimension)
        cov = root @ root.conj().T
        return Factor(Matrix(np.full(dimension, offset + 0j)), Matrix((cov + cov.conj().T) / 2))

    return Scene(fusion=FusionScene("complex", (factor(-1), factor(1))))


def _clouds() -> Iterator[Row]:
    yield from _against_matplotlib(100_000, "10⁵", 10)
    yield from _against_matplotlib(1_000_000, "10⁶", 40)


def measure() -> Iterator[Row]:
    yield from _clouds()
    # Qt fixes its scaling as it starts, so that takes a process of its own.
    yield from (Row(**row) for row in json.loads(run_python("-m", __name__, QT_SCALE_FACTOR="2")))
    with window_on(Scene()) as scalar, window_on(_vectors(64)) as vector:
        ours, base = side_by_side(dragging(vector, "plane", (1, 1)), dragging(scalar, "plane", (2, -1)))
    yield Row("mean, 64 complex dimensions", ours, "the scalar frame", base, within=2)


if __name__ == "__main__":
    print(json.dumps([asdict(row) for row in _clouds()]))
