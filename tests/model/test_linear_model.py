import itertools
import math

import numpy as np
import pytest
from numpy.linalg import inv
from numpy.testing import assert_allclose

from gausslab.model import Contradiction, Gaussian, InputError, LinearModel, fuse, lmmse, reading_band
from gausslab.model.linalg import real_form
from tests.model.problems import FIELDS, assert_same, covariance, gaussian, linear_model, normal

every_kind = pytest.mark.parametrize(
    ("field", "shape"), list(itertools.product(FIELDS, [(1, 1), (2, 5), (4, 4), (6, 3)]))
)


def test_worked_posterior():
    model = LinearModel(Gaussian([0, 0], np.eye(2), "complex"), [1, 1j], 1)
    assert_same(model.posterior(3), Gaussian([1, -1j], np.array([[2, -1j], [1j, 2]]) / 3), 1e-15)
    seen, unseen = model.directions
    assert (seen.name(), seen.learnt) == ("0.71 x₁ + 0.71j x₂", pytest.approx(2 / 3))
    assert (unseen.name(), unseen.kind, unseen.learnt) == (
        "0.71 x₁ − 0.71j x₂",
        "unobserved",
        pytest.approx(0),
    )


@every_kind
def test_against_the_textbook(field, shape):
    rng = np.random.default_rng(0)
    model, y = linear_model(rng, field, *shape), normal(rng, field, 2, 3, shape[0])
    r, P, A, R = model.prior.mean, model.prior.cov, model.A, model.noise.matrix
    AH = A.conj().T
    K = P @ AH @ inv(A @ P @ AH + R)
    assert_allclose(model.gain, K, atol=1e-12)
    assert_allclose(model.posterior_cov, P - K @ A @ P, atol=1e-12)
    assert_allclose(model.estimate(y), r + (y - A @ r) @ K.T, atol=1e-12)
    assert_allclose(model.with_prior_mean(0 * r).estimate(y), y @ K.T, atol=1e-12)
    assert model.with_prior_mean(0 * r).gain is model.gain
    assert_same(model.predicted, Gaussian(A @ r, A @ P @ AH + R))
    assert model.predicted.logpdf(y) == pytest.approx(Gaussian(A @ r, A @ P @ AH + R).logpdf(y))
    assert model.snr_db == pytest.approx(10 * math.log10((np.trace(A @ P @ AH) / np.trace(R)).real))
    assert model.at_snr(-7).snr_db == pytest.approx(-7)
    if shape[0] < shape[1]:
        assert model.least_squares(y) is None
    else:
        assert_allclose(model.least_squares_cov.matrix, inv(AH @ inv(R) @ A), atol=1e-9)
        assert_allclose(model.least_squares(y), y @ (inv(AH @ inv(R) @ A) @ AH @ inv(R)).T, atol=1e-9)


@every_kind
@pytest.mark.parametrize("seed", range(4))
def test_real_form_and_units_do_not_matter_and_the_posterior_is_no_wider(field, shape, seed):
    rng, (m, n) = np.random.default_rng(seed), shape
    prior, A = gaussian(rng, field, n, n - 1 if seed == 1 else None), normal(rng, field, m, n)
    R, y = covariance(rng, field, m, m - 1 if seed == 2 else None), normal(rng, field, m)
    posterior = lmmse(prior, A, R, y)
    assert np.linalg.eigvalsh(prior.cov - posterior.cov)[0] > -1e-12
    if field == "complex":
        real = lmmse(prior.real_form(), real_form(A), real_form(R) / 2, y.view(float))
        assert_same(real, posterior.real_form())
    u, v = 10 ** rng.uniform(-60, 60, n), 10 ** rng.uniform(-60, 60, m)
    arguments = (
        Gaussian(prior.mean * u, prior.cov * np.outer(u, u)),
        A * np.outer(v, 1 / u),
        R * np.outer(v, v),
    )
    scaled = LinearModel(*arguments)
    assert_allclose(scaled.estimate(y * v) / u, posterior.mean, atol=1e-11)
    assert_allclose(scaled.posterior_cov / np.outer(u, u), posterior.cov, atol=1e-11)
    plain = LinearModel(prior, A, R)
    assert [d.kind for d in scaled.directions] == [d.kind for d in plain.directions]
    if m >= n:
        assert_allclose(scaled.least_squares(y * v) / u, plain.least_squares(y), atol=1e-9)


@every_kind
@pytest.mark.parametrize(("prior_loss", "noise_loss"), [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_directions_diagonalise_both_covariances(field, shape, prior_loss, noise_loss):
    rng, (m, n) = np.random.default_rng(1), shape
    prior = gaussian(rng, field, n, n - prior_loss)
    model = LinearModel(prior, normal(rng, field, m, n), covariance(rng, field, m, m - noise_loss))
    found = model.directions
    W = np.array([direction.weights for direction in found])
    assert_allclose(W @ prior.cov @ W.conj().T, np.diag([d.prior_variance for d in found]), atol=1e-10)
    assert_allclose(
        W @ model.posterior_cov @ W.conj().T, np.diag([d.posterior_variance for d in found]), atol=1e-10
    )
    kinds = [direction.kind for direction in found]
    assert (kinds.count("observed"), kinds.count("known")) == (min(m, n - prior_loss), prior_loss)


def test_fusion_is_the_identity_model():
    rng = np.random.default_rng(2)
    a, b = gaussian(rng, "complex", 3), gaussian(rng, "complex", 3)
    assert_same(lmmse(a, np.eye(3), b.covariance, b.mean), fuse(a, b))


def test_a_long_batch_is_solved_throughout():
    rng = np.random.default_rng(3)
    model, y = linear_model(rng, "real", 3, 2), rng.normal(size=(50_000, 3))
    expected = model.prior.mean + (y - model.predicted.mean) @ model.gain.T
    assert_allclose(model.estimate(y), expected, atol=1e-12)
    assert model.estimate(y[:0]).shape == (0, 2)


@pytest.mark.parametrize("unit", [1e-40, 1, 1e40])
def test_noise_free_readings_must_agree(unit):
    model = LinearModel(Gaussian([0, 0], np.eye(2)), [[1, 1], [1, -1], [3, 1]], np.zeros((3, 3)))
    assert_allclose(model.estimate(np.array([0.3, 0.1, 0.7]) * unit), np.array([0.2, 0.1]) * unit)
    assert model.predicted.covariance.rank == 2
    with pytest.raises(Contradiction, match="contradict"):
        model.estimate(np.array([0.3, 0.1, 0.7001]) * unit)
    assert model.least_squares([1, 1, 1]) is None
    with pytest.raises(InputError, match="SNR"):
        model.noise_scale(10)


@pytest.mark.parametrize("seed", range(20))
def test_noise_free_readings_of_zero_agree(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(2, 4)) * (rng.random((2, 4)) < 0.6)
    A = np.vstack([A, 3 * A[0] - A[1], np.eye(4)[0], np.eye(4)[0]])
    posterior = lmmse(gaussian(rng, "real", 4), A, np.zeros((5, 5)), np.zeros(5))
    assert_allclose(A @ posterior.mean, 0, atol=1e-13)


def test_truths_follow_the_model():
    rng = np.random.default_rng(4)
    model = linear_model(rng, "complex", 2, 3)
    x, y = map(np.array, zip(*(model.draw(rng) for _ in range(3000)), strict=True))
    assert (np.abs(model.estimate(y) - x) ** 2).sum(axis=1).mean() == pytest.approx(model.mse, rel=0.06)


def test_the_band_of_one_reading():
    model = LinearModel(Gaussian([0, 0, 0], np.eye(3)), [[3, 4, 0], [1, 1, 1]], np.diag([25, 1]))
    band = reading_band(model, [10, 0], 0, 0.95)
    assert_allclose([*band.centre, *band.direction, band.half_width], [1.2, 1.6, -0.8, 0.6, 1.959964], 1e-6)
    assert reading_band(model, [10, 0], 1, 0.95) is None


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        ("prior", [0, 0]),
        ("A", [1, 2, 3]),
        ("A", [1, 1j]),
        ("A", [1, np.nan]),
        ("noise_cov", -1),
        ("noise_cov", np.eye(2)),
        ("y", [1, 2]),
        ("y", 1j),
        ("y", np.inf),
    ],
)
def test_errors_name_the_argument(argument, value):
    arguments = {"prior": Gaussian([0, 0], np.eye(2)), "A": [1, 2], "noise_cov": 1, "y": 3}
    with pytest.raises(InputError, match=argument):
        lmmse(**arguments | {argument: value})


@pytest.mark.parametrize("field", FIELDS)
def test_sparse_singular_models_explain_their_own_draws(field):
    rng = np.random.default_rng(5)

    def sparse(*shape):
        return np.round(normal(rng, field, *shape) * 2) * (rng.random(shape) < 0.6)

    for _ in range(200):
        m, n = rng.integers(1, 6, 2)
        P, R = (G @ G.conj().T for G in (sparse(k, rng.integers(k + 1)) for k in (n, m)))
        A = sparse(m, n)
        model = LinearModel(Gaussian(np.zeros(n), P), A, R)
        y, S = model.draw(rng)[1], A @ P @ A.conj().T + R
        K = P @ A.conj().T @ np.linalg.pinv(S, 1e-13, hermitian=True)
        assert_allclose(model.estimate(y), K @ y, atol=1e-8)
        assert_allclose(model.posterior_cov, P - K @ A @ P, atol=1e-8)
        assert model.predicted.covariance.rank == np.linalg.matrix_rank(S)
