from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from gausslab.model.errors import InputError
from gausslab.model.kronecker import sign_flipped_pairs
from gausslab.model.matrix import Matrix
from gausslab.model.progress import no_progress
from gausslab.model.scene import Scene
from gausslab.model.scene.matrix_normal import MatrixNormalScene
from gausslab.model.scene.matrix_normal_examples import EXAMPLES
from gausslab.model.scene.matrix_normal_presets import Preset
from gausslab.model.scene.matrix_normal_results import fit_to_draws, lmmse_through, solve, table_factors

PART = MatrixNormalScene()


def test_scaling_never_drifts():
    part = PART
    for c in 10 ** np.random.default_rng(0).uniform(-9, 9, 200):
        part = part.set("scale", c)
        assert table_factors(part) == (PART.U, PART.V)
        assert_array_equal(part.V.values, PART.V.values / c)
    assert part.set("scale", 1) == PART


def test_an_edit_keeps_the_scaled_factors_that_were_on_show():
    part = PART.set("V_preset.kind", "identity").set("scale", 4).set("U", Matrix([[3, 0], [0, 1]]))
    assert (part.scale, part.unscaled, part.V_preset.kind) == (1, (), "custom")
    assert_array_equal(part.V.values, np.eye(2) / 4)


def test_presets_and_sizes_keep_the_scale():
    part = PART.set("scale", 2).set("U_preset.kind", "equal").set("m", 3)
    assert part.U.values.tolist() == [[2, 1, 1], [1, 2, 1], [1, 1, 2]]
    assert part.normalised().U.values.trace() == 3


@pytest.mark.parametrize("c", [0, -1, np.inf, 1e308, 1e-310])
def test_a_scale_that_would_lose_a_factor_is_refused(c):
    with pytest.raises(InputError):
        PART.set("scale", c)


@pytest.mark.parametrize(
    "fields",
    [
        {"scale": 2.0},
        {"scale": 2.0, "unscaled": (PART.U, PART.V)},
        {"unscaled": (PART.U,)},
        {"cell": (1,)},
        {"draw": -1},
        {"fit_count": 0},
        {"X": Matrix(1)},
        {"C": Matrix([1, 2])},
    ],
)
def test_inconsistent_fields_are_refused(fields):
    with pytest.raises(InputError):
        replace(PART, **fields)


def test_indices_out_of_range_stand_for_the_nearest():
    part = replace(PART, cell=(-1, 9, 9, 0), lit_entry=(5, -5), chosen_line=7, C_rows=3)
    assert (part.pair, part.lit, part.line_index, part.split) == (((0, 1), (1, 0)), (1, 0), 1, 2)


def test_a_complex_preset_follows_the_field():
    part = PART.set("V_preset", Preset("exponential")).set("V_preset.phase", 90).set("V_preset.strength", 0.8)
    assert part.field == "complex"
    assert_allclose(part.V.values, [[1, 0.8j], [-0.8j, 1]], atol=1e-15)
    assert part.set("V_preset.kind", "equal").V.values[0, 1] == pytest.approx(0.8)
    assert part.set("scale", 3).set("field", "real").V_preset.kind == "custom"


def test_a_channel_puts_the_base_station_in_V():
    part = PART.set("channel", "medium").set("n", 4)
    assert (part.field, part.channel) == ("complex", "medium")
    assert (part.U.values[0, -1], part.V.values[0, -1]) == (0.9, 0.3)


def test_each_step_is_made_from_the_same_draw():
    part = EXAMPLES[2].build()
    results = solve(part, 3)
    L_U, L_V = (np.linalg.cholesky(factor.values) for factor in (part.U, part.V))
    Z = solve(replace(part, panel="construction", step="Z"), 3).drawn("Z")
    assert_allclose(results.drawn(), part.M.values + L_U @ Z @ L_V.T)
    assert not np.allclose(solve(part.set("draw", 1), 3).drawn(), results.drawn())


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_every_example_can_be_sent_to_lmmse(example):
    scene = example.apply(Scene())
    X = solve(scene.matrix_normal, 0).drawn()
    sent = lmmse_through(scene.set("lmmse.snr_db", 200), X)
    assert sent.field == scene.matrix_normal.field
    assert_array_equal(sent.A.values, X)
    np.testing.assert_allclose(sent.y.vector, X @ sent.truth.vector, atol=1e-8)


def test_a_draw_is_sent_even_to_an_invalid_noise():
    sent = lmmse_through(Scene().set("lmmse.noise_cov", Matrix(-1)), np.ones((1, 3)))
    assert (sent.A.shape, sent.truth) == ((1, 3), None)


def test_too_many_draws_for_a_fit_are_refused():
    with pytest.raises(InputError, match="at most 8,192"):
        fit_to_draws(solve(PART.set("m", 64).set("n", 64), 0).distribution, 10_000, 0, no_progress)


def test_sign_flipped_pairs_are_normal_but_not_jointly():
    x, y = sign_flipped_pairs(20_000, 0).T
    assert min(stats.kstest(each, "norm").pvalue for each in (x, y)) > 0.01
    assert abs(np.mean(x * y)) < 0.05
    assert np.mean(x + y == 0) == pytest.approx(0.5, abs=0.02)
