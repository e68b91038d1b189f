import itertools

import mpmath
import numpy as np
import pytest

from gausslab.model.definiteness import describe_range, diagnose, valid_ranges
from gausslab.model.errors import InputError
from tests.model.definiteness.matrices import FIELDS, correlation, lowest, rescaled, with_entry, with_lowest


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("first", [0.05, 1e-13, 0, -1e-13, -0.02])
def test_values_just_inside_and_outside_fall_on_the_right_side(field, first):
    rng = np.random.default_rng(1)
    for size in 2, 3, 7:
        C = rescaled(rng, with_lowest(rng, size, field, first))
        centre, radius = valid_ranges(C)
        assert np.isfinite(radius).any()
        for i, j in itertools.permutations(range(size), 2):
            possible = all(lowest(np.delete(np.delete(C, k, 0), k, 1)) > 0 for k in (i, j))
            assert np.isnan(radius[i, j]) == np.isnan(centre[i, j]) == (not possible)
            turn = np.exp(2j * np.pi * rng.random()) if field == "complex" else rng.choice([-1, 1])
            for reach, verdict in [(1 - 1e-6, "definite"), (1 + 1e-6, "indefinite")] * possible:
                assert (
                    diagnose(with_entry(C, i, j, centre[i, j] + reach * turn * radius[i, j])).verdict
                    == verdict
                )
        for i in np.flatnonzero(np.isinf(radius.diagonal())):
            for reach, verdict in (1 + 1e-9, "definite"), (1 - 1e-9, "indefinite"):
                assert diagnose(with_entry(C, i, i, centre[i, i] * reach)).verdict == verdict


@pytest.mark.parametrize("field", FIELDS)
def test_a_range_holds_still_while_its_entry_moves_anywhere(field):
    C = correlation(np.random.default_rng(2), 6, field)
    with mpmath.workdps(40):
        inverse = mpmath.matrix(C.tolist()) ** -1
        D = inverse[1, 1] * inverse[4, 4] - abs(inverse[1, 4]) ** 2
        centre = complex(C[1, 4] + inverse[1, 4] / D)
        radius = float(abs(mpmath.sqrt(inverse[1, 1] * inverse[4, 4]) / D))
    centre = centre if field == "complex" else centre.real
    for reach in 0, 1 - 1e-13, 1, 1 + 1e-13, 2, 50, 1e4, 1e300:
        found = diagnose(with_entry(C, 1, 4, centre + reach * radius)).entry_range(1, 4)
        assert (found.centre, found.radius) == pytest.approx((centre, radius), abs=1e-11)


@pytest.mark.parametrize("values", [(-0.02, -0.01), (-0.02, 0), (0, 0)])
def test_one_entry_cannot_lift_two_eigenvalues(values):
    assert np.isnan(valid_ranges(with_lowest(np.random.default_rng(3), 6, "real", *values))).all()


@pytest.mark.parametrize("variance", [0, -3, 1e-200, 1j])
def test_a_bad_variance_has_a_lower_limit(variance):
    diagnosis = diagnose([[4, 2, 0], [2, variance, 1], [0, 1, 1]])
    assert describe_range(diagnosis.entry_range(1, 1)) == "above 2"
    assert np.isnan(diagnosis.ranges[1]).sum() == 8
    assert diagnosis.suspects[0].suggestion in diagnosis.entry_range(1, 1)


def test_only_the_pair_that_disagrees_has_a_range():
    C = np.array([[1, 0.5, 0], [0.4, 4, 0], [0, 0, 1]])
    assert describe_range(diagnose(C).entry_range(1, 0)) == "between −2 and 2"
    assert np.isfinite(valid_ranges(C)[1]).sum() == 2
    C[2, 0] = 0.1
    assert np.isnan(valid_ranges(C)).all()


def test_extremes():
    assert describe_range(diagnose(-1).entry_range(0, 0)) == "above 0"
    assert diagnose(np.diag([1e300, 1e-300])).entry_range(0, 1).radius == pytest.approx(1)
    assert describe_range(diagnose([[1, 1j], [-1j, 4]]).entry_range(0, 1)) == "within 2 of 0"
    with pytest.raises(InputError, match="column"):
        diagnose(np.eye(2)).entry_range(0, 2)
