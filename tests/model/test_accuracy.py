import itertools
from fractions import Fraction

import numpy as np
import pytest

from gausslab.model import Gaussian, InputError, LinearModel, densities_along_segment
from gausslab.model.fusion import Fusion
from gausslab.model.residual import residual
from tests import hard_cases


@pytest.mark.parametrize("family", hard_cases.FAMILIES)
def test_hard_cases_hold_their_floors(family):
    for case in hard_cases.generate(2027, [family], sizes=(1, 2, 3, 5, 8, 11)):
        truth = hard_cases.oracle(case)
        mean, cov = hard_cases.gausslab_posterior(case)
        assert min(hard_cases.score(case, truth, mean, cov)) >= hard_cases.FLOORS[family]
        assert hard_cases.is_psd(cov)
        model = LinearModel(Gaussian(case.r, case.P), case.A, case.R)
        batch = np.array([case.y] * 3)
        if family != "f_both_singular":
            batch[1] = case.y * 1024
        assert min(hard_cases.score(case, truth, model.estimate(batch)[2], cov)) >= hard_cases.FLOORS[family]


@pytest.mark.parametrize("family", hard_cases.LMMSE_FAMILIES)
def test_a_large_batch_keeps_the_digits_of_single_estimates(family):
    for case in hard_cases.generate(2028, [family], sizes=(1, 3, 8)):
        model = LinearModel(Gaussian(case.r, case.P), case.A, case.R)
        truth = hard_cases.oracle(case)
        alone = hard_cases.mean_error(case, truth, model.estimate(case.y))
        for spread in (1, 2**10, 2**60):
            batch = np.array([case.y] * 99 + [case.y * spread])
            assert hard_cases.mean_error(case, truth, model.estimate(batch)[0]) <= 4 * alone + 1e-15


def test_the_residual_survives_cancellation():
    rng = np.random.default_rng(0)
    B, x = rng.normal(size=(4, 30)), rng.normal(size=(30, 3)) * 10.0 ** rng.uniform(-8, 8, (30, 1))
    b = B @ x
    exact_b, exact_B, exact_x = (np.frompyfunc(Fraction, 1, 1)(a) for a in (b, B, x))
    np.testing.assert_allclose(residual(b, B, x), (exact_b - exact_B @ exact_x).astype(float), rtol=1e-9)


EXTREMES = (0, 1e-300, 1, 1e300)


@pytest.mark.parametrize("mean", [0, 3, 1e300j])
def test_extreme_factors_give_numbers_or_a_clear_error(mean):
    solved = 0
    for a, b, c, d in itertools.product(EXTREMES, repeat=4):
        try:
            scalars = Fusion([Gaussian(mean, a, "complex"), Gaussian(3 + 0j, c)])
            vectors = Fusion([Gaussian([mean, 1j], np.diag([a, b])), Gaussian([3, 1j], np.diag([c, d]))])
        except InputError:
            assert a == c == 0
            continue
        solved += 1
        assert vectors.product.cov[0, 0] == pytest.approx(scalars.product.cov.item(), rel=1e-13, abs=0)
        spread = np.sqrt(scalars.product.cov.item().real)
        assert vectors.product.mean[0] == pytest.approx(
            scalars.product.mean[0], rel=1e-13, abs=1e-13 * spread
        )
        assert vectors.conflict.distance_squared == pytest.approx(scalars.conflict.distance_squared)
        assert 0 <= vectors.conflict.p_value <= 1
        assert np.isfinite(densities_along_segment(scalars).positions).all()
    assert solved >= 240


@pytest.mark.parametrize("A", [[[1, 2], [3, -1]], [[1, 0], [1, 0]], [[0, 0], [0, 0]]])
def test_extreme_models_give_numbers(A):
    for a, b, c, d in itertools.product(EXTREMES, repeat=4):
        model = LinearModel(Gaussian([1, 2], np.diag([a, b])), A, np.diag([c, d]))
        posterior = model.posterior(A @ model.prior.mean)
        np.testing.assert_allclose(posterior.mean, [1, 2])
        assert (posterior.cov.diagonal() <= np.array([a, b]) * (1 + 1e-13)).all()
        assert np.isfinite(model.predicted.sample(2)).all()
        assert all(0 <= direction.learnt <= 1 and direction.name() for direction in model.directions)
        estimate = model.least_squares(A @ model.prior.mean)
        assert (estimate is None) if np.linalg.matrix_rank(A) < 2 else np.allclose(estimate, [1, 2])


@pytest.mark.parametrize("singular", ["prior", "noise"])
@pytest.mark.parametrize("bits", [10, 26, 100])
def test_a_singular_covariance_may_have_any_deviations(singular, bits):
    rng = np.random.default_rng(bits)
    for n, unit in itertools.product((3, 4, 6), (0, 1j) * 3):
        # Small integers times powers of two, so that the product is singular exactly.
        F, G, A, y = (
            rng.integers(-4, 5, shape) + unit * rng.integers(-4, 5, shape) + 0.5
            for shape in ((n, rng.integers(1, n)), (n, n + 3), (n, n), n)
        )
        F *= 2.0 ** rng.integers(-bits, bits + 1, (n, 1))
        P, R = (M @ M.conj().T for M in ((F, G) if singular == "prior" else (G, F)))
        case = hard_cases.Case("graded", 0 * y, P, A + rng.normal(size=(n, n)), y, R)
        digits = hard_cases.score(case, hard_cases.oracle(case), *hard_cases.gausslab_posterior(case))
        assert min(digits) > 12.5


def test_noise_free_readings_that_count_as_one_give_no_least_squares():
    model = LinearModel(Gaussian([0, 0], 1), [[1, 2], [1, 2 + 1e-13]], 0)
    assert model.least_squares([1, 1]) is None
    np.testing.assert_allclose(model.posterior([1, 1]).mean, [0.2, 0.4])
