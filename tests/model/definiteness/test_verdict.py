import threading

import mpmath
import numpy as np
import pytest

from gausslab.model.definiteness import diagnose, make_hermitian, require_covariance
from gausslab.model.errors import Cancelled, InputError
from gausslab.model.matrix import Matrix
from tests.model.definiteness.matrices import FIELDS, HIGHAM, correlation, normal, rescaled, with_lowest


@pytest.mark.parametrize(
    ("C", "verdict", "rank"),
    [
        (np.diag([1, 1e-12]), "definite", 2),
        (np.diag([1e-300, 1e300]), "definite", 2),
        ([[2, 1j], [-1j, 2]], "definite", 2),
        (5e-324, "definite", 1),
        ([[1.7e308, 1e308], [1e308, 1.7e308]], "definite", 2),
        ([[2, 2], [2, 2]], "semidefinite", 1),
        ([[1, 2, 3], [2, 4, 6], [3, 6, 9]], "semidefinite", 1),
        (np.diag([0, 1e-300]), "semidefinite", 1),
        (np.zeros((3, 3)), "semidefinite", 0),
        (0, "semidefinite", 0),
        ([[1, 2], [2, 1]], "indefinite", 2),
        (1e-9 * np.array([[1, 2], [2, 1]]), "indefinite", 2),
        (np.diag([1, -1e-300]), "indefinite", 2),
        ([[0, 1e-200], [1e-200, 1]], "indefinite", 2),
        ([[0, 1], [1, 0]], "indefinite", 2),
        ([[1e-300, 1e300j], [-1e300j, 1e-300]], "indefinite", 2),
        (-1, "indefinite", 1),
        ([[1, 0], [1, 1]], "not_hermitian", 2),
        ([[1, 0, 0], [0.5, 1, 0], [0, 0, 1]], "not_hermitian", 3),
        ([[1e-20, 0], [1e-20, 1e-20]], "not_hermitian", 2),
        ([[0, 1e-200], [0, 1]], "not_hermitian", 1),
        ([[1e-300, 1e300], [2e300, 1e-300]], "not_hermitian", 2),
        ([[2, 1j], [1j, 2]], "not_hermitian", 2),
        (1j, "not_hermitian", 1),
    ],
)
def test_small_inputs_that_trip_other_libraries(C, verdict, rank):
    diagnosis = diagnose(C).complete()
    assert (diagnosis.verdict, diagnosis.rank) == (verdict, rank)
    assert diagnosis.explanation.endswith(".")
    if verdict != "not_hermitian":
        assert (
            np.sign(diagnosis.eigenvalues[0]) == {"definite": 1, "semidefinite": 0, "indefinite": -1}[verdict]
        )


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("decades", [8, 150])
def test_units_change_neither_verdict_nor_rank_nor_signs(field, decades):
    rng = np.random.default_rng(1)
    for size in rng.integers(4, 40, 20):
        for C, verdict, rank, negatives in [
            (with_lowest(rng, size, field, 1e-11), "definite", size, 0),
            (correlation(rng, size, field, rank=size // 2), "semidefinite", size // 2, 0),
            (with_lowest(rng, size, field, -1e-3, -1e-11), "indefinite", size, 2),
        ]:
            found = diagnose(rescaled(rng, C, decades))
            assert (found.verdict, found.rank) == (verdict, rank)
            assert ((found.eigenvalues < 0).sum(), np.count_nonzero(found.eigenvalues)) == (negatives, rank)


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize(("first", "decades"), [(0.1, 1), (0.1, 8), (0.1, 70), (-0.1, 8), (0, 8)])
def test_graded_eigenvalues_match_high_precision(field, first, decades):
    rng = np.random.default_rng(2)
    C = rescaled(rng, with_lowest(rng, 7, field, first), decades)
    with mpmath.workdps(4 * decades + 40):
        exact = np.sort([float(value) for value in mpmath.eigh(mpmath.matrix(C.tolist()), eigvals_only=True)])
    start = int(first == 0)
    np.testing.assert_allclose(diagnose(C).eigenvalues[start:], exact[start:], rtol=1e-9)


def test_condition_numbers_and_tolerance():
    diagnosis = diagnose([[4e10, 1e5], [1e5, 1]])
    assert diagnosis.unit_condition_number == pytest.approx(3)
    assert diagnosis.condition_number == pytest.approx(4e10 / 0.75)
    assert diagnosis.tolerance == pytest.approx((4 + 2**0.5) * 2.0**-52 * 1.5, abs=0)
    assert diagnose([[2, 2], [2, 2]]).condition_number == np.inf


@pytest.mark.parametrize("dtype", [np.float32, np.complex64])
def test_single_precision_is_judged_at_its_own_precision(dtype):
    rng = np.random.default_rng(3)
    factor = normal(rng, (20, 5), "complex" if dtype is np.complex64 else "real").astype(dtype)
    C = (factor * rng.uniform(1, 2, 5).astype(np.float32)) @ factor.conj().T
    assert (diagnose(C).verdict, diagnose(C).rank) == ("semidefinite", 5)
    assert diagnose(C.astype(complex)).verdict == "not_hermitian"


@pytest.mark.parametrize(
    ("C", "words"),
    [
        ([[1, 0], [1, 1]], r"Entry \(1, 2\) is 0, but entry \(2, 1\) is 1"),
        ([[1, 0.5], [0.500001, 1]], "is 0.5, but .* is 0.500001"),
        ([[2, 1j], [1j, 2]], "conjugates"),
        ([[1, 0], [0, 1 + 1j]], "variable 2 .* must be real"),
        (np.diag([1, -2]), "variable 2 is −2"),
        ([[1, 3], [3, 4]], r"\(1, 2\) is 3, .* at most 2"),
        (Matrix(HIGHAM, ("gold", "oil", "tin")), "gold, oil and tin contradict"),
        ([[1, np.nan], [0, 1]], "not a finite number"),
        (np.ones((2, 3)), "square"),
        ([1, 2], "square"),
        (np.empty((0, 0)), "square"),
        (np.broadcast_to(np.float32(1), (4097, 4097)), "limit is 4096"),
    ],
)
def test_a_refusal_names_the_argument_the_place_and_the_cause(C, words):
    with pytest.raises(InputError, match=f"^noise.*{words}") as caught:
        require_covariance(C, "noise")
    assert caught.value.argument == "noise"


def test_a_diagnosis_is_immutable_and_keeps_its_own_copy():
    C = np.eye(2)
    diagnosis = diagnose(C)
    C[0, 0] = -1
    assert diagnosis.verdict == "definite"
    for array in diagnosis.matrix, diagnosis.eigenvalues, *diagnosis.ranges:
        assert not array.flags.writeable
    with pytest.raises(AttributeError):
        diagnosis.verdict = "indefinite"


def test_disagreements_and_the_three_ways_out():
    C = np.array([[1, 0.1, 0.5j], [0.2, 1, 0.3], [0.5j, 0.3, 1]])
    assert diagnose(C).disagreements.tolist() == [[0, 2], [0, 1]]
    assert make_hermitian(C, "upper")[:, 0].tolist() == [1, 0.1, -0.5j]
    assert make_hermitian(C, "lower")[0].tolist() == [1, 0.2, -0.5j]
    np.testing.assert_array_equal(make_hermitian(C, "average"), (C + C.conj().T) / 2)
    with pytest.raises(InputError, match=r"\(b, a\) is locked"):
        make_hermitian(Matrix(C, ("a", "b", "c")), "upper", keep=np.ones((3, 3), bool))


def test_a_busy_worker_does_not_block_another_matrix(monkeypatch):
    entered, released = threading.Event(), threading.Event()
    eigh, waits = np.linalg.eigh, []

    def slow_eigh(values):
        if threading.current_thread() is worker:
            entered.set()
            waits.append(released.wait(5))
        return eigh(values)

    monkeypatch.setattr(np.linalg, "eigh", slow_eigh)
    worker = threading.Thread(target=diagnose(HIGHAM).complete)
    worker.start()
    entered.wait(5)
    diagnose(HIGHAM).complete()
    released.set()
    worker.join()
    assert waits == [True]


def test_completion_can_be_cancelled():
    def cancel(fraction):
        if fraction > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        diagnose(HIGHAM).complete(cancel)
