import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from gausslab.model import (
    QAM_ORDERS,
    Cancelled,
    Constellation,
    Gaussian,
    InputError,
    LinearModel,
    mse_against_snr,
    qam_experiment,
)
from tests.model.problems import FIELDS, gaussian, linear_model, normal


def identity_model(field, n, snr_db):
    return LinearModel(Gaussian(np.zeros(n), np.eye(n), field), np.eye(n), np.eye(n)).at_snr(snr_db)


@pytest.mark.parametrize("field", FIELDS)
def test_error_bars_cover_the_theory_as_often_as_they_claim(field):
    model = linear_model(np.random.default_rng(0), field, 4, 3)
    curves = mse_against_snr(model, np.linspace(-10, 40, 150), trials=2500)
    assert curves.lmmse.theory[-1] == pytest.approx(np.trace(model.at_snr(40).posterior_cov).real)
    for curve in (curves.lmmse, curves.least_squares, curves.prior):
        assert 0.89 < (np.abs(curve.simulated - curve.theory) <= curve.half_width).mean() < 1
        assert (curves.lmmse.theory <= curve.theory).all()


@pytest.mark.parametrize("scale", [1e-290, 1, 1e290])
def test_curves_are_seeded_and_work_at_any_scale(scale):
    model = LinearModel(Gaussian([1, 2], scale * np.eye(2)), [1, 2], scale)
    first, again, other = (mse_against_snr(model, [0, 10], 5000, rng=seed) for seed in (1, 1, 2))
    assert first.least_squares is None
    assert_array_equal(first.lmmse.simulated, again.lmmse.simulated)
    assert (first.lmmse.simulated != other.lmmse.simulated).all()
    assert_allclose(first.lmmse.simulated, first.lmmse.theory, rtol=0.08)


@pytest.mark.parametrize("experiment", [mse_against_snr, qam_experiment])
def test_progress_and_cancelling(experiment):
    model, fractions = identity_model("complex", 4, 10), []
    experiment(model, 16, 20_000, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert (len(fractions) > 5, fractions[-1]) == (True, 1)

    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        experiment(model, 16, 10**12, progress=cancel)


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("order", QAM_ORDERS)
def test_unbiased_error_rate_agrees_with_the_closed_form(field, order):
    snr = order * 1.5
    model = identity_model(field, 3, 10 * np.log10(snr))
    parts = 2 if field == "complex" else 1
    per_part = 2 * (1 - order**-0.5) * stats.norm.sf(np.sqrt(3 * snr / (order - 1)))
    expected = 1 - (1 - per_part) ** parts
    results = [qam_experiment(model, order, 4000, rng=seed) for seed in range(40)]
    assert sum(r.unbiased.interval[0] <= expected <= r.unbiased.interval[1] for r in results) >= 34
    assert np.mean([r.unbiased.error_rate for r in results]) == pytest.approx(expected, rel=0.03)
    assert results[0].unbiased.theory == pytest.approx(expected)
    assert results[0].unbiased.errors == results[0].zero_forcing.errors
    assert np.mean(np.abs(Constellation(order, field).points) ** 2) == pytest.approx(1)


@pytest.mark.parametrize("field", FIELDS)
def test_sinr_and_bias_are_those_of_the_drawn_symbols(field):
    result = qam_experiment(
        linear_model(np.random.default_rng(1), field, 4, 3).at_snr(12), 16, 30_000, keep=60_000
    )
    sent = result.constellation.points[result.sent]
    assert sent.shape == (20_000, 3)
    assert_allclose((result.lmmse.symbols * sent.conj()).mean(axis=0).real, result.bias, atol=0.03)
    for equalised in (result.unbiased, result.zero_forcing):
        assert_allclose(1 / (np.abs(equalised.symbols - sent) ** 2).mean(axis=0), equalised.sinr, rtol=0.04)
    assert result.zero_forcing.error_rate == pytest.approx(result.zero_forcing.theory, rel=0.04)
    assert (result.unbiased.sinr > result.zero_forcing.sinr).all()


def test_degenerate_links():
    rng = np.random.default_rng(2)
    prior = Gaussian([0j, 0], np.eye(2))
    blind = qam_experiment(LinearModel(prior, [1, 0], 0), 4)
    assert (blind.zero_forcing, blind.unbiased.sinr_db.tolist()) == (None, [np.inf, -np.inf])
    assert blind.unbiased.error_rate == pytest.approx(0.375, abs=0.01)
    thin = LinearModel(gaussian(rng, "complex", 3, rank=2), normal(rng, "complex", 2, 3), np.zeros((2, 2)))
    assert qam_experiment(thin, 64).zero_forcing.errors == 0
    with pytest.raises(InputError, match="no variance"):
        qam_experiment(LinearModel(Gaussian(0, 0), 1, 1))
    with pytest.raises(InputError, match="order"):
        qam_experiment(thin, 8)


@pytest.mark.parametrize("field", ["real", "complex"])
def test_the_largest_sinr_gives_no_errors(field):
    assert Constellation(16, field).symbol_error_rate(1.7e308) == 0
