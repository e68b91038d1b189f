import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from gausslab.model import (
    Contradiction,
    Fusion,
    Gaussian,
    InputError,
    densities_along_segment,
    fuse,
    scalar_forms,
)
from gausslab.model.fusion import chi_squared_tail
from tests.model.problems import FIELDS, assert_same, gaussian, normal

every_kind = pytest.mark.parametrize(("field", "n"), list(itertools.product(FIELDS, (1, 2, 7))))


def test_worked_products():
    fusion = Fusion([Gaussian(-2 + 1j, 1), Gaussian(2 - 1j, 4)])
    assert_same(fusion.product, Gaussian(-1.2 + 0.6j, 0.8), 1e-15)
    assert fusion.gain.item() == pytest.approx(0.2)
    assert math.exp(fusion.log_normaliser) == pytest.approx(0.00116601, abs=1e-8)
    assert_same(fuse(Gaussian(10, 1), Gaussian(20, 4)), Gaussian(12, 0.8), 1e-15)
    assert_same(fuse(Gaussian(1e17, 1e40), Gaussian(1, 1)), Gaussian(1, 1), 0)


@every_kind
@pytest.mark.parametrize("singular", [False, True])
def test_gain_conflict_and_normaliser_of_two(field, n, singular):
    rng = np.random.default_rng(n)
    a, b = gaussian(rng, field, n, n // 2 if singular else None), gaussian(rng, field, n)
    fusion, step, total = Fusion([a, b]), b.mean - a.mean, a.cov + b.cov
    distance, parts = np.vdot(step, np.linalg.solve(total, step)).real, a.coordinates // n
    assert_allclose(fusion.gain, a.cov @ np.linalg.inv(total), atol=1e-12)
    assert fusion.conflict.distance_squared == pytest.approx(distance)
    assert fusion.conflict.p_value == pytest.approx(stats.chi2.sf(parts * distance, parts * n))
    assert fusion.log_normaliser == pytest.approx(Gaussian(b.mean, total).logpdf(a.mean))


@every_kind
@pytest.mark.parametrize("count", [1, 3, 8])
def test_the_product_of_the_densities_is_z_times_the_fused_density(field, n, count):
    rng = np.random.default_rng(count)
    factors, x = [gaussian(rng, field, n) for _ in range(count)], normal(rng, field, 5, n)
    factors[0] = Gaussian(factors[0].mean, factors[0].cov * 1e-4)
    fusion = Fusion(factors)
    assert_allclose(sum(f.logpdf(x) for f in factors), fusion.log_normaliser + fusion.product.logpdf(x))
    assert_allclose(sum(fusion.gains), np.eye(n), atol=1e-12)
    assert fusion.conflict.degrees_of_freedom == (count - 1) * fusion.product.coordinates


@every_kind
@pytest.mark.parametrize("seed", range(4))
def test_order_grouping_real_form_and_units_do_not_matter(field, n, seed):
    rng = np.random.default_rng(seed)
    factors = [gaussian(rng, field, n, rank) for rank in (None, n - 1 if seed % 2 else None, None, None)]
    a, b, c, d = factors
    product = fuse(*factors)
    assert_same(fuse(d, b, a, c), product)
    assert_same(fuse(fuse(c, a), fuse(d, b)), product)
    assert_same(fuse(*(f.real_form() for f in factors)), product.real_form())
    units = 10 ** rng.uniform(-70, 70, n)
    scaled = fuse(*(Gaussian(f.mean * units, f.cov * np.outer(units, units)) for f in factors))
    assert_allclose(scaled.mean / units, product.mean, atol=1e-11)
    assert_allclose(scaled.cov / np.outer(units, units), product.cov, atol=1e-11)
    assert all(np.linalg.eigvalsh(f.cov - product.cov)[0] > -1e-12 for f in factors)


@every_kind
def test_moving_the_means_keeps_the_factorisation(field, n):
    rng = np.random.default_rng(0)
    fusion, means = Fusion(gaussian(rng, field, n) for _ in range(3)), normal(rng, field, 3, n)
    assert fusion.conflict.distance_squared > 0
    moved, fresh = fusion.with_means(means), Fusion(map(Gaussian.with_mean, fusion.factors, means))
    assert_same(moved.product, fresh.product, 0)
    assert moved.conflict == fresh.conflict
    assert moved.gains is fusion.gains


def test_factors_that_fix_the_same_direction():
    line = np.array([[1, 2], [2, 4]])
    fusion = Fusion([Gaussian([0, 1], line), Gaussian([3, 7], 2 * line)])
    assert_same(fusion.product, Gaussian([1, 3], line * 2 / 3))
    assert fusion.log_normaliser is None
    assert (fusion.conflict.distance_squared, fusion.conflict.degrees_of_freedom) == (pytest.approx(3), 1)
    with pytest.raises(Contradiction):
        fusion.with_means([[0, 1], [3, 7.001]])
    with pytest.raises(Contradiction):
        fuse(Gaussian(1e-30, 0), Gaussian(2e-30, 0))
    assert Fusion([Gaussian(1, 0), Gaussian(1, 0)]).log_normaliser is None


def test_conflict_is_put_in_words():
    conflicts = [Fusion([Gaussian(0, 1), Gaussian(mean, 1)]).conflict for mean in (1, 4, 40)]
    assert [conflict.is_significant for conflict in conflicts] == [False, True, True]
    assert "0.47%" in conflicts[1].explanation


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 255, 3584])
def test_chi_squared_tail(freedom):
    for probability in (1 - 1e-9, 0.5, 1e-3, 1e-200):
        assert chi_squared_tail(stats.chi2.isf(probability, freedom), freedom) == pytest.approx(
            probability, 1e-9, 0
        )


@pytest.mark.parametrize("other", [Gaussian(0j, 1), Gaussian([0, 0], np.eye(2)), 3])
def test_unlike_factors_are_refused(other):
    with pytest.raises(InputError, match="Factor 2"):
        fuse(Gaussian(0, 1), other)


def test_the_two_traps():
    forms = scalar_forms(Gaussian(-2 + 1j, 1), Gaussian(2 - 1j, 4))
    assert (forms.mean, forms.variance, forms.misprint.variance) == (-1.2 + 0.6j, 0.8, 0.2)
    assert forms.misprint.variance_digits < 1 < 15 < forms.complement.variance_digits
    forms = scalar_forms(Gaussian(1e17, 1e40), Gaussian(1, 1))
    assert (forms.mean, forms.gain.mean, forms.gain.mean_digits, forms.complement.variance) == (1, 0, 0, 0)
    assert forms.sharper_first.mean_digits == forms.sharper_first.variance_digits == 16
    assert scalar_forms(Gaussian(1, 0), Gaussian(2, 1)).precision.mean_digits == 0


@pytest.mark.parametrize("means", [(1, -2, 0.5), (-2 + 1j, 2 - 1j, 3j), (1j, 1j, 0j)])
def test_densities_along_the_segment(means):
    fusion = Fusion(map(Gaussian, means, (1, 1e-6, 4)))
    section = densities_along_segment(fusion)
    points = section.origin + section.positions * section.direction
    for g, density in zip((*fusion.factors, fusion.product), section.densities, strict=True):
        assert_allclose(density, g.pdf(points), rtol=1e-7, atol=1e-290)
    assert section.densities[1].max() == pytest.approx(fusion.factors[1].pdf(means[1]))
    assert section.origin + section.peaks[1] * section.direction == pytest.approx(means[1])


def test_a_peak_narrower_than_rounding_stays_on_the_segment():
    section = densities_along_segment(Fusion([Gaussian(-2 + 1j, 1e-300), Gaussian(2 - 1j, 3e-300)]))
    peaks = [density.max() * np.pi for density in section.densities]
    assert peaks == pytest.approx([1e300, 1 / 3e-300, 4 / 3e-300])
