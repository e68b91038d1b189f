from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gausslab.model.errors import InputError
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene
from gausslab.model.scene.definiteness import Block, DefinitenessScene
from gausslab.model.scene.definiteness_origin import dismissed, examined, origin_of, taken_back
from gausslab.model.scene.definiteness_results import entry_to_mend, find, printable, propose
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.serial import scene_from_bytes, scene_to_bytes


def example(name):
    return EXAMPLES[f"definiteness-{name}"].build()


def test_locks_follow_a_plain_mask_through_any_toggles():
    rng, part, expected = np.random.default_rng(0), DefinitenessScene().set("size", 7), np.zeros((7, 7), bool)
    for _ in range(200):
        (top, bottom), (left, right) = (sorted(rng.choice(8, 2, replace=False).tolist()) for _ in range(2))
        locked = bool(rng.integers(2))
        part = part.with_lock(Block(top, bottom, left, right), locked)
        expected[top:bottom, left:right] = expected[left:right, top:bottom] = locked
        assert_array_equal(part.lock_mask(), expected)
    assert len(part.locks) <= 28


def test_locks_survive_edits_and_resizing_but_not_another_matrix():
    part = DefinitenessScene().with_lock(Block(0, 1, 2, 3), True)
    assert not part.set("size", 2).lock_mask().any()
    assert_array_equal(part.set("size", 2).set("size", 5).lock_mask().nonzero(), [[0, 2], [2, 0]])
    assert part.set("matrix", part.matrix.with_block(0, 0, 2.0)).locks
    assert not part.set("matrix", Matrix(np.eye(4))).locks
    assert not part.set("matrix", Matrix(part.matrix.values, ("a", "b", "c"))).locks


def test_values_out_of_range_are_refused_or_ignored():
    for name, value in ("decimals", -1), ("decimals", 16), ("size", 0), ("size", 10**6):
        with pytest.raises(InputError):
            DefinitenessScene().set(name, value)
    with pytest.raises(InputError):
        Block(-1, 2, 0, 1)
    assert all(DefinitenessScene(entry=entry).selected is None for entry in [(3, 0), (-1, 0), (1,)])


@pytest.mark.parametrize("name", ["triangle", "typo", "rounding", "complex", "locks"])
def test_each_example_is_indefinite_and_can_be_repaired(name):
    part = example(name)
    assert np.linalg.eigvalsh(part.matrix.values)[0] < 0
    values = propose(replace(part, remedy="nearest"), None).matrix.values
    assert np.linalg.eigvalsh(values)[0] > 0
    assert_array_equal(values[part.lock_mask()], part.matrix.values[part.lock_mask()])


def test_the_entry_to_mend_is_the_selected_suspect_or_the_first_free_one():
    part = DefinitenessScene()
    diagnosis = find(part.matrix).diagnosis

    def chosen(part):
        return entry_to_mend(part, diagnosis, part.lock_mask())

    assert chosen(part) == (0, 1)
    assert chosen(replace(part, entry=(2, 1))) == (2, 1)
    assert chosen(replace(part, entry=(0, 1)).with_lock(Block(0, 1, 0, 3), True)) == (1, 2)
    assert chosen(part.with_lock(Block(0, 3, 0, 3), True)) is None


def test_a_one_entry_repair_at_two_decimals_rounds_the_others_too():
    matrix = Matrix([[1, 0.9012, 0.7034], [0.9012, 1, -0.4056], [0.7034, -0.4056, 1]])
    proposal = propose(DefinitenessScene(matrix=matrix, remedy="entry", decimals=2), (1, 2))
    assert_array_equal(proposal.matrix.values, [[1, 0.9, 0.7], [0.9, 1, 0.41], [0.7, 0.41, 1]])


def test_a_copy_keeps_the_digits_of_variances_and_refuses_a_rounding_that_spoils():
    matrix, decimals = printable(DefinitenessScene(matrix=Matrix([[1.234, 0.567], [0.567, 1]]), decimals=1))
    assert_array_equal(matrix.values, [[1.234, 0.6], [0.6, 1]])
    assert decimals is None
    with pytest.raises(InputError, match="rounding"):
        printable(DefinitenessScene(matrix=Matrix([[1, 0.999], [0.999, 1]]), decimals=2))


def test_a_matrix_goes_back_at_another_size_and_field():
    scene = examined(Scene("matrix_normal"), "matrix_normal.U", "U")
    matrix = Matrix([[2, 1j, 0], [-1j, 2, 0], [0, 0, 1]])
    back = taken_back(scene.set("definiteness.matrix", matrix))
    assert (back.workspace, back.part.field, back.matrix_normal.M.shape[0]) == ("matrix_normal", "complex", 3)
    assert back.matrix_normal.U is matrix


@pytest.mark.parametrize(
    "origin", ["", "fusion.factors.7.cov", "fusion.factors.x", "lmmse", "lmmse.no", "seed"]
)
def test_an_origin_that_does_not_exist_is_refused(origin):
    scene = Scene().set("definiteness.origin", origin)
    assert origin_of(scene) is None
    with pytest.raises(InputError, match="no longer exists"):
        taken_back(scene)


def test_a_variance_that_would_overflow_is_no_suspect():
    diagnosis = find(Matrix([[1e308, 2e154], [2e154, 1]])).diagnosis
    assert [(suspect.row, suspect.column) for suspect in diagnosis.suspects] == [(0, 1), (1, 1)]


def test_visits_lose_no_work_even_across_a_save_and_a_change_of_field():
    own = example("complex").with_lock(Block(0, 1, 1, 2), True)
    scene = examined(Scene("matrix_normal", definiteness=own), "matrix_normal.U", "U")
    scene = examined(scene, "matrix_normal.U", "U").set("definiteness.matrix", Matrix(5 * np.eye(2)))
    scene = examined(scene, "matrix_normal.V", "V").set("definiteness.field", "real")
    scene = taken_back(scene_from_bytes(scene_to_bytes(scene)))
    assert_array_equal(scene.definiteness.matrix.values, 5 * np.eye(2))
    part = dismissed(scene).definiteness
    assert_array_equal(part.matrix.values, own.matrix.values)
    assert replace(part, matrix=own.matrix) == own


@pytest.mark.parametrize("name", ["typo", "rounding", "complex", "locks"])
def test_the_combination_shown_has_only_the_variables_that_contradict(name):
    matrix = example(name).matrix
    findings = find(matrix)
    w = findings.combination.weights
    assert tuple(np.flatnonzero(w)) == findings.diagnosis.contradiction
    assert w.conj() @ matrix.values @ w == pytest.approx(findings.combination.variance)
    assert findings.combination.variance < 0


@pytest.mark.parametrize(
    ("values", "sound"),
    [
        ([[1, 0.5j], [2j, 1]], "upper"),
        ([[1, 2], [0.5, 1]], "lower"),
        ([[1, 0.4], [0.5, 1]], None),
        ([[1, 3], [2, 1]], None),
        ([[1, 0], [2, 1]], None),
    ],
)
def test_a_triangle_is_advised_only_if_it_alone_is_valid_and_was_filled_in(values, sound):
    assert find(Matrix(values)).sound == sound
