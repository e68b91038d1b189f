import dataclasses
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from gausslab.model.covariance import Covariance
from gausslab.model.errors import Cancelled, InputError
from gausslab.model.kronecker import KroneckerProduct, MatrixNormal, empirical_covariance

U, V = [[1, 0.5], [0.5, 1]], [[4, 0], [0, 1]]
stackings = pytest.mark.parametrize("stacking", ["columns", "rows"])


def stacked(X, stacking="columns"):
    return (X.swapaxes(-1, -2) if stacking == "columns" else X).reshape(*X.shape[:-2], -1)


def kron(d, stacking="columns"):
    return np.kron(d.V, d.U) if stacking == "columns" else np.kron(d.U, d.V)


def unit(C):
    return C / np.sqrt(np.outer(C.diagonal(), C.diagonal()).real)


def test_worked_example_and_its_variant():
    d = MatrixNormal(0, U, V)
    assert d.covariance().tolist() == [[4, 2, 0, 0], [2, 4, 0, 0], [0, 0, 1, 0.5], [0, 0, 0.5, 1]]
    assert d.correlation()[0, 1] == d.correlation()[2, 3] == 0.5
    assert [d.product().name(k) for k in range(4)] == ["X₁₁", "X₂₁", "X₁₂", "X₂₂"]
    assert (d.independent_columns(0), d.independent_rows(0)) == ([1], [])
    variant = MatrixNormal(0, U, [[4, 1], [1, 1]])
    assert variant.entry((0, 0), (1, 1)).explanation() == "Cov(X₁₁, X₂₂) = U₁₂·V₁₂ = 0.5 × 1 = 0.5"
    assert variant.entry((0, 0), (0, 1)).covariance == 1
    assert np.exp(variant.density_terms(variant.M).log_det_V) == pytest.approx(3)


@stackings
def test_every_cell_agrees_with_kron_and_monte_carlo(d, stacking):
    C, product = kron(d, stacking), d.product(stacking)
    assert_allclose(d.covariance(stacking), C, rtol=1e-15)
    assert_allclose(d.correlation(stacking), unit(C), rtol=1e-14)
    assert_array_equal(d.mean(stacking), stacked(d.M, stacking))
    E = d.sample(100_000, rng=1) - d.M
    names = stacked(np.array([[f"X{i}{j}" for j in "₁₂₃₄"] for i in "₁₂₃"]), stacking)
    for row, column in np.ndindex(C.shape):
        cell, size = product.cell(row, column), np.sqrt(C[row, row] * C[column, column]).real
        assert cell.covariance == pytest.approx(C[row, column])
        assert cell.correlation == pytest.approx(C[row, column] / size)
        assert abs(np.mean(E[:, *cell.first] * E[:, *cell.second].conj()) - C[row, column]) < 0.02 * size
        assert (product.name(row), product.index(*cell.second)) == (names[row], column)
        (_, i, j), (_, k, last) = names[row], names[column]
        head, factors, numbers, result = cell.explanation(12).split(" = ")
        assert (head, factors) == (f"Cov({names[row]}, {names[column]})", f"U{i}{k}·V{j}{last}")
        u, v, uv = (complex(t.replace("−", "-").replace(" ", "")) for t in (*numbers.split("×"), result))
        assert [u, v, uv] == pytest.approx([d.U[cell.u_index], d.V[cell.v_index], C[row, column]])
    if d.field == "complex":  # circular symmetry
        x = stacked(E) / np.sqrt(kron(d).diagonal())
        assert abs(x.T @ x / len(x)).max() < 0.02


@stackings
def test_an_entry_governs_exactly_the_cells_that_change_with_it(d, stacking):
    for name in "UV":
        factors = {"U": d.U.copy(), "V": d.V.copy()}
        factors[name][0, 2] += 1
        changed = KroneckerProduct(**factors, stacking=stacking).covariance() != d.covariance(stacking)
        assert_array_equal(np.outer(*d.product(stacking).governed(name, 0, 2)), changed)


def test_blocks_rows_columns_and_marginals(d):
    C = kron(d)
    assert_allclose(d.covariance(rows=[7, 1], columns=range(3, 6)), C[[7, 1], 3:6])
    assert_allclose(d.row_covariance(1), d.U[1, 1] * d.V)
    assert_allclose(d.column_covariance(2), d.V[2, 2] * d.U)
    pair = d.marginal([(2, 1), (0, 3), (2, 1)])
    assert_allclose(pair.cov, C[np.ix_([5, 9, 5], [5, 9, 5])])
    assert_array_equal(pair.mean, d.mean()[[5, 9, 5]])


@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (7, 5), (1, 40), (20, 2)])
def test_density_agrees_with_the_real_form_of_the_stacked_vector(draw, factor, field, shape):
    d = MatrixNormal(draw(*shape), *map(factor, shape))
    X, C = draw(2, 3, *shape), kron(d)
    x = stacked(X - d.M)
    if field == "complex":
        x, real = np.concatenate([x.real, x.imag], -1), np.block([[C.real, -C.imag], [C.imag, C.real]]) / 2
    expected = stats.multivariate_normal(cov=real if field == "complex" else C).logpdf(x)
    assert_allclose(d.logpdf(X), expected, rtol=1e-10)
    terms = d.density_terms(X[0, 0])
    assert [terms.log_density, d.logpdf(X[0, 0])] == pytest.approx([expected[0, 0]] * 2)
    assert terms.log_det == pytest.approx(np.linalg.slogdet(C)[1])
    assert d.pdf(d.M) == pytest.approx(np.exp(terms.log_density - terms.exponent))


def test_scale_changes_the_factors_but_not_the_distribution(d):
    assert_allclose(d.rescaled(3).U, 3 * d.U)
    assert d.normalised().U.trace() == pytest.approx(3)
    for other in (d.rescaled(1e-200), d.normalised()):
        assert_allclose(other.covariance(), d.covariance())
        assert other.logpdf(d.M + 1) == pytest.approx(d.logpdf(d.M + 1))


def test_construction_steps_share_their_draws(d):
    steps = d.construction(20_000, rng=3)
    assert_allclose(steps.X, d.sample(20_000, rng=3))
    assert_allclose(steps.both, np.linalg.cholesky(d.U) @ steps.Z @ np.linalg.cholesky(d.V).T)
    for step, stage in zip(steps, d.stages(), strict=True):
        assert_allclose(step.mean(0), stage.M, atol=0.4)
        assert_allclose(np.corrcoef(stacked(step).T), stage.correlation(), atol=0.04)


@pytest.mark.parametrize("shape", [(1, 1), (7, 6), (20, 2), (2, 20)])
def test_samples_are_the_mean_plus_coloured_draws(draw, factor, shape):
    d = MatrixNormal(draw(*shape), *map(factor, shape))
    Z = d.construction(2000, rng=5).Z
    assert_allclose(d.sample(2000, rng=5), d.M + np.linalg.cholesky(d.U) @ Z @ np.linalg.cholesky(d.V).T)
    assert d.logpdf(d.sample(0)).shape == (0,)


def test_singular_factors_sample_but_have_no_density(factor):
    d = MatrixNormal(0, factor(3, rank=1), factor(2))
    assert np.linalg.matrix_rank(stacked(d.sample(50, rng=0))) == 2
    assert_allclose(d.marginal([(0, 0), (1, 0)]).cov, d.covariance()[:2, :2])
    with pytest.raises(InputError, match="U is singular"):
        d.logpdf(d.M)


def test_zero_and_extreme_variances():
    d = MatrixNormal(0, np.diag([1e300, 0]), np.diag([1e300, 1e-300]))
    assert np.isfinite(d.sample(3, rng=0)).all()
    assert np.isnan(d.correlation()[1, 1])
    assert d.entry((0, 0), (0, 0)).explanation().endswith("= 1e300 × 1e300 = 1e600")
    with pytest.raises(InputError, match="too large"):
        d.covariance()
    with pytest.raises(InputError, match="too large"):
        MatrixNormal(0, 1e308, 1e308).sample(100)
    assert MatrixNormal(0, 3, 3).correlation() == 1
    assert MatrixNormal(0, 1e-300, 1e-300).logpdf(1) == -np.inf
    assert MatrixNormal(0, 1e300, 1e-300).logpdf(1) == pytest.approx(stats.norm.logpdf(1))
    assert empirical_covariance(MatrixNormal(0, np.diag([1e300, 0]), 1), 1000).errors[-1] < 0.1


def test_values_are_immutable_and_readable():
    M, factor = np.zeros((2, 2)), Covariance(U, "U")
    d = MatrixNormal(M, factor, V)
    M[0, 0] = 1
    assert d.M[0, 0] == 0
    assert d.row_factor is factor
    assert not any(array.flags.writeable for array in (d.M, d.U, d.V, d.L_U))
    with pytest.raises(dataclasses.FrozenInstanceError):
        d.U = M
    assert repr(MatrixNormal(1, 2, 3)).split() == [
        "MatrixNormal([[1.]],",
        "[[2.]],",
        "[[3.]],",
        "field='real')",
    ]


@pytest.mark.parametrize(
    ("argument", "call"),
    [
        ("M", lambda d: MatrixNormal(np.zeros((2, 3)), U, V)),
        ("M", lambda d: MatrixNormal(np.nan, U, V)),
        ("U", lambda d: MatrixNormal(0, [[1, 2], [2, 1]], V)),
        ("V", lambda d: MatrixNormal(0, U, [[2, 1j], [-1j, 2]], "real")),
        ("X", lambda d: d.logpdf(np.zeros(4))),
        ("X", lambda d: d.logpdf(1j + d.M)),
        ("count", lambda d: d.sample(-1)),
        ("stacking", lambda d: d.covariance("diagonal")),
        ("rows", lambda d: d.covariance(rows=[4])),
        ("entries", lambda d: d.marginal([(0, 2)])),
        ("j", lambda d: d.column_covariance(2)),
        ("c", lambda d: d.rescaled(0)),
    ],
)
def test_errors_name_the_argument(argument, call):
    with pytest.raises(InputError, match=argument) as error:
        call(MatrixNormal(0, U, V))
    assert error.value.argument == argument


@stackings
def test_empirical_covariance_converges_as_predicted(d, stacking):
    rows, columns = [1, 4, 5, 11], range(2, 9)
    runs = [empirical_covariance(d, 2000, rows, columns, stacking=stacking, rng=seed) for seed in range(40)]
    C = kron(d, stacking)
    assert_allclose(runs[0].theory, C[np.ix_(rows, columns)])
    sizes = np.sqrt(np.outer(C.diagonal()[rows], C.diagonal()[columns]).real)
    assert abs((np.mean([run.estimate for run in runs], 0) - runs[0].theory) / sizes).max() < 0.02
    assert runs[0].counts[-1] == 2000
    assert runs[0].errors[-1] == pytest.approx(
        np.sqrt(np.mean(abs((runs[0].estimate - runs[0].theory) / sizes) ** 2))
    )
    assert_allclose(
        np.sqrt(np.mean([run.errors**2 for run in runs], 0))[8:], runs[0].expected_errors[8:], rtol=0.25
    )


def test_the_largest_table_is_read_in_bounded_memory(factor):
    d = MatrixNormal(0, factor(256), factor(256))
    tracemalloc.start()
    result = empirical_covariance(d, 50_000, range(250, 262), range(60_000, 60_012))
    assert np.isfinite(d.logpdf(d.sample(2, rng=0))).all()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
    assert result.errors[-1] < 0.01
    for whole in (d.covariance, lambda: empirical_covariance(d, 10)):
        with pytest.raises(InputError, match="65536×65536"):
            whole()


def test_empirical_covariance_can_be_cancelled(d):
    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        empirical_covariance(d, 10**12, progress=cancel)
