import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gausslab.model.errors import InputError
from gausslab.model.matrix import Matrix
from gausslab.model.scene.placing import pasted, replaces_whole, shaped

IDENTITY = Matrix(np.eye(3), ("a", "b", "c"))


def at(row, column, height=1, width=1):
    return slice(row, row + height), slice(column, column + width)


def test_one_number_fills_the_selection_and_its_mirror():
    result = pasted(IDENTITY, Matrix(2j), *at(0, 1, 1, 2), "covariance", "C")
    assert_array_equal(result.values, [[1, 2j, 2j], [-2j, 1, 0], [-2j, 0, 1]])
    assert result.labels == IDENTITY.labels


def test_a_block_starts_at_the_corner_and_the_matrix_grows_to_hold_it():
    result = pasted(Matrix(np.ones((3, 2))), Matrix([[7, 8]]), *at(2, 1), "matrix", "A")
    assert_array_equal(result.values, [[1, 1, 0], [1, 1, 0], [1, 7, 8]])


def test_a_covariance_grows_square_with_unit_variances():
    result = pasted(IDENTITY, Matrix([[0.1, 0.2]]), *at(0, 2), "covariance", "C")
    assert_array_equal(result.values, [[1, 0, 0.1, 0.2], [0, 1, 0, 0], [0.1, 0, 1, 0], [0.2, 0, 0, 1]])


@pytest.mark.parametrize(
    ("shape", "selection", "kind", "whole"),
    [
        ((4, 4), at(1, 2), "covariance", True),
        ((2, 2), at(0, 0), "covariance", True),
        ((2, 2), at(0, 0, 2, 2), "covariance", False),
        ((2, 2), at(1, 1), "covariance", False),
        ((2, 2), at(0, 0), "matrix", False),
        ((1, 2), at(0, 0, 3, 3), "matrix", True),
        ((1, 1), at(0, 0, 3, 3), "matrix", False),
    ],
)
def test_when_a_block_replaces_the_whole(shape, selection, kind, whole):
    block = Matrix(np.full(shape, 5))
    assert replaces_whole(IDENTITY, block, *selection, kind) == whole
    assert (pasted(IDENTITY, block, *selection, kind, "C").shape == shape) == whole


def test_bare_numbers_of_the_same_size_keep_the_labels_and_are_not_symmetrised():
    values = np.arange(9).reshape(3, 3)
    result = pasted(IDENTITY, Matrix(values), *at(0, 0), "covariance", "C")
    assert_array_equal(result.values, values)
    assert result.labels == IDENTITY.labels


def test_a_vector_may_come_as_a_row():
    vector = Matrix([1, 2, 3])
    assert_array_equal(pasted(vector, Matrix([[8, 9]]), *at(1, 0), "vector", "y").vector, [1, 8, 9])
    assert_array_equal(pasted(vector, Matrix([[6, 7, 8, 9]]), *at(1, 0), "vector", "y").vector, [6, 7, 8, 9])


@pytest.mark.parametrize(("kind", "message"), [("vector", "is a vector"), ("covariance", "is square")])
def test_a_wrong_shape_is_refused(kind, message):
    with pytest.raises(InputError, match=f"X {message}, but this is 2×3"):
        shaped(Matrix(np.ones((2, 3))), kind, "X")
