import math
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from gausslab.model import Covariance, Gaussian, InputError, MatrixNormal, diagnose, fuse, lmmse
from tests.model.problems import FIELDS, covariance, gaussian, normal


def test_worked_densities():
    assert Gaussian([0, 0], [[2, 1j], [-1j, 2]]).logpdf([0, 0]) == pytest.approx(-3.388072, abs=1e-6)
    assert Gaussian([0, 0], np.diag([1, 1e-12])).logpdf([0, 0]) == pytest.approx(11.977633, abs=1e-6)
    assert_allclose(Gaussian(1, 4).pdf([0, 1, 5]), stats.norm(1, 2).pdf([0, 1, 5]))
    assert Gaussian(0, 1e-300).logpdf(1e300) == -math.inf


@pytest.mark.parametrize("field", FIELDS)
def test_density_is_scipys_density_of_the_real_form(field):
    rng = np.random.default_rng(1)
    g, x = gaussian(rng, field, 3), normal(rng, field, 4, 5, 3)
    real = g.real_form()
    expected = stats.multivariate_normal(real.mean, real.cov).logpdf(x.view(float))
    assert_allclose(g.logpdf(x), expected)
    assert_allclose(g.logpdf(np.asfortranarray(x[0])), expected[0])
    assert_allclose(real.logpdf(x.view(float)), expected)


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("rank", [None, 2, 0])
def test_samples_have_the_moments_of_the_real_form(field, rank):
    g = gaussian(np.random.default_rng(2), field, 3, rank)
    samples, real = g.sample(100_000, rng=0).view(float), g.real_form()
    assert_allclose(samples.mean(axis=0), real.mean, atol=0.03)
    assert_allclose(np.cov(samples.T), real.cov, atol=0.06)
    assert_array_equal(g.sample(5, rng=0).view(float), samples[:5])


def test_each_part_of_a_complex_scalar_has_half_the_variance():
    g = Gaussian(0, 4, "complex")
    assert_array_equal(g.plane().cov, 2 * np.eye(2))
    assert_allclose(g.sample(100_000, rng=0).view(float).var(axis=0), 2, rtol=0.02)


@pytest.mark.parametrize("rank", [None, 2])
def test_marginals(rank):
    g = gaussian(np.random.default_rng(3), "complex", 4, rank)
    part = g.marginal([3, 0, 1])
    assert_array_equal(part.mean, g.mean[[3, 0, 1]])
    assert_array_equal(part.cov, g.cov[np.ix_([3, 0, 1], [3, 0, 1])])
    assert (part.covariance.rank, g.marginal([1, 1]).covariance.rank) == (rank or 3, 1)
    assert_allclose(part.covariance.root @ part.covariance.root.conj().T, part.cov, atol=1e-13)


def test_a_singular_covariance_has_samples_but_no_density():
    g = Gaussian([0, 0, 0], [[1, 2, 3], [2, 4, 6], [3, 6, 9]])
    assert (g.covariance.rank, g.covariance.log_det) == (1, -math.inf)
    samples = g.sample(10, rng=0)
    assert_allclose(samples, samples[:, :1] * [1, 2, 3])
    with pytest.raises(InputError, match="singular"):
        g.logpdf([0, 0, 0])


@pytest.mark.parametrize("rank", [None, 3])
def test_the_root_does_not_depend_on_units(rank):
    C = covariance(np.random.default_rng(4), "complex", 5, rank)
    units = 2.0 ** np.array([-480, 3, 480, 0, -60])[:, None]
    assert_allclose(Covariance(C * units * units.T).root / units, Covariance(C).root, atol=1e-14)


@pytest.mark.parametrize("seed", range(10))
def test_single_precision_is_judged_as_such_and_then_works(seed):
    G = np.random.default_rng(seed).normal(size=(5, 2)).astype(np.float32)
    g = Gaussian(np.zeros(5), G @ G.T)
    assert g.covariance.rank == g.marginal([0, 1, 2]).covariance.rank == 2
    assert_allclose(g.covariance.root @ g.covariance.root.T, g.cov, atol=1e-4)
    expected = G @ np.linalg.inv(np.eye(2) + G.T @ G) @ G.T
    assert_allclose(fuse(g, Gaussian(np.ones(5), np.eye(5))).cov, expected, atol=1e-4)


def test_values_are_immutable_and_independent_of_the_caller():
    mean, cov = np.zeros(2), np.eye(2)
    g = Gaussian(mean, cov)
    mean[0] = cov[0, 0] = 9
    assert (g.mean[0], g.cov[0, 0]) == (0, 1)
    assert not any(a.flags.writeable for a in (g.mean, g.cov, g.covariance.root, g.covariance.whitener))
    with pytest.raises(AttributeError):
        g.mean = mean
    assert g.with_mean([1, 2]).covariance is g.covariance
    assert Covariance(diagnose(cov)).rank == 2
    assert repr(Gaussian(1, 2)) == "Gaussian(1.0, 2.0, field='real')"


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: Gaussian([0, np.nan], np.eye(2)), "mean"),
        (lambda: Gaussian([0, 0, 0], np.eye(2)), "mean"),
        (lambda: Gaussian(1j, 1, "real"), "mean"),
        (lambda: Gaussian(0, np.inf), "cov"),
        (lambda: Gaussian([0, 0], [[2, 1j], [-1j, 2]], "real"), "cov"),
        (lambda: Gaussian([0, 0], [[1, 0], [1, 1]]), "cov"),
        (lambda: Gaussian([0, 0, 0], [[1, 0, 0], [0.5, 1, 0], [0, 0, 1]]), "cov"),
        (lambda: Gaussian([0, 0], [[1, 2], [2, 1]]), "cov"),
        (lambda: Gaussian([0, 0], 1e-9 * np.array([[1, 2], [2, 1]])), "cov"),
        (lambda: Covariance(diagnose(-1), "noise"), "noise"),
        (lambda: Gaussian(0, 1).logpdf(1j), "x"),
        (lambda: Gaussian([0, 0], np.eye(2)).logpdf([1, 2, 3]), "x"),
        (lambda: Gaussian(0, 1).sample(-1), "count"),
        (lambda: Gaussian(0, 1).sample(1, rng="a"), "rng"),
        (lambda: Gaussian(0, 1).marginal([1]), "indices"),
        (lambda: Gaussian(0, 1).plane(0, 1), "coordinate"),
    ],
)
def test_errors_name_the_argument(call, argument):
    with pytest.raises(InputError, match=argument) as error:
        call()
    assert error.value.argument == argument


def test_an_invalid_diagnosis_is_refused_with_its_labels():
    with pytest.raises(InputError, match="variable oil is −1"):
        Covariance(diagnose(np.diag([1, -1]), ["gold", "oil"]))


def test_the_library_loads_neither_qt_nor_scipy_stats():
    code = "import sys, gausslab.model; print([m for m in ('PySide6', 'scipy.stats') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("cov", [3, [3, 4]])
def test_short_forms_mean_what_they_do_in_scipy(cov):
    expected = stats.multivariate_normal([1, 1], cov).logpdf([0, 3])
    assert Gaussian([1, 1], cov).logpdf([0, 3]) == pytest.approx(expected)
    assert Gaussian(1, np.eye(2) * cov).logpdf([0, 3]) == pytest.approx(expected)
    posterior = lmmse(Gaussian([0, 0], 1), np.eye(2), cov, [1, 2])
    assert_allclose(posterior.mean, np.divide([1, 2], np.add(cov, 1)))
    M = np.arange(6).reshape(2, 3)
    assert MatrixNormal(M, cov, 2).logpdf(-M) == pytest.approx(stats.matrix_normal(M, cov, 2).logpdf(-M))


def test_a_long_mean_is_refused_before_its_covariance_is_built():
    with pytest.raises(InputError, match="limit is 4096"):
        Gaussian(np.zeros(10**6), 1)
