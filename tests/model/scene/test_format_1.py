"""Files in format 1 must open for ever. Never write tests/data/format-1.gauss anew."""

import re
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

from gausslab.model.scene import WORKSPACES, Scene
from gausslab.model.scene.serial import scene_from_bytes

ROOT = Path(__file__).parents[3]

PLAIN = {
    "workspace": "matrix_normal", "samples": 1234, "seed": 2147483647, "example": "lmmse-scalar",
    "fusion.field": "real", "fusion.coordinates": (1, 0),
    "fusion.factors.0.hidden": False, "fusion.factors.2.hidden": True,
    "lmmse.field": "real", "lmmse.truths_drawn": 3, "lmmse.panel": "symbols", "lmmse.qam_order": 64,
    "lmmse.estimate_picture": "learnt", "lmmse.symbols_picture": "zero_forcing", "lmmse.trials": 500,
    "lmmse.x_coordinates": (2, 0), "lmmse.y_coordinates": (1, 0),
    "matrix_normal.field": "complex", "matrix_normal.scale": 2.0, "matrix_normal.draw": 4,
    "matrix_normal.U_preset.kind": "exponential", "matrix_normal.V_preset.kind": "equal",
    "matrix_normal.C_rows": 1, "matrix_normal.fit_count": 50, "matrix_normal.display": "correlation",
    "matrix_normal.polar": True, "matrix_normal.stacking": "rows", "matrix_normal.cell": (1, 0, 0, 1),
    "matrix_normal.cell_outlined": False, "matrix_normal.lit_factor": "V", "matrix_normal.lit_entry": (0, 1),
    "matrix_normal.panel": "density", "matrix_normal.pair_view": "cross", "matrix_normal.line": "row",
    "matrix_normal.chosen_line": 1, "matrix_normal.step": "left",
    "definiteness.field": "complex", "definiteness.origin": "fusion.factors.2.cov",
    "definiteness.origin_symbol": "Σ₃", "definiteness.decimals": 2, "definiteness.entry": (0, 1),
    "definiteness.locks.0.top": 1, "definiteness.locks.0.bottom": 3, "definiteness.locks.0.left": 2,
    "definiteness.locks.0.right": 5, "definiteness.remedy": "upper", "definiteness.lit": "contradiction",
    "definiteness.display": "correlation", "definiteness.matrix.labels": tuple(f"v{k}" for k in range(129)),
    "definiteness.edited": True, "definiteness.shows_change": True, "definiteness.set_aside.0.decimals": 3,
    "fusion.factors.0.cov.labels": ("<b>x</b>", "北京"),
}  # fmt: skip
MATRICES = {
    "fusion.factors.0.mean": [[-0.0], [0.30000000000000004]],
    "fusion.factors.0.cov": [[1e300, 0.0], [0.0, 5e-324]],
    "fusion.factors.1.mean": np.float16([[0.1], [2]]),
    "fusion.factors.1.cov": np.float32([[2, 0.1], [0.1, 1]]),
    "fusion.factors.2.mean": [[3.0], [4.0]],
    "fusion.factors.2.cov": [[1.0, 2.0], [3.0, -4.0]],
    "lmmse.prior_mean": [[1.0], [2.0], [3.0]],
    "lmmse.prior_cov": [[1.0, 0.0, 0.0], [0.0, 2.0, 0.5], [0.0, 0.5, 3.0]],
    "lmmse.A": [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]],
    "lmmse.noise_cov": [[0.1, 0.0], [0.0, 0.2]],
    "lmmse.unscaled_noise_cov": [[1.0, 0.0], [0.0, 2.0]],
    "lmmse.y": [[7.0], [8.0]],
    "lmmse.truth": [[0.5], [1.5], [1.25]],
    "matrix_normal.M": np.complex64([[0.1j, 1], [2, 3]]),
    "matrix_normal.U": [[2, 1j], [complex(-0.0, -1), 2]],
    "matrix_normal.V": [[0.5, 0.125], [0.125, 0.5]],
    "matrix_normal.unscaled.0": [[1, 0.5j], [complex(0, -0.5), 1]],
    "matrix_normal.unscaled.1": [[1.0, 0.25], [0.25, 1.0]],
    "matrix_normal.U_preset.coefficient": [[0.5j]],
    "matrix_normal.V_preset.coefficient": [[0.25]],
    "matrix_normal.X": [[1 + 2j, 0], [0, 1]],
    "matrix_normal.C": [[3.0, 1.0], [1.0, 2.0]],
    "definiteness.set_aside.0.matrix": [[2.0, 0.5], [0.5, 1.0]],
    "definiteness.matrix": np.eye(129) + 0.1j * np.eye(129, k=1),
}


@pytest.fixture(scope="module")
def scene():
    return scene_from_bytes((ROOT / "tests/data/format-1.gauss").read_bytes())


def test_plain_values(scene):
    assert {path: scene.get(path) for path in PLAIN} == PLAIN


def test_matrices_bit_for_bit(scene):
    for path, values in MATRICES.items():
        found, expected = scene.get(path).values, np.asarray(values)
        assert (found.dtype, found.shape, found.tobytes()) == (
            expected.dtype,
            expected.shape,
            expected.tobytes(),
        ), path


def test_the_manual_names_every_field_and_its_example_opens():
    manual, scene = (ROOT / "docs/files.md").read_text(encoding="utf-8"), Scene()
    names = {item.name for node in (scene, *map(scene.get, WORKSPACES)) for item in fields(node)}
    assert {name for name in names if f"`{name}`" not in manual} == set()
    example = re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]
    assert scene_from_bytes(example.encode()).definiteness.matrix.labels == ("a", "b")
