import numpy as np
import pytest

from gausslab.model.definiteness import Rounding, describe_combination, diagnose
from tests.model.definiteness.matrices import (
    FIELDS,
    HIGHAM,
    correlation,
    factor_model,
    high_correlation_product,
    lowest,
    normal,
    rescaled,
    unit_diagonal,
    with_entry,
    with_lowest,
)


def flipped(rng, field, count, decimals=None):
    """30×30 matrices that one flipped sign has broken, each with the place of the flip."""
    while count:
        C = factor_model(rng, 30, field)
        C = C if decimals is None else C.round(decimals)
        row, column = sorted(rng.choice(30, 2, replace=False))
        broken = with_entry(C, row, column, -C[row, column])
        if lowest(broken) < 0 < lowest(C):
            count -= 1
            yield broken, (row, column)


@pytest.mark.parametrize("field", FIELDS)
def test_a_flipped_sign_is_always_a_suspect_and_nearly_always_first(field):
    first = 0
    for C, place in flipped(np.random.default_rng(1), field, 100, decimals=3):
        diagnosis = diagnose(C)
        top = diagnosis.suspects[0]
        assert diagnosis.suspects.mask[place]
        assert set(place) <= set(diagnosis.contradiction)
        assert diagnosis.rounding is None or lowest(C) > -0.002
        first += (top.row, top.column) == place and top.suggestion == -C[place]
    assert first >= 90


@pytest.mark.parametrize("field", FIELDS)
def test_every_suggestion_mends_the_matrix(field):
    rng = np.random.default_rng(2)
    for first in -0.02, -1e-9, 0:
        C = rescaled(rng, with_lowest(rng, 8, field, first))
        suspects = diagnose(C).suspects
        assert any(suspect.row == suspect.column for suspect in suspects)
        for suspect in suspects:
            assert lowest(with_entry(C, suspect.row, suspect.column, suspect.suggestion)) > 1e-13


def test_a_definite_matrix_has_nothing_to_blame():
    diagnosis = diagnose(np.eye(3))
    assert (len(diagnosis.suspects), diagnosis.contradiction, diagnosis.combination) == (0, (), None)


@pytest.mark.parametrize("field", FIELDS)
def test_the_combination_has_the_variance_that_it_claims(field):
    rng = np.random.default_rng(3)
    C = rescaled(rng, with_lowest(rng, 9, field, -0.1))
    combination = diagnose(C).combination
    assert combination.variance < 0
    assert combination.weights.conj() @ C @ combination.weights == pytest.approx(
        combination.variance, abs=0, rel=1e-10
    )


def test_combinations_in_words():
    assert describe_combination(diagnose(HIGHAM).combination) == "x₂ − 0.707·x₁ − 0.707·x₃"
    assert describe_combination(diagnose([[1, 2], [2, 4]]).combination, "ab") == "a − 0.5·b"
    # E[x₁ conj x₂] = j when x₁ = j·x₂.
    assert describe_combination(diagnose([[1, 1j], [-1j, 1]]).combination) == "x₁ − 1j·x₂"


def indefinite_matrices(rng, field):
    for size in 4, 12, 40, 150:
        yield with_lowest(rng, size, field, -1e-6)
        yield with_lowest(rng, size, field, -0.05, -0.01)
        yield correlation(rng, size, field, rank=size // 2).round(3)
        yield unit_diagonal(
            np.eye(size)
            + 0.2 * (noise := normal(rng, (size, size), field))
            + 0.2 * noise.conj().T
            + 3 * np.eye(size)
        )
    repeats = rng.integers(0, 6, 40)
    yield with_lowest(rng, 6, field, -0.05)[np.ix_(repeats, repeats)]


@pytest.mark.parametrize("field", FIELDS)
def test_the_contradicting_set_is_indefinite_and_needs_every_member(field):
    rng = np.random.default_rng(4)
    for C in indefinite_matrices(rng, field):
        members = diagnose(rescaled(rng, C)).contradiction
        assert bool(members) == (lowest(C) < -1e-12)
        if members:
            assert lowest(C[np.ix_(members, members)]) < -1e-14
        for dropped in members[:: 1 + len(members) // 20]:
            rest = [k for k in members if k != dropped]
            assert lowest(C[np.ix_(rest, rest)]) > -1e-9


def test_equal_correlations_need_exactly_as_many_variables_as_theory_says():
    C = np.full((300, 300), -1 / 99.5)  # k variables are valid while the correlation is above −1/(k − 1)
    np.fill_diagonal(C, 1)
    assert len(diagnose(C).contradiction) == 101


def test_the_3gpp_product_is_broken_by_its_rounding():
    exact = diagnose(high_correlation_product())
    assert (exact.verdict, exact.rounding) == ("definite", None)
    assert exact.eigenvalues[0] == pytest.approx(1.5e-11, rel=0.05, abs=0)
    printed = diagnose(exact.matrix.round(4))
    assert (printed.verdict, printed.rounding) == ("indefinite", Rounding(4, significant=False))
    assert "4 decimals" in printed.rounding.explanation


@pytest.mark.parametrize("field", FIELDS)
def test_rounded_singular_matrices_point_to_their_rounding(field):
    rng = np.random.default_rng(5)
    for size, rank, decimals in [(8, 3, 2), (30, 5, 3), (30, 20, 4), (100, 10, 6)] * 3:
        C = correlation(rng, size, field, rank)
        assert diagnose(C.round(decimals)).rounding == Rounding(decimals, significant=False)


def test_significant_digits_and_single_precision_and_equal_errors():
    rng = np.random.default_rng(6)
    C = rescaled(rng, correlation(rng, 12, rank=4))
    assert diagnose(np.char.mod("%.4e", C).astype(float)).rounding == Rounding(5, significant=True)
    assert diagnose(high_correlation_product().round(3).astype(np.float32)).rounding.digits == 3
    shares = np.where(np.eye(30), 1, -1 / 29).round(4)
    assert diagnose(shares).rounding is not None


@pytest.mark.parametrize(
    "C",
    [
        [[1, 2], [2, 1]],
        [[1, 1.01], [1.01, 1]],
        HIGHAM,
        [[1, 0.9, 0.9], [0.9, 1, -0.9], [0.9, -0.9, 1]],
        [[1, 0.95, 0.85], [0.95, 1, 0.25], [0.85, 0.25, 1]],
        with_lowest(np.random.default_rng(7), 6, "real", -1e-9),
    ],
)
def test_real_faults_are_not_blamed_on_rounding(C):
    assert (diagnose(C).verdict, diagnose(C).rounding) == ("indefinite", None)


def test_a_diagonal_that_is_one_but_for_its_last_bit_holds_no_suspects():
    C = np.array([[1 - 2**-53, 1.5], [1.5, 1 + 2**-52]])
    assert [(suspect.row, suspect.column) for suspect in diagnose(C).suspects] == [(0, 1)]
