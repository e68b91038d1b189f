import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gausslab.model.errors import InputError
from gausslab.model.kronecker import (
    MatrixNormal,
    antenna_correlation,
    downlink_factors,
    equal_correlation,
    exponential_correlation,
    identity,
)


@pytest.mark.parametrize(
    ("level", "transmit", "receive", "a"),
    [("high", 4, 2, 0.0001), ("high", 4, 4, 0.00012), ("high", 2, 2, 0), ("medium", 2, 4, 0.00012)],
)
def test_3gpp_tables_in_every_digit(shared_data, level, transmit, receive, a):
    printed = np.loadtxt(shared_data / "3gpp" / f"dl_{level}_{transmit}x{receive}.csv", delimiter=",")
    R = MatrixNormal(0, *downlink_factors(level, transmit=transmit, receive=receive)).covariance()
    assert_array_equal(((R + a * np.eye(len(R))) / (1 + a)).round(4), printed)
    assert_allclose(R, printed, atol=2e-4, rtol=0)


def test_formulas():
    c = 0.3 + 0.4j
    assert_array_equal(identity(3), np.eye(3))
    assert equal_correlation(3, -0.5).tolist() == [[1, -0.5, -0.5], [-0.5, 1, -0.5], [-0.5, -0.5, 1]]
    assert_allclose(exponential_correlation(3, c)[:2], [[1, c, c * c], [c.conjugate(), 1, c]])
    assert_allclose(antenna_correlation(3, c)[[0, 0, 2], [1, 2, 0]], [c**0.25, c, c.conjugate()])
    assert_allclose(antenna_correlation(3, -0.5)[0], [1, (-0.5) ** 0.25, -0.5])
    assert exponential_correlation(3, -0.5 + 0j).dtype == float
    U, V = downlink_factors("low", transmit=4, receive=1)
    assert (U.tolist(), V.tolist()) == ([[1]], np.eye(4).tolist())


@pytest.mark.parametrize(
    ("argument", "call"),
    [
        ("size", lambda: identity(0)),
        ("coefficient", lambda: equal_correlation(4, -0.5)),
        ("coefficient", lambda: equal_correlation(4, 0.5j)),
        ("coefficient", lambda: exponential_correlation(2, 1 + 1j)),
        ("level", lambda: downlink_factors("top", transmit=2, receive=2)),
    ],
)
def test_bad_arguments_are_named(argument, call):
    with pytest.raises(InputError) as error:
        call()
    assert error.value.argument == argument
