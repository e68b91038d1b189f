import numpy as np
import pytest
from numpy.testing import assert_allclose

from gausslab.model.errors import InputError
from gausslab.model.kronecker import (
    MatrixNormal,
    factor_shapes,
    flip_flop,
    least_samples,
    nearest_kronecker,
    parameter_counts,
)


def test_fit_recovers_planted_factors(d):
    fitted, planted = MatrixNormal.fit(d.sample(40_000, rng=0)), d.normalised()
    assert fitted.U.trace() == pytest.approx(3)
    for name in "MUV":
        assert_allclose(
            getattr(fitted, name),
            getattr(planted, name),
            atol=0.02 * abs(getattr(planted, name)).max() + 0.2 * (name == "M"),
        )


@pytest.mark.parametrize("count", [4, 6, 50])
def test_likelihood_never_falls_and_ends_at_a_maximum(d, factor, count):
    X, fractions = d.sample(count, rng=count), []
    fit = flip_flop(X, progress=fractions.append)
    assert fit.converged
    assert np.diff(fit.log_likelihoods).min() > -1e-13 * abs(fit.log_likelihoods[-1])
    best = MatrixNormal(fit.M, fit.U, fit.V).logpdf(X).sum()
    assert fit.log_likelihoods[-1] == pytest.approx(best, rel=1e-11)
    for step in (1e-5, -1e-5):
        assert MatrixNormal(fit.M, fit.U + step * factor(3), fit.V).logpdf(X).sum() < best
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


def test_fit_ignores_units(d):
    X, units = d.sample(20, rng=0), np.outer([1e-60, 1, 1e40], [1e30, 1, 1, 1e-30])
    assert_allclose(MatrixNormal.fit(X * units).correlation(), MatrixNormal.fit(X).correlation(), atol=1e-8)


def test_a_column_fits_to_its_sample_covariance(draw):
    X = draw(6, 5, 1)
    assert_allclose(MatrixNormal.fit(X).covariance(), np.cov(X[..., 0].T, bias=True))


def test_fit_says_what_went_wrong(draw):
    assert [least_samples(*shape) for shape in ((1, 1), (2, 2), (2, 3), (2, 8), (256, 256))] == [
        2,
        4,
        3,
        6,
        4,
    ]
    with pytest.raises(InputError, match=r"Too few samples.*at least 6, not 5"):
        MatrixNormal.fit(draw(5, 2, 8))
    with pytest.raises(InputError, match=r"shape \(count, m, n\)"):
        MatrixNormal.fit(draw(5, 2))
    X = draw(30, 3, 4)
    unfinished = flip_flop(X, max_steps=2)
    assert not unfinished.converged
    assert "not converged at step 2" in unfinished.summary
    X[:, 2] = X[:, 0] - 0.3 * X[:, 1]
    with pytest.raises(InputError, match="some rows determine another"):
        MatrixNormal.fit(X)
    X[:, :, 1] = 0.1
    with pytest.raises(InputError, match="Column 2 is the same"):
        MatrixNormal.fit(X)


def test_fit_refuses_samples_whose_likelihood_has_no_maximum(draw):
    X = draw(30, 3, 3)
    X[:, :2, :2] = 0
    with pytest.raises(InputError, match=r"degenerate|not converged|beyond the range"):
        MatrixNormal.fit(X)


@pytest.mark.parametrize("stacking", ["columns", "rows"])
@pytest.mark.parametrize("scale", [1, 1e-300, 1e300])
def test_a_true_product_has_no_residual(d, stacking, scale):
    nearest = nearest_kronecker(d.covariance(stacking) * scale, 3, 4, stacking)
    assert nearest.relative_residual < 1e-15
    assert nearest.is_separable
    assert_allclose(nearest.U, d.normalised().U, rtol=1e-13)
    assert_allclose(nearest.V / scale, d.normalised().V, rtol=1e-13)


@pytest.mark.parametrize(("m", "n"), [(2, 5), (5, 2), (6, 6), (1, 3), (3, 1)])
@pytest.mark.parametrize("shift", [0, 1])
def test_nearest_product_agrees_with_the_svd(factor, m, n, shift):
    C = factor(m * n)
    C -= shift * C.diagonal().real.mean() * np.eye(m * n)
    blocks = [C[a * m : (a + 1) * m, b * m : (b + 1) * m].ravel() for a, b in np.ndindex(n, n)]
    singular = np.linalg.svd(blocks, compute_uv=False)
    nearest = nearest_kronecker(C, m, n)
    assert nearest.relative_residual == pytest.approx(np.linalg.norm(singular[1:]) / np.linalg.norm(singular))
    assert_allclose(np.kron(nearest.V, nearest.U) + nearest.residual, C, atol=1e-12)
    assert shift or MatrixNormal(0, nearest.U, nearest.V).has_density


def test_nearest_product_of_awkward_matrices():
    tied = nearest_kronecker(np.diag([1, 0, 0, 1]), 2, 2)
    assert tied.relative_residual == pytest.approx(0.5**0.5)
    assert MatrixNormal(0, tied.U, tied.V).shape == (2, 2)
    assert nearest_kronecker(np.zeros((4, 4)), 2, 2).is_separable
    assert nearest_kronecker(np.eye(4)[::-1], 2, 2).is_separable
    assert nearest_kronecker(np.kron([[4, 0], [0, 1]], [[1, 0.5], [0.5, 1]]), 2, 2).V[0, 1] == 0
    with pytest.raises(InputError, match="not the covariance of a 2×3"):
        nearest_kronecker(np.eye(4), 2, 3)
    with pytest.raises(InputError, match="C is not a valid covariance"):
        nearest_kronecker(np.tri(4), 2, 2)


def test_parameter_counts():
    assert (parameter_counts(2, 3), parameter_counts(2, 3, "complex")) == ((8, 21), (12, 36))
    assert factor_shapes(6) == [(2, 3), (3, 2), (1, 6), (6, 1)]


def test_fit_refuses_complex_samples_too_small_to_have_a_variance():
    samples = np.random.default_rng(0).normal(size=(30, 2, 3)) * (1e-320 + 1e-320j)
    with pytest.raises(InputError, match="beyond the range"):
        flip_flop(samples)


def test_a_nearest_product_beyond_floating_point_is_refused():
    C = np.zeros((4, 4))
    C[2, 3] = C[3, 2] = 1.7e308
    with pytest.raises(InputError, match="too large"):
        nearest_kronecker(C, 2, 2)
