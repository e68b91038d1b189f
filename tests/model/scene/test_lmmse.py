from dataclasses import replace

import numpy as np
import pytest

from gausslab.model.covariance import standard_normal
from gausslab.model.errors import InputError
from gausslab.model.linalg import gram
from gausslab.model.matrix import Matrix
from gausslab.model.progress import no_progress
from gausslab.model.scene.lmmse import LmmseScene
from gausslab.model.scene.lmmse_experiments import Sweep, agreement
from gausslab.model.scene.lmmse_results import estimate_of, model_about_zero, receiver_of, with_new_truth


def random_part(m=4, n=3, field="complex"):
    rng = np.random.default_rng([m, n])
    shapes = (n, 1), (n, n + 2), (m, n), (m, m + 2), (m, 1)
    r, prior_root, A, noise_root, y = (standard_normal(rng, shape, field) for shape in shapes)
    return LmmseScene(field, *map(Matrix, (r, gram(prior_root), A, gram(noise_root), y)))


def solved(part):
    return estimate_of(part, receiver_of(part))


@pytest.mark.parametrize(("m", "n", "field"), [(4, 3, "complex"), (2, 5, "complex"), (3, 2, "real")])
def test_results_agree_with_the_textbook_formulas(m, n, field):
    part = random_part(m, n, field)
    r, P, A, N, y = (part.get(name).values for name in ("prior_mean", "prior_cov", "A", "noise_cov", "y"))
    signal = A @ P @ A.conj().T
    K = P @ A.conj().T @ np.linalg.inv(signal + N)
    receiver, estimate = receiver_of(part), solved(part)
    np.testing.assert_allclose(estimate.posterior.mean, (r + K @ (y - A @ r)).ravel())
    np.testing.assert_allclose(receiver.gain.values, K)
    np.testing.assert_allclose(receiver.posterior_cov.values, P - K @ A @ P)
    assert receiver.signal_power == pytest.approx(signal.trace().real)
    assert receiver.variance_removed == pytest.approx((K @ A @ P).trace().real)
    assert estimate.surprise == pytest.approx(np.linalg.norm(y - A @ r))
    assert part.snr_db == pytest.approx(10 * np.log10(signal.trace().real / N.trace().real))
    assert (estimate.least_squares is None) == (m < n)


def test_the_snr_reads_back_as_typed_and_leaves_no_drift():
    first = part = random_part()
    for snr_db in np.random.default_rng(0).uniform(-200, 200, 300).round(1):
        part = part.set("snr_db", snr_db)
        assert part.snr_db == snr_db
    assert part.set("snr_db", 20).noise_cov.same_as(first.set("snr_db", 20).noise_cov)
    assert part.set("snr_db", first.snr_db).noise_cov.same_as(first.noise_cov)


def test_a_typed_noise_is_the_shape_from_then_on():
    part = random_part(2, 2).set("snr_db", 5).set("noise_cov", Matrix(np.diag([1.0, 4.0]))).set("snr_db", 9)
    np.testing.assert_allclose(part.noise_cov.values / part.noise_cov.values[0, 0], np.diag([1, 4]))


@pytest.mark.parametrize("snr_db", [5000, -5000, 1e300])
def test_an_snr_beyond_floating_point_is_refused(snr_db):
    with pytest.raises(InputError, match="floating point"):
        random_part().set("snr_db", snr_db)


def test_the_snr_holds_at_the_ends_of_the_range():
    part = LmmseScene(prior_cov=Matrix(1e300 * np.eye(2)), A=Matrix([[1e100, 0]]), noise_cov=Matrix(1e-300))
    assert part.snr_db == pytest.approx(8000)


@pytest.mark.parametrize(
    ("prior_cov", "A", "snr_db"),
    [
        (np.diag([1e300, 1e-300]), [[0, 1]], -3000),
        (np.diag([0, 1]), [[1e300, 1e-100j]], -2000),
        (np.float32(np.diag([2.0**100, 1])), np.float32([[2.0**100, 0]]), 3000 * np.log10(2)),
        (np.eye(2), [[1e-310j, 0]], -6200),
    ],
)
def test_the_scene_and_the_library_agree_on_the_snr_in_mixed_units(prior_cov, A, snr_db):
    part = LmmseScene(prior_cov=Matrix(prior_cov), A=Matrix(A))
    model = model_about_zero(part.prior_cov, part.A, part.noise_cov, part.field)
    assert [part.snr_db, model.snr_db] == pytest.approx([snr_db] * 2)


def test_a_reading_of_what_the_prior_fixes_has_no_snr():
    for a, b in np.random.default_rng(0).uniform(0.1, 10, (200, 2)):
        assert LmmseScene(prior_cov=Matrix(np.outer([a, b], [a, b])), A=Matrix([[b, -a]])).snr_db is None


@pytest.mark.parametrize(("name", "value"), [("noise_cov", 0), ("noise_cov", -1), ("A", [[0, 0]])])
def test_there_is_no_snr_without_signal_or_noise(name, value):
    part = LmmseScene().set(name, Matrix(value))
    assert part.snr_db is None
    with pytest.raises(InputError, match="SNR"):
        part.set("snr_db", 10)
    with pytest.raises(InputError, match="SNR"):
        Sweep.of(part, 0)


def test_a_new_channel_keeps_white_noise_white():
    channel = random_part(4, 4).A
    part = LmmseScene().set("readings", 3).set("readings", 1).set("noise_cov", Matrix(0.01)).set("A", channel)
    np.testing.assert_array_equal(part.noise_cov.values, 0.01 * np.eye(4))
    np.testing.assert_array_equal(part.prior_cov.values, np.eye(4))
    assert part.y.shape == part.prior_mean.shape == (4, 1)


def test_shrinking_and_growing_loses_nothing():
    part = random_part()
    back = part.set("unknowns", 1).set("readings", 2).set("readings", 4).set("unknowns", 3)
    assert all(a.same_as(b) for a, b in zip(part.matrices(), back.matrices(), strict=True))


@pytest.mark.parametrize(
    ("name", "value"),
    [("trials", 1), ("qam_order", 8), ("unknowns", 0), ("readings", 10**9), ("truth", Matrix([1, 2, 3]))],
)
def test_values_out_of_range_are_refused(name, value):
    with pytest.raises(InputError):
        LmmseScene().set(name, value)


def test_truths_follow_the_seed_and_their_errors_average_to_the_trace():
    part = random_part()
    assert with_new_truth(part, 3).y.same_as(with_new_truth(part, 3).y)
    assert not with_new_truth(part, 3).y.same_as(with_new_truth(part, 4).y)
    receiver, errors = receiver_of(part), []
    for _ in range(400):
        part = with_new_truth(part, 0)
        errors.append(estimate_of(part, receiver).squared_error)
    assert abs(np.mean(errors) - receiver.model.mse) < 3 * np.std(errors) / 20


@pytest.mark.parametrize("name", ["prior_mean", "prior_cov", "A", "noise_cov", "y", "field", "readings"])
def test_a_truth_goes_when_its_inputs_change(name):
    part = with_new_truth(random_part(), 0)
    value = {"field": "real", "readings": 2}.get(name) or Matrix(2 * part.get(name).values)
    assert part.set(name, value).truth is None
    assert part.set("panel", "error").set("x_up", 2).truth is part.truth


def test_the_snr_keeps_the_truth_and_scales_its_noise():
    before = with_new_truth(random_part(), 0)
    after = before.set("snr_db", before.snr_db + 20)
    signal = before.A.values @ before.truth.values
    assert after.truth is before.truth
    np.testing.assert_allclose(after.y.values - signal, (before.y.values - signal) / 10)


def test_a_sweep_ignores_what_cannot_change_it_and_holds_the_present_snr():
    part = random_part()
    assert Sweep.of(part.set("snr_db", 12).set("y", Matrix(np.ones(4))), 0) == Sweep.of(part, 0)
    for snr_db in (-73, -10.5, 40.5, 95):
        sweep = Sweep.of(replace(part, trials=100).set("snr_db", snr_db), 0)
        levels = sweep.errors(no_progress).snr_db
        assert levels[0] <= snr_db <= levels[-1]


def test_simulated_errors_agree_with_the_trace():
    inside, count = agreement(Sweep.of(random_part(), 0).errors(no_progress))
    assert inside >= count - 3


def test_only_readings_within_the_view_have_bands():
    part = random_part(3, 3, "real").set("A", Matrix([[1, 2, 0], [1, 1, 1], [0, 0, 3]]))
    assert list(solved(part).bands(0, 1, 0.95)) == [0]
    assert list(solved(part).bands(0, 2, 0.95)) == [2]
    assert not solved(part.set("field", "complex")).bands(0, 2, 0.95)
