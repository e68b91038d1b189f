"""The LMMSE workspace: dragging y, and the window's longest pause during an experiment."""

import statistics
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gausslab.model.arrays import Array
from gausslab.model.covariance import standard_normal
from gausslab.model.linalg import gram
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene, setting
from gausslab.model.scene.lmmse import LmmseScene

from .timing import Row, side_by_side
from .window import dragging, longest_block, window_on

_Y = 1.0, 0.5


def _scene(readings: int, unknowns: int, trials: int = 10_000) -> Scene:
    rng = np.random.default_rng([readings, unknowns])

    def draw(rows: int, columns: int) -> Array:
        return standard_normal(rng, (rows, columns), "complex") / np.sqrt(columns)

    prior_cov, noise_cov = (Matrix(gram(draw(size, 4 * size))) for size in (unknowns, readings))
    A, y = Matrix(draw(readings, unknowns)), Matrix(np.full(readings, complex(*_Y)))
    part = LmmseScene("complex", Matrix(np.zeros(unknowns)), prior_cov, A, noise_cov, y, trials=trials)
    return Scene("lmmse", lmmse=part)


def _drag(readings: int, unknowns: int, within: float | None) -> Row:
    with window_on(_scene(1, 1)) as scalar, window_on(_scene(readings, unknowns)) as vector:
        ours, base = side_by_side(*(dragging(user, "lmmse.y_space", _Y) for user in (vector, scalar)))
    return Row(f"drag of y, complex {readings}×{unknowns}", ours, "the scalar frame", base, within=within)


def _pauses(panel: str, scene: Scene) -> tuple[float, float]:
    """The longest pause from the first click on the panel, and from a new seed."""
    with window_on(scene) as user:
        document = user.window.document
        opening = longest_block(user, lambda: document.navigate(setting("lmmse.panel", panel)))
        rerun = longest_block(user, lambda: document.present(replace(document.scene, seed=1)))
    return opening, rerun


def measure() -> Iterator[Row]:
    yield _drag(64, 64, 2)
    yield _drag(64, 20, 2)
    yield _drag(256, 256, None)
    for panel, title in (("error", "error against SNR"), ("symbols", "QAM symbols")):
        runs = [_pauses(panel, _scene(4, 4, 100_000)) for _ in range(3)]
        for moment, pauses in zip(("first opened", "run again"), zip(*runs, strict=True), strict=True):
            case = f"longest pause, {title}, 4×4, 10⁵ trials a point, {moment}, median of 3"
            yield Row(case, statistics.median(pauses), limit=0.05)
