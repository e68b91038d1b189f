import json
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import partial

import numpy as np
import pandas as pd
import pytest

from gausslab.model.arrays import rounded
from gausslab.model.definiteness import LockConflict, diagnose, make_hermitian, repair, repair_entry
from gausslab.model.errors import Cancelled, InputError
from gausslab.model.matrix import Matrix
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


def alternating_projections(G, fixed):
    """Higham's method with Dykstra's correction: slow, and independent of Newton's."""
    X, correction = G, 0
    for _ in range(1500):
        values, vectors = np.linalg.eigh(X - correction)
        positive = (vectors * values.clip(0)) @ vectors.conj().T
        X, correction = np.where(fixed, G, positive), positive - (X - correction)
    return X


def test_highams_published_example():
    result = repair(HIGHAM)
    np.testing.assert_allclose(
        result.matrix[np.triu_indices(3, 1)], [0.760690, 0.157298, 0.760690], atol=1e-6
    )
    assert result.distance == pytest.approx(0.5277905)
    assert result.changed.tolist() == (~np.eye(3, dtype=bool)).tolist()
    assert result.describe_change(*result.largest_changes(3)[-1]) == "(1, 3) from 0 to 0.1573"


def test_highams_collection(shared_data):
    folder = shared_data / "higham"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        C = np.loadtxt(folder / f"{name}.csv", delimiter=",")
        masks = {"distance": np.eye(len(C), dtype=bool)}
        if "distance_with_mask" in expected:
            masks["distance_with_mask"] = np.loadtxt(folder / f"{name}_fixed_mask.csv", delimiter=",") == 1
        for key, keep in masks.items():
            exact, short = repair(C, keep).matrix, repair(C, keep, decimals=3).matrix
            assert np.linalg.norm(exact - C) == pytest.approx(expected[key], abs=1e-6)
            assert (short == short.round(3)).all()
            for result in exact, short:
                assert lowest(result) > 1e-9
                assert (result[keep] == C[keep]).all()


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("noise", [0.2, 1])
def test_agrees_with_alternating_projections_in_any_units(field, noise):
    rng = np.random.default_rng(1)
    valid = correlation(rng, 9, field)
    keep = np.triu(rng.random((9, 9)) < 0.2, 1)  # one triangle is enough
    fixed = keep | keep.T | np.eye(9, dtype=bool)
    errors = noise * normal(rng, (9, 9), field)
    G = np.where(fixed, valid, valid + errors + errors.conj().T)
    C = rescaled(rng, G)
    result = repair(C, keep)
    assert result.matrix[fixed].tobytes() == C[fixed].tobytes()
    assert (result.matrix == result.matrix.conj().T).all()
    np.testing.assert_allclose(unit_diagonal(result.matrix), alternating_projections(G, fixed), atol=1e-5)
    assert result.correlation_distance == pytest.approx(np.linalg.norm(unit_diagonal(result.matrix) - G))


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("decimals", [0, 1, 2, 4, 9, 15])
def test_the_rounded_result_is_definite(field, decimals):
    rng = np.random.default_rng(2)
    for size in 3, 10, 40:
        C = with_lowest(rng, size, field, -0.1, -0.01)
        result = repair(C, decimals=decimals)
        assert result.fits_decimals(decimals)
        assert lowest(result.matrix) > 1e-13
        assert result.distance < repair(C).distance + 2 * size * 10.0**-decimals


def test_a_definite_matrix_changes_only_by_the_rounding_asked_for():
    exact = high_correlation_product()
    assert repair(exact).matrix.tobytes() == exact.tobytes()
    assert repair(exact).distance == repair_entry(exact).distance == 0
    table = repair(exact, decimals=4).matrix
    assert lowest(table) > 0 > lowest(exact.round(4))
    assert np.abs(table - exact).max() < 5e-4
    assert not repair(table, decimals=4).changed.any()
    roomy = factor_model(np.random.default_rng(3), 6)
    assert (repair(roomy, decimals=3).matrix == roomy.round(3)).all()


def test_variances_and_locks_keep_their_longer_digits():
    rng = np.random.default_rng(4)
    C = rescaled(rng, with_lowest(rng, 8, "real", -0.05), decades=0.5)
    keep = with_entry(np.eye(8), 0, 1, 1) == 1
    result = repair(C, keep, decimals=3)
    assert (result.matrix == np.where(keep, C, result.matrix.round(3))).all()
    assert not result.fits_decimals(3)
    assert min(lowest(result.matrix), lowest(result.matrix.round(3))) > 0


@pytest.mark.parametrize(
    "C",
    [
        np.ones((5, 5)),
        HIGHAM * 1e300,
        HIGHAM * 1e-300,
        HIGHAM.astype(np.float32),
        with_lowest(np.random.default_rng(5), 50, "complex", -0.1).astype(np.complex64),
        with_entry(correlation(np.random.default_rng(5), 20), 3, 7, 85.0),
        with_entry(correlation(np.random.default_rng(5), 20), 3, 7, 1e200),
        with_entry(correlation(np.random.default_rng(5), 20), 3, 3, 1e-30),
        [[1e-300, 1e300], [1e300, 1e-300]],
    ],
)
def test_awkward_matrices_come_out_definite_in_their_own_type(C):
    result = repair(C)
    assert diagnose(result.matrix).verdict == "definite"
    assert result.matrix.dtype == np.asarray(C).dtype
    assert (result.matrix.diagonal() == np.diagonal(C)).all()
    assert 0 < result.distance < np.inf


def test_a_block_that_is_not_at_fault_does_not_move():
    rng = np.random.default_rng(6)
    C = np.zeros((9, 9))
    C[:3, :3], C[3:, 3:] = HIGHAM, correlation(rng, 6)
    order = rng.permutation(9)
    assert repair(C[np.ix_(order, order)]).changed_count == 3


@pytest.mark.parametrize("first", [1e-3, 1e-6, 1e-9])
def test_a_locked_block_may_be_nearly_singular(first):
    rng = np.random.default_rng(7)
    C, keep = correlation(rng, 12), np.zeros((12, 12), bool)
    C[:5, :5], keep[:5, :5] = with_lowest(rng, 5, "real", first), True
    result = repair(C, keep)
    assert not result.changed[keep].any()
    assert diagnose(result.matrix).verdict == "definite"


@pytest.mark.parametrize(
    ("locks", "variables"),
    [
        ({(1, 4): 1.2}, (1, 4)),
        ({(1, 4): 1}, (1, 4)),
        ({(0, 2): 0.9, (2, 5): 0.9, (0, 5): -0.9, (5, 6): 0.1}, (0, 2, 5)),
        ({(0, 1): 0.9, (1, 2): 0.9, (2, 3): 0.9, (0, 3): -0.9, (5, 6): 0.5}, (0, 1, 2, 3)),
        ({(0, 1): 0.7072, (1, 2): 0.7072, (2, 3): 0.7072, (0, 3): -0.7072, (3, 4): 0.5}, (0, 1, 2, 3)),
    ],
)
def test_locks_that_cannot_be_met_are_reported(locks, variables):
    C, keep = correlation(np.random.default_rng(8), 8), np.zeros((8, 8), bool)
    for place, value in locks.items():
        C, keep[place] = with_entry(C, *place, value), True
    with pytest.raises(LockConflict, match=f"and {'abcdefgh'[variables[-1]]} ") as caught:
        repair(Matrix(C, tuple("abcdefgh")), keep)
    assert caught.value.variables == variables


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"C": [[1, 0], [1, 1]]}, "Mirror"),
        ({"C": np.diag([1, 0])}, "variable 2 is 0"),
        ({"C": -1}, "variable 1 is −1"),
        ({"C": HIGHAM, "keep": np.eye(2)}, "3×3"),
        ({"C": HIGHAM, "keep": HIGHAM / 2}, "only 1"),
        ({"C": HIGHAM, "decimals": -1}, "decimals"),
        ({"C": HIGHAM, "decimals": 1.5}, "decimals"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(InputError, match=words):
        repair(**arguments)


def test_progress_rises_to_one_and_can_cancel():
    C, seen = with_lowest(np.random.default_rng(9), 30, "real", -0.3, -0.1), []
    repair(C, decimals=2, progress=seen.append)
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)

    def cancel(fraction):
        if fraction > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        repair(C, progress=cancel)


def test_one_entry_repair():
    good = np.array([[1, 0.8, 0.7, 0.6], [0.8, 1, 0.75, 0.6], [0.7, 0.75, 1, 0.65], [0.6, 0.6, 0.65, 1]])
    assert (repair_entry(with_entry(good, 1, 2, -0.75)).matrix == good).all()
    C = np.array([[1, 0.9, 0.9], [0.9, 1, 0.3], [0.9, 0.3, 1]])
    result = repair_entry(C, (2, 1), decimals=1)
    assert (result.changed_count, result.matrix[1, 2]) == (1, 0.7)  # the range is 0.62 to 1
    assert repair_entry(C, keep=C == 0.9).changed[1, 2]
    for arguments, words in [
        ({"entry": (1, 2), "keep": C == 0.3}, "locked"),
        ({"entry": (1, 2), "decimals": 0}, "between 0.62 and 1"),
        ({"keep": C < 1}, "these locks"),
    ]:
        with pytest.raises(InputError, match=words):
            repair_entry(C, **arguments)
    with pytest.raises(InputError, match="No single entry"):
        repair_entry(HIGHAM)


def test_tables_in_another_order_are_not_matched_by_position():
    C = pd.DataFrame([[1, 0.9, 0.9], [0.9, 1, -0.9], [0.9, -0.9, 1]], list("abc"), list("abc"))
    assert repair(C, C > 0).matrix[0, 1] == repair(C, pd.DataFrame(C.values > 0)).matrix[0, 1] == 0.9
    for mend in repair, repair_entry, partial(make_hermitian, source="upper"):
        with pytest.raises(InputError, match="keep are out of order: “c”"):
            mend(C, keep=(C > 0).iloc[::-1, ::-1])
    with pytest.raises(InputError, match="C are out of order: “a”"):
        diagnose(C[["b", "a", "c"]])


@pytest.mark.parametrize("field", FIELDS)
def test_locks_that_can_be_met_are_met_in_any_units(field):
    rng = np.random.default_rng(1)
    for _ in range(40):
        root, noise = (rng.normal(size=(12, 2 * k)).view(complex) for k in (14, 12))
        root, noise = (root, noise) if field == "complex" else (root.real, noise.real)
        keep = np.triu(rng.random((12, 12)) < 0.5) | np.eye(12, dtype=bool)
        keep |= keep.T
        units = 10 ** rng.uniform(-3, 3, 12)
        C = (root @ root.conj().T + np.where(keep, 0, 100 * noise)) * np.outer(units, units)
        C = (C + C.conj().T) / 2
        mended = repair(C, keep).matrix
        assert (diagnose(mended).verdict, mended[keep].tolist()) == ("definite", C[keep].tolist())


def test_a_search_that_gives_up_does_not_claim_a_proof(monkeypatch):
    C = np.array([[1, 0.9, 0, -0.9], [0.9, 1, 0.9, 0], [0, 0.9, 1, 0.9], [-0.9, 0, 0.9, 1]])
    with pytest.raises(LockConflict, match="allow no definite"):
        repair(C, C != 0)
    monkeypatch.setattr("gausslab.model.definiteness.newton._MAX_STEPS", 1)
    with pytest.raises(LockConflict, match="little or no room"):
        repair(abs(C), C != 0)


@pytest.mark.parametrize("decimals", [0, 1, 2, 3, 7, 15])
def test_rounding_is_that_of_the_written_decimals(decimals):
    rng = np.random.default_rng(decimals)
    ties = (rng.integers(-9999, 9999, 500) + 0.5) / 10**decimals
    values = np.concatenate([ties, np.nextafter(ties, 0), rng.uniform(-1, 1, 500), [0, 1e15]])
    with localcontext(prec=40, rounding=ROUND_HALF_UP):
        wanted = np.array([float(round(Decimal(repr(value)), decimals)) for value in values.tolist()])
    assert np.array_equal(rounded(values, decimals), wanted)
    assert np.array_equal(rounded(values + 1j * values[::-1], decimals), wanted + 1j * wanted[::-1])
    assert np.array_equal(rounded(wanted, decimals), wanted)
