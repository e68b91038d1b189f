"""Saving, opening and exporting"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import Row, side_by_side
from benchmarks.window import start_qt
from gausslab.app.exporting import whole_figure
from gausslab.app.scene_files import read_scene, write_scene
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene
from gausslab.views.rendering import FORMATS, Options, encoded


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.gauss")
        for size in (3, 128, 4096):
            scene = Scene().set("definiteness.matrix", Matrix(np.random.default_rng(0).random((size, size))))
            saving, opening = side_by_side(
                partial(write_scene, path, scene), partial(read_scene, path), seconds=0.5, rounds=1
            )
            yield Row(f"save a scene with a {size}×{size} matrix", saving)
            yield Row(f"read a scene with a {size}×{size} matrix", opening)
    start_qt()
    for samples in (20_000, 1_000_000):
        figure = whole_figure(Scene(samples=samples))
        exports = (partial(encoded, figure, Options(*figure.size), suffix) for suffix in FORMATS)
        times = side_by_side(*exports, rounds=1)
        for suffix, time in zip(FORMATS, times, strict=True):
            yield Row(f"export fusion as {suffix} at 300 dpi, {samples:,} samples a cloud", time)
