import numpy as np
import pandas as pd
import pytest

from gausslab.model.errors import InputError
from gausslab.model.matrix import Matrix
from gausslab.model.notation import exact_number, format_number, subscript
from gausslab.model.scene import Scene
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.from_objects import scene_of
from gausslab.model.scene.fusion_results import solve


def test_one_matrix_resizes_those_that_must_agree():
    part = Scene().set("fusion.factors.1.cov", Matrix(2 * np.eye(3))).fusion
    assert [(each.mean.shape, each.cov.shape) for each in part.factors] == [((3, 1), (3, 3))] * 2
    assert part.factors[0].mean.vector.tolist() == [-2 + 1j, 0, 0]


def test_entries_cut_off_by_a_resize_come_back():
    matrix = Matrix(np.arange(9).reshape(3, 3), ("a", "b", "c"))
    grown = matrix.resized(2, 2).resized(1, 1).with_block(0, 0, 7).resized(4, 4, diagonal=1)
    assert grown.values.tolist() == [[7, 1, 2, 0], [3, 4, 5, 0], [6, 7, 8, 0], [0, 0, 0, 1]]
    assert grown.labels == ("a", "b", "c", "4")


def test_a_matrix_keeps_no_reference_to_its_source():
    source = np.eye(2)
    matrix = Matrix(source)
    source[0, 0] = 5
    assert matrix.values[0, 0] == 1
    assert not matrix.values.flags.writeable


@pytest.mark.parametrize(
    ("path", "value"), [("samples", 10**7 + 1), ("seed", -1), ("fusion.dimension", 0), ("fusion.factors", ())]
)
def test_limits_are_refused(path, value):
    with pytest.raises(InputError):
        Scene().set(path, value)


def test_moving_a_mean_does_not_factorise_again():
    scene = EXAMPLES["fusion-vector"].apply(Scene())
    before = solve(scene.fusion).fusion.product
    after = solve(scene.set("fusion.factors.0.mean", Matrix([1j, 2])).fusion).fusion.product
    assert after.covariance is before.covariance
    assert not np.allclose(after.mean, before.mean)


def test_exact_factors_that_disagree_are_a_problem_not_a_result():
    scene = Scene().set("fusion.factors.0.cov", Matrix(0)).set("fusion.factors.1.cov", Matrix(0))
    results = solve(scene.fusion)
    assert results.fusion is None
    assert "contradict" in results.problem
    assert len(results.gaussians) == 2


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (1 + 0j, "1"),
        (-0.0, "0"),
        (-1.2 + 0.6j, "−1.2 + 0.6j"),
        (-2j, "−2j"),
        (12345.6, "12346"),
        (1e-7, "1e−7"),
    ],
)
def test_numbers_read_well(value, text):
    assert format_number(value) == text
    assert complex(exact_number(value)) == value


def test_an_imaginary_part_that_overflowed_is_shown():
    assert format_number(complex(1, -np.inf)) == "−∞j"


def test_a_pandas_table_brings_its_names_and_is_not_matched_by_position():
    values, names = [[1, 0.5], [0.5, 1]], ("gold", "oil")
    for table in pd.DataFrame(values, index=names), pd.DataFrame(values, columns=names):
        assert scene_of(table).definiteness.matrix.labels == names
    assert scene_of(pd.DataFrame(values)).definiteness.matrix.labels == ()
    with pytest.raises(InputError, match="out of order"):
        scene_of(pd.DataFrame(values, names, names)[["oil", "gold"]])


def test_subscripts_stay_unambiguous():
    assert (subscript(0, 1), subscript(0, 10), subscript(10, 0)) == ("₁₂", "₁,₁₁", "₁₁,₁")


def test_a_factor_can_be_added_beside_the_largest_mean():
    part = Scene().set("fusion.factors.0.mean", Matrix(1.7e308)).fusion
    assert len(part.with_another_factor().factors) == 3


def test_a_factor_can_be_added_beside_the_largest_variances():
    part = Scene().set("fusion.factors.0.cov", Matrix([[1.7e308, 0], [0, 1.7e308]])).fusion
    assert part.with_another_factor().factors[2].cov.values[0, 0] == 1.7e308 / 2
